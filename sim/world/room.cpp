#include "sim/world/room.hpp"

#include <algorithm>
#include <cmath>

#include "sim/highway/treadmill.hpp"
#include "sim/math/elementary.hpp"
#include "sim/math/invalid_input.hpp"
#include "sim/world/vehicle_classes.hpp"

namespace everroad {
namespace {

bool fits_the_bends(const Scenario& scenario, Size size) {
  // A drawn road may have any bend, and in a tight one long vehicles overhang their lanes.
  if (scenario.spline) return true;
  const double radius_m = least_radius_m(scenario, size);
  if (scenario.ring) return scenario.ring->length_m >= 2 * math::kPi * radius_m;
  const HighwaySettings highway = highway_of(scenario);
  const double most_deg = HighwayShape::most_curve_deg(highway, radius_m);
  if (highway.styles.empty()) return highway.max_curve_deg <= most_deg;
  return std::ranges::all_of(highway.styles, [&](const SegmentStyle& style) {
    return curve_range(highway, style).max <= most_deg;
  });
}

}  // namespace

std::string rounded_down(double value) {
  return to_text(std::floor(value * 10) / 10);
}

HighwaySettings highway_of(const Scenario& scenario) {
  return scenario.highway.value_or(HighwaySettings{});
}

double waypoint_spacing_m(const Scenario& scenario) {
  if (scenario.spline) return scenario.spline->waypoint_spacing_m;
  return scenario.ring ? scenario.ring->waypoint_spacing_m
                       : highway_of(scenario).waypoint_spacing_m;
}

bool ring_flips(const Scenario& scenario) {
  return scenario.ring &&
         scenario.ring->flips_with_handedness.value_or(scenario.lanes.oncoming == 0);
}

double live_segments(const Scenario& scenario) {
  return static_cast<double>(std::max<std::size_t>(scenario.players.size(), 1)) *
         Treadmill::segments_held(highway_of(scenario));
}

Size largest_vehicle(const Scenario& scenario) {
  const Build car = build_of(scenario, "car");
  const Build truck = scenario.traffic.trucks() > 0 ? build_of(scenario, "truck") : car;
  return {std::max(car.length_m, truck.length_m), std::max(car.width_m, truck.width_m)};
}

double least_lane_radius_m(const Scenario& scenario, const LaneSettings& lanes, Size size) {
  // Inner corners close on the vehicle ahead, and outer corners swing toward the next lane.
  const double for_gaps_m = size.width_m * size.length_m / scenario.traffic.driver.min_gap_m;
  const double for_lanes_m =
      lanes.count() > 1 ? 0.15 * math::square(size.length_m) / (lanes.width_m - size.width_m) : 0;
  return std::max({5.0, for_gaps_m, for_lanes_m});
}

double least_radius_m(const Scenario& scenario, Size size) {
  return least_lane_radius_m(scenario, scenario.lanes, size) + scenario.lanes.paved_m();
}

int room_for_players(const Scenario& scenario) {
  if (scenario.has_finite_road()) return kMaxPlayers;
  const HighwaySettings& highway = *scenario.highway;
  const double segments = Treadmill::segments_held(highway);
  const double vehicles = segments * highway.segment_length_m / 1000 * scenario.lanes.count() *
                          scenario.traffic.density();
  const double windows = std::min(kMaxSegments / segments, kMaxVehicles / std::max(vehicles, 1.0));
  const auto pace_cars = std::ranges::count(scenario.players, true, &PlayerSettings::pace_car);
  return static_cast<int>(std::min<double>(windows - static_cast<double>(pace_cars), kMaxPlayers));
}

void check_size(const std::string& key, Size size, double beside_m, const Scenario& scenario) {
  const Size traffic = largest_vehicle(scenario);
  if (fits_the_bends(scenario, {std::max(size.length_m, traffic.length_m),
                                std::max((size.width_m + beside_m) / 2, traffic.width_m)}))
    return;
  throw InvalidInput(key + ": at " + to_text(size.length_m) + " m by " + to_text(size.width_m) +
                     " m, it could touch its neighbours in this road's tightest bend; it needs "
                     "gentler bends or wider lanes");
}

void check_class(const std::string& key, const std::optional<std::string>& name,
                 const Scenario& scenario) {
  const Build build = build_of(scenario, name, key);
  if (scenario.lanes.width_m < build.width_m + kLeastClearanceM) {
    throw InvalidInput(key + ": at " + to_text(build.width_m) +
                       " m wide, it needs lanes.width_m of at least " +
                       to_text(build.width_m + kLeastClearanceM));
  }
  check_size(key, {build.length_m, build.width_m}, build.width_m, scenario);
}

void check_density(const std::string& key, double density, const Scenario& scenario) {
  const double room_m = fleet_of(scenario).jam_spacing_m();
  if (density > 1000 / room_m) {
    refuse(key, density,
           "must be at most " + rounded_down(1000 / room_m) +
               ", or the vehicles and their minimum gaps cannot fit");
  }
  const double road_m = scenario.ring
                            ? scenario.ring->length_m
                            : live_segments(scenario) * highway_of(scenario).segment_length_m;
  if (!scenario.spline) check_vehicle_count(key, density, road_m, scenario);
}

void check_loop(const std::string& parent, const LaneSettings& section, double length_m,
                double turn) {
  // The longest vehicle must not meet itself.
  constexpr double kShortestM = 26;
  const double inner_m = length_m - std::abs(section.offset_m(0, false) * turn);
  if (inner_m >= kShortestM) return;
  throw InvalidInput(parent + "spline.points: the inner lane of this loop is " +
                     rounded_down(inner_m) + " m long, and traffic needs at least " +
                     to_text(kShortestM));
}

void check_vehicle_count(const std::string& key, double density, double road_m,
                         const Scenario& scenario) {
  const double lane_km = road_m * scenario.lanes.count() / 1000;
  if (density * lane_km > kMaxVehicles) {
    refuse(key, density,
           "must be at most " + rounded_down(kMaxVehicles / lane_km) +
               " on this much road, since a world holds at most " + to_text(kMaxVehicles) +
               " vehicles");
  }
}

}  // namespace everroad
