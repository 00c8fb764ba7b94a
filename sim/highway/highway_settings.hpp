#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/math/fields.hpp"
#include "sim/road/lane_settings.hpp"
#include "sim/road/tiling.hpp"

namespace everroad {

inline constexpr Range kCurveRange{0, 60};

/// A kind of scenery: `[[highway.styles]]`. A curve limit that is left out is the highway's.
struct SegmentStyle {
  std::string name;
  std::optional<double> min_curve_deg;
  std::optional<double> max_curve_deg;
  double weight = 1;

  static void fields(auto& self, auto&& visit) {
    visit("name", self.name, Range{1, 64});
    visit("min_curve_deg", self.min_curve_deg, kCurveRange);
    visit("max_curve_deg", self.max_curve_deg, kCurveRange);
    visit("weight", self.weight, Range{0.001, 1000});
  }
};

/// The endless road: `[highway]`. Its distances are along Z.
struct HighwaySettings {
  double segment_length_m = 200;
  int pool_size = 8;
  double recycle_distance_m = 50;
  double min_curve_deg = 0;
  double max_curve_deg = 15;
  double max_grade_percent = 4;
  double waypoint_spacing_m = kDefaultWaypointSpacingM;
  double origin_shift_m = 2000;
  double straighten_within_m = 500;
  double traffic_margin_m = 400;
  double tile_length_m = 1;
  double uv_scale = 1;
  std::vector<SegmentStyle> styles;

  static void fields(auto& self, auto&& visit) {
    visit("segment_length_m", self.segment_length_m, Range{20, 1000});
    visit("pool_size", self.pool_size, Range{3, 1000});
    visit("recycle_distance_m", self.recycle_distance_m, Range{0, 10'000});
    visit("min_curve_deg", self.min_curve_deg, kCurveRange);
    visit("max_curve_deg", self.max_curve_deg, kCurveRange);
    visit("max_grade_percent", self.max_grade_percent, Range{0, 10});
    visit("waypoint_spacing_m", self.waypoint_spacing_m, kWaypointSpacingRange);
    visit("origin_shift_m", self.origin_shift_m, Range{100, 1e6});
    visit("straighten_within_m", self.straighten_within_m, Range{0, 1e6});
    visit("traffic_margin_m", self.traffic_margin_m, Range{300, 5000});
    visit("tile_length_m", self.tile_length_m, kTileLengthRange);
    visit("uv_scale", self.uv_scale, kUvScaleRange);
    visit("styles", self.styles, Range{0, 64});
  }
};

}  // namespace everroad
