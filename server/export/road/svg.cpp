#include "server/export/road/svg.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>
#include <glm/common.hpp>

#include "server/export/road/map_legend.hpp"
#include "server/export/road/map_road.hpp"

namespace everroad::output {
namespace {

/// More would hide the road. Of a spline that has more, evenly chosen ones are drawn.
constexpr std::size_t kMostPointsDrawn = 200;
constexpr double kPointsChosen = 20;
constexpr double kMostDistanceMarks = 30;

MapSheet sheet_for(const Survey& survey) {
  Bounds bounds = bounds_of(survey.centre_line);
  for (const WorldPoint& point : survey.points) bounds.include(point.position);
  for (const glm::dvec3& position : survey.edge.attachment_positions) bounds.include(position);
  return {planar(bounds.min) - half_width_m(survey), planar(bounds.max) + half_width_m(survey)};
}

/// The outside of a corner, or else the left.
Planar clear_side(const WorldPoint& point) {
  const auto way_to = [&](const glm::dvec3& handle) {
    const Planar offset = planar(handle - point.position);
    return offset == Planar(0) ? offset : glm::normalize(offset);
  };
  const Planar in = way_to(point.handle_in);
  const Planar out = way_to(point.handle_out);
  const Planar side = left_of(out - in);
  if (side == Planar(0)) return {1, 0};
  return glm::normalize(glm::dot(side, in + out) > 0.1 ? -side : side);
}

class Map {
 public:
  explicit Map(const Survey& survey)
      : survey_(survey),
        sheet_(sheet_for(survey)),
        stations_(stations_of(survey, sheet_)),
        clearance_px_(half_width_px() + 5) {}

  void draw(pugi::xml_node svg) {
    const Planar page = sheet_.size_px() + Planar(0, kLegendHeightPx);
    add_attributes(svg, {{"xmlns", "http://www.w3.org/2000/svg"},
                         {"width", page.x},
                         {"height", page.y},
                         {"viewBox", fmt::format("0 0 {} {}", page.x, page.y)},
                         {"font-family", "sans-serif"},
                         {"font-size", 12},
                         {"fill", kInk}});
    set_text(add_element(svg, "title"), title_of(survey_));
    add_element(svg, "rect", {{"width", page.x}, {"height", page.y}, {"fill", kPaper}});
    draw_grid(layer(svg, "grid", kFaintInk));
    draw_road(layer(svg, "road", "none"), survey_, stations_, sheet_.px_per_m());
    const pugi::xml_node directions = layer(svg, "directions", kInk);
    // They get room in this order.
    draw_points(layer(svg, "points", kPointColour));
    draw_attachments(layer(svg, "attachments", kAttachmentColour));
    draw_directions(directions);
    draw_distances(layer(svg, "distances", kInk));
    draw_legend(svg, survey_, sheet_);
  }

 private:
  static pugi::xml_node layer(pugi::xml_node svg, const char* id, std::string_view colour) {
    return add_element(svg, "g", {{"id", id}, {"fill", colour}, {"text-anchor", "middle"}});
  }

  static void draw_rule(pugi::xml_node group, const Planar& from, const Planar& to,
                        std::string_view colour) {
    add_attributes(draw_line(group, std::array{from, to}), {{"stroke", colour}});
  }

  /// On the side that is wanted if there is room, else on another.
  void label(pugi::xml_node group, const Planar& at, const Planar& way, double gap_px,
             std::string_view text) {
    for (const Planar& side : {way, -way, left_of(way), -left_of(way)}) {
      if (sheet_.label(group, at, side, gap_px, text)) return;
    }
  }

  [[nodiscard]] Planar on_page(const glm::dvec3& position) const {
    return sheet_.on_page(planar(position));
  }

  [[nodiscard]] double half_width_px() const { return half_width_m(survey_) * sheet_.px_per_m(); }
  [[nodiscard]] double length_m() const { return stations_.back().at_m; }
  [[nodiscard]] double mark_spacing_m() const {
    return round_length_m(std::max(130 / sheet_.px_per_m(), length_m() / kMostDistanceMarks));
  }

  void draw_grid(pugi::xml_node group) {
    const double spacing_m = round_length_m(100 / sheet_.px_per_m());
    const Planar first_m = glm::ceil(sheet_.in_world({0, 0}) / spacing_m) * spacing_m;
    for (const int axis : {0, 1}) {
      const Planar along = axis == 0 ? Planar(0, 1) : Planar(1, 0);
      for (int line = 0;; ++line) {
        const Planar place_m = first_m + line * spacing_m;
        const Planar start = sheet_.on_page(place_m) * (1.0 - along);
        if (start[axis] > sheet_.size_px()[axis]) break;
        draw_rule(group, start, start + along * sheet_.size_px(), "#e2e1d8");
        sheet_.label(group, start, along, 5,
                     (axis == 0 ? "X " : "Z ") + length_text(place_m[axis]));
      }
    }
  }

