#pragma once

#include <optional>

#include "sim/math/fields.hpp"
#include "sim/road/lane_settings.hpp"
#include "sim/road/tiling.hpp"

namespace everroad {

/// A level circle: `[ring]`.
struct RingSettings {
  double length_m = 2000;
  double waypoint_spacing_m = kDefaultWaypointSpacingM;
  double tile_length_m = 1;
  double uv_scale = 1;
  std::optional<bool> flips_with_handedness;  ///< Else true if it is one-way.

  static void fields(auto& self, auto&& visit) {
    visit("length_m", self.length_m, Range{50, 5e7});
    visit("waypoint_spacing_m", self.waypoint_spacing_m, kWaypointSpacingRange);
    visit("flips_with_handedness", self.flips_with_handedness);
    visit("tile_length_m", self.tile_length_m, kTileLengthRange);
    visit("uv_scale", self.uv_scale, kUvScaleRange);
  }
};

}  // namespace everroad
