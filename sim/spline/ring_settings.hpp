#pragma once

#include "sim/math/fields.hpp"
#include "sim/road/lane_settings.hpp"

namespace everroad {

/// A level circle: `[ring]`.
struct RingSettings {
  double length_m = 2000;
  double waypoint_spacing_m = kDefaultWaypointSpacingM;

  static void fields(auto& self, auto&& visit) {
    visit("length_m", self.length_m, Range{50, 5e7});
    visit("waypoint_spacing_m", self.waypoint_spacing_m, kWaypointSpacingRange);
  }
};

}  // namespace everroad
