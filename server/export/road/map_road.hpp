#pragma once

#include <span>
#include <string_view>
#include <vector>

#include <glm/common.hpp>

#include "server/export/road/map_sheet.hpp"
#include "sim/world/survey.hpp"

namespace everroad::output {

struct Bounds {
  glm::dvec3 min;
  glm::dvec3 max;

  void include(const glm::dvec3& position) {
    min = glm::min(min, position);
    max = glm::max(max, position);
  }
};

Bounds bounds_of(std::span<const Bezier> centre_line);

/// A place on the centre line.
struct Station {
  Planar at;    ///< On the page.
  Planar way;   ///< Unit length.
  double at_m;  ///< From the start.
  double height_m;
};

/// Close enough together to look like the true curve, far into a zoom.
std::vector<Station> stations_of(const Survey& survey, const MapSheet& sheet);
Station station_at(std::span<const Station> stations, double at_m);
/// Whether a higher part of the road comes that near.
bool under_bridge(std::span<const Station> stations, const Station& station, double reach_px);

/// Something beside the road.
struct Upgrade {
  std::string_view name;
  Stripe stripe;
};

std::vector<Upgrade> upgrades_of(const Survey& survey);
/// From the centre line to the furthest edge of the shoulders and upgrades.
double half_width_m(const Survey& survey);

/// Its paving, upgrades and lines. Where it crosses itself, the higher part is on top.
void draw_road(pugi::xml_node parent, const Survey& survey, std::span<const Station> stations,
               double px_per_m);
/// One in each lane, at the map's scale.
void draw_lane_arrows(pugi::xml_node parent, const Road& road, const Station& station,
                      double px_per_m);

}  // namespace everroad::output
