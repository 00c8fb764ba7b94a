#include "server/export/road/map_legend.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include <fmt/core.h>

#include "server/export/road/map_road.hpp"

namespace everroad::output {
namespace {

constexpr double kInsetPx = 24;

void draw_figures(pugi::xml_node legend, const Survey& survey) {
  const LaneSettings& lanes = survey.road.cross_section();
  const Bounds bounds = bounds_of(survey.centre_line);
  const std::array lines{
      fmt::format("{}-hand traffic at up to {:.0f} km/h",
                  survey.road.left_hand_traffic() ? "Left" : "Right", lanes.speed_limit_mps * 3.6),
      fmt::format("Lanes: {} forward and {} oncoming, {} wide", lanes.forward, lanes.oncoming,
                  length_text(lanes.width_m)),
      fmt::format("Height: from {} to {}", length_text(bounds.min.y), length_text(bounds.max.y))};
  add_attributes(draw_text(legend, {kInsetPx, 34}, title_of(survey)),
                 {{"font-size", 18}, {"font-weight", "bold"}});
  Planar at{kInsetPx, 38};
  for (const std::string& line : lines) draw_text(legend, at += Planar(0, 19), line);
}

void draw_scale_bar(pugi::xml_node legend, double px_per_m) {
  const double length_m = round_length_m(100 / px_per_m);
  const double right = kInsetPx + length_m * px_per_m;
  const double y = kLegendHeightPx - 30;
  const pugi::xml_node bar = add_element(legend, "g", {{"id", "scale"}});
  const std::array<Planar, 4> outline{
      {{kInsetPx, y - 7}, {kInsetPx, y}, {right, y}, {right, y - 7}}};
  add_attributes(draw_line(bar, outline),
                 {{"fill", "none"}, {"stroke", kInk}, {"stroke-width", 2}});
  draw_text(bar, {right + 8, y}, length_text(length_m));
}

void draw_key(pugi::xml_node legend, const Survey& survey) {
  Planar at{400, 28};
  const auto explain = [&](pugi::xml_node symbol, std::string_view colour, std::string_view text) {
    add_attributes(symbol, {{"fill", colour}});
    draw_text(legend, at + Planar(20, 4), text);
    at.y += 21;
  };
  explain(draw_arrow(legend, at, {1, 0}, 22), kForwardColour, "forward");
  if (survey.road.cross_section().oncoming > 0) {
    explain(draw_arrow(legend, at, {-1, 0}, 22), kOncomingColour, "oncoming");
  }
  if (!survey.points.empty()) {
    explain(draw_dot(legend, at, 4), kPointColour, "point: index (height)");
  }
  if (!survey.edge.data.attachments.empty()) {
    explain(draw_dot(legend, at, 4), kAttachmentColour, "attachment");
  }
  std::set<std::string_view> shown;
  for (const auto& [name, stripe] : upgrades_of(survey)) {
    if (!shown.insert(name).second) continue;
    explain(add_element(legend, "rect",
                        {{"x", at.x - 11}, {"y", at.y - 3}, {"width", 22}, {"height", 6}}),
            hex(stripe.colour), name);
  }
}

/// Forward is up.
void draw_close_up(pugi::xml_node legend, const Survey& survey, double sheet_px) {
  constexpr double kWidthPx = 250;
  constexpr double kTopPx = 20;
  constexpr double kLengthPx = kLegendHeightPx - 60;
  const double px_per_m = std::min(kWidthPx / (2 * half_width_m(survey)), 9.0);
  const double x = sheet_px - kInsetPx - kWidthPx / 2;
  const std::array<Station, 2> ends{
      {{{x, kTopPx + kLengthPx}, {0, -1}, 0, 0}, {{x, kTopPx}, {0, -1}, kLengthPx / px_per_m, 0}}};
  const pugi::xml_node group = add_element(legend, "g", {{"id", "cross-section"}});
  draw_road(group, survey, ends, px_per_m);
  draw_lane_arrows(group, survey.road, station_at(ends, ends[1].at_m / 2), px_per_m);
  const std::string width = length_text(2 * survey.road.cross_section().paved_m());
  add_attributes(draw_text(group, {x, kTopPx + kLengthPx + 20}, width + " wide, facing forward"),
                 {{"text-anchor", "middle"}});
}

}  // namespace

std::string title_of(const Survey& survey) {
  if (!survey.road.is_finite()) {
    return fmt::format("Highway, {} along Z",
                       length_text(std::round(survey.samples.back().position.z -
                                              survey.samples.front().position.z)));
  }
  const char* spline = survey.road.form().loop ? "Closed spline" : "Open spline";
  return fmt::format("{}, {}", survey.points.empty() ? "Ring" : spline,
                     length_text(std::round(survey.road.length_m())));
}

void draw_legend(pugi::xml_node parent, const Survey& survey, const MapSheet& sheet) {
  const Planar& size = sheet.size_px();
  const pugi::xml_node legend = add_element(
      parent, "g",
      {{"id", "legend"}, {"transform", fmt::format("translate(0 {})", size.y)}, {"font-size", 13}});
  add_element(legend, "rect", {{"width", size.x}, {"height", kLegendHeightPx}, {"fill", "white"}});
  draw_figures(legend, survey);
  draw_scale_bar(legend, sheet.px_per_m());
  draw_key(legend, survey);
  draw_close_up(legend, survey, size.x);
}

}  // namespace everroad::output