  void draw_directions(pugi::xml_node group) {
    const Road& road = survey_.road;
    const double spacing_m = std::min(mark_spacing_m(), length_m());
    for (int mark = 0; (mark + 0.5) * spacing_m < length_m(); ++mark) {
      const Station station = station_at(stations_, (mark + 0.5) * spacing_m);
      if (under_bridge(stations_, station, 1.5 * half_width_px())) continue;
      draw_lane_arrows(group, road, station, sheet_.px_per_m());
      const auto draw_beside = [&](Direction direction, std::string_view colour) {
        const Planar aside =
            left_of(station.way) * (side_of(road, direction) * (clearance_px_ + 3));
        const Planar way = station.way * static_cast<double>(sign(direction));
        if (!sheet_.take_room(station.at + aside, glm::abs(way) * 8.0)) return;
        add_attributes(draw_arrow(group, station.at + aside, way, 22), {{"fill", colour}});
      };
      draw_beside(Direction::kForward, kForwardColour);
      if (road.cross_section().oncoming > 0) draw_beside(Direction::kOncoming, kOncomingColour);
    }
  }

  void draw_distances(pugi::xml_node group) {
    const double spacing_m = mark_spacing_m();
    for (int mark = 0; mark * spacing_m < length_m(); ++mark) {
      const Station station = station_at(stations_, mark * spacing_m);
      const Planar right = -left_of(station.way);
      const Planar foot = station.at + right * (mark == 0 ? -clearance_px_ : clearance_px_ - 5);
      draw_rule(group, foot, station.at + right * clearance_px_, kInk);
      sheet_.label(group, station.at, right, clearance_px_ + 4,
                   mark == 0 ? "start" : length_text(station.at_m));
    }
  }

  void draw_points(pugi::xml_node group) {
    const std::size_t count = survey_.points.size();
    const std::size_t every =
        count <= kMostPointsDrawn
            ? 1
            : std::lround(round_length_m(static_cast<double>(count) / kPointsChosen));
    for (std::size_t index = 0; index < count; index += every) {
      const WorldPoint& point = survey_.points[index];
      const Planar at = on_page(point.position);
      for (const glm::dvec3& handle : {point.handle_in, point.handle_out}) {
        if (every > 1 || handle == point.position) continue;
        const pugi::xml_node arm = add_element(group, "g", {{"opacity", 0.55}});
        draw_rule(arm, at, on_page(handle), kPointColour);
        draw_dot(arm, on_page(handle), 2.2);
      }
      add_attributes(draw_dot(group, at, 4.5), {{"stroke", "white"}});
      const std::string height = fmt::format(" ({})", length_text(point.position.y));
      label(group, at, clear_side(point), clearance_px_ + 3,
            std::to_string(index) + (point.position.y == 0 ? "" : height));
    }
  }

  void draw_attachments(pugi::xml_node group) {
    const std::vector<Attachment>& attachments = survey_.edge.data.attachments;
    for (std::size_t index = 0; index < attachments.size(); ++index) {
      const auto& [name, kind, t, offset_m] = attachments[index];
      const std::string text =
          name.empty() || kind.empty() ? name + kind : fmt::format("{} ({})", name, kind);
      const Planar at = on_page(survey_.edge.attachment_positions[index]);
      const pugi::xml_node dot = draw_dot(group, at, 4);
      add_attributes(dot, {{"stroke", "white"}});
      set_text(add_element(dot, "title"), text);
      const Planar left = left_of(station_at(stations_, t * length_m()).way);
      const double gap_px = std::max(clearance_px_ - std::abs(offset_m) * sheet_.px_per_m(), 8.0);
      label(group, at, offset_m < 0 ? -left : left, gap_px, text);
    }
  }

  const Survey& survey_;
  MapSheet sheet_;
  std::vector<Station> stations_;
  double clearance_px_;  ///< From the centre line to what is drawn beside the road.
};

}  // namespace

void write_svg(const Survey& survey, std::ostream& out) {
  pugi::xml_document document;
  Map(survey).draw(add_element(document.root(), "svg"));
  write_xml(document, out);
}

}  // namespace everroad::output
