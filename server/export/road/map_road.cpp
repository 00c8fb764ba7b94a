#include "server/export/road/map_road.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

namespace everroad::output {
namespace {

constexpr double kTolerancePx = 0.02;
/// Far from the origin, doubles are not much finer.
constexpr double kLeastToleranceM = 1e-4;
/// Under the headroom of a bridge, so that stretches which cross can be told apart by height.
constexpr double kLayerM = 1.5;
/// XML readers limit the length of an attribute.
constexpr std::ptrdiff_t kMostStationsPerStretch = 4096;

/// The share of the way from one place to another at which that line is nearest to a third.
double nearest_share(const Planar& from, const Planar& to, const Planar& place) {
  const Planar chord = to - from;
  return std::clamp(glm::dot(place - from, chord) / std::max(glm::dot(chord, chord), 1e-12), 0.0,
                    1.0);
}

/// How far a cubic may be from its chord, in the plan.
double bulge_m(const Bezier& cubic) {
  const Planar from = planar(cubic.controls[0]);
  const Planar to = planar(cubic.controls[3]);
  const auto aside_m = [&](const Planar& control) {
    return glm::length(control - from - (to - from) * nearest_share(from, to, control));
  };
  return 0.75 * std::max(aside_m(planar(cubic.controls[1])), aside_m(planar(cubic.controls[2])));
}

Station station_on(const Bezier& cubic, double t, double at_m, const MapSheet& sheet) {
  const glm::dvec3 position = cubic.at(t);
  return {sheet.on_page(planar(position)), glm::normalize(planar(cubic.direction(t))), at_m,
          position.y};
}

void add_stations(const Bezier& cubic, const MapSheet& sheet, std::vector<Station>& stations) {
  const glm::dvec3 chord = cubic.controls[3] - cubic.controls[0];
  const bool climbs =
      std::abs(chord.y) > kLayerM && glm::length(planar(chord)) * sheet.px_per_m() > 4;
  if (climbs || bulge_m(cubic) > std::max(kTolerancePx / sheet.px_per_m(), kLeastToleranceM)) {
    add_stations(cubic.part(0, 0.5), sheet, stations);
    add_stations(cubic.part(0.5, 1), sheet, stations);
  } else {
    stations.push_back(station_on(cubic, 1, stations.back().at_m + cubic.length_m(), sheet));
  }
}

/// Each is about level, and begins with the last station of the one before it. The lowest is first.
std::vector<std::span<const Station>> stretches_of(std::span<const Station> stations) {
  std::vector<std::span<const Station>> stretches;
  auto first = stations.begin();
  for (auto last = first + 1; last != stations.end(); ++last) {
    const bool climbed = std::abs(last->height_m - first->height_m) > kLayerM &&
                         glm::distance(last->at, first->at) > 4;
    if (climbed || last - first == kMostStationsPerStretch || last + 1 == stations.end()) {
      stretches.emplace_back(first, last + 1);
      first = last;
    }
  }
  std::ranges::stable_sort(stretches, {}, [](std::span<const Station> stretch) {
    return stretch.front().height_m + stretch.back().height_m;
  });
  return stretches;
}

void draw_stripe(pugi::xml_node parent, const Stripe& stripe, std::span<const Station> stations,
                 double px_per_m) {
  std::vector<Planar> points;
  points.reserve(stations.size());
  for (const Station& station : stations) {
    points.push_back(station.at + left_of(station.way) * stripe.offset_m * px_per_m);
  }
  const pugi::xml_node line = draw_line(parent, points);
  add_attributes(line,
                 {{"stroke", hex(stripe.colour)}, {"stroke-width", px(stripe.width_m * px_per_m)}});
  if (stripe.dashed) {
    const double period_px = kDashPeriodM * px_per_m;
    add_attributes(
        line,
        {{"stroke-dasharray", px(period_px * kDashShare) + " " + px(period_px * (1 - kDashShare))},
         {"stroke-dashoffset", px(std::fmod(stations.front().at_m, kDashPeriodM) * px_per_m)}});
  }
}

std::vector<Stripe> stripes_of(const Survey& survey, double px_per_m) {
  const double lane_px = survey.road.cross_section().width_m * px_per_m;
  if (lane_px < 0.1) return {};  // No zoom would show them.
  std::vector<Stripe> stripes = paving_of(survey.road);
  // From the outside in, since the outer ones curl over inside a sharp corner.
  for (const Upgrade& upgrade : upgrades_of(survey))
    stripes.insert(stripes.begin(), upgrade.stripe);
  for (Stripe line : lines_of(survey.road)) {
    // Bolder than life, so as to be seen without a zoom.
    line.width_m = std::max(line.width_m, std::min(0.6, lane_px / 9) / px_per_m);
    stripes.push_back(line);
  }
  return stripes;
}

}  // namespace

Bounds bounds_of(std::span<const Bezier> centre_line) {
  constexpr int kSteps = 16;
  Bounds bounds{centre_line.front().at(0), centre_line.front().at(0)};
  for (const Bezier& cubic : centre_line) {
    for (int step = 1; step <= kSteps; ++step) bounds.include(cubic.at(1.0 * step / kSteps));
  }
  return bounds;
}

std::vector<Station> stations_of(const Survey& survey, const MapSheet& sheet) {
  std::vector<Station> stations{station_on(survey.centre_line.front(), 0, 0, sheet)};
  for (const Bezier& cubic : survey.centre_line) add_stations(cubic, sheet, stations);
  return stations;
}

Station station_at(std::span<const Station> stations, double at_m) {
  const auto next =
      std::ranges::upper_bound(stations.begin() + 1, stations.end() - 1, at_m, {}, &Station::at_m);
  const Station& last = next[-1];
  const double share = (at_m - last.at_m) / (next->at_m - last.at_m);
  return {glm::mix(last.at, next->at, share), glm::normalize(glm::mix(last.way, next->way, share)),
          at_m, std::lerp(last.height_m, next->height_m, share)};
}

bool under_bridge(std::span<const Station> stations, const Station& station, double reach_px) {
  const auto passes_over = [&](const Station& from, const Station& to) {
    const double share = nearest_share(from.at, to.at, station.at);
    return std::lerp(from.height_m, to.height_m, share) > station.height_m + 2 * kLayerM &&
           glm::distance(glm::mix(from.at, to.at, share), station.at) < reach_px;
  };
  return std::ranges::adjacent_find(stations, passes_over) != stations.end();
}

std::vector<Upgrade> upgrades_of(const Survey& survey) {
  std::vector<Upgrade> upgrades;
  for (const int side : {1, -1}) {
    const Upgrades& has = side > 0 ? survey.edge.data.left : survey.edge.data.right;
    double reached_m = survey.road.cross_section().paved_m();
    const auto add = [&](std::string_view name, double width_m, const Colour& colour) {
      upgrades.push_back({name, {side * (reached_m + width_m / 2), width_m, colour}});
      reached_m += width_m;
    };
    if (has.parking_strip) add("parking strip", 2.2, {140, 172, 209});
    if (has.barrier) add("barrier", 0.6, {178, 58, 52});
    if (has.pavement) add("pavement", 1.8, {208, 198, 176});
  }
  return upgrades;
}

double half_width_m(const Survey& survey) {
  double half_m = survey.road.cross_section().paved_m();
  for (const auto& [name, stripe] : upgrades_of(survey)) {
    half_m = std::max(half_m, std::abs(stripe.offset_m) + stripe.width_m / 2);
  }
  return half_m;
}

void draw_road(pugi::xml_node parent, const Survey& survey, std::span<const Station> stations,
               double px_per_m) {
  const pugi::xml_node group =
      add_element(parent, "g", {{"fill", "none"}, {"stroke-linejoin", "round"}});
  const std::vector<std::span<const Station>> stretches = stretches_of(stations);
  // This shows a road that is too narrow for the scale, and fills the cracks between stretches.
  const Stripe bed{0, std::max(2 * survey.road.cross_section().paved_m(), 1.5 / px_per_m),
                   kAsphalt};
  for (std::size_t first = 0; first + 1 < stations.size(); first += kMostStationsPerStretch) {
    const std::size_t count =
        std::min<std::size_t>(stations.size() - first, kMostStationsPerStretch + 2);
    draw_stripe(group, bed, stations.subspan(first, count), px_per_m);
  }
  const std::vector<Stripe> stripes = stripes_of(survey, px_per_m);
  for (const std::span<const Station> stretch : stretches) {
    for (const Stripe& stripe : stripes) draw_stripe(group, stripe, stretch, px_per_m);
  }
}

void draw_lane_arrows(pugi::xml_node parent, const Road& road, const Station& station,
                      double px_per_m) {
  const LaneSettings& lanes = road.cross_section();
  for (int lane = 0; lane < lanes.count(); ++lane) {
    const double offset_px = lanes.offset_m(lane, road.left_hand_traffic()) * px_per_m;
    const pugi::xml_node arrow = draw_arrow(parent, station.at + left_of(station.way) * offset_px,
                                            lane < lanes.forward ? station.way : -station.way,
                                            1.4 * lanes.width_m * px_per_m);
    add_attributes(arrow, {{"fill", hex(kWhitePaint)}});
  }
}

}  // namespace everroad::output
