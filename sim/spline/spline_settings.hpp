#pragma once

#include <optional>
#include <vector>

#include <glm/vec3.hpp>

#include "sim/math/fields.hpp"
#include "sim/road/edge.hpp"
#include "sim/road/lane_settings.hpp"
#include "sim/road/tiling.hpp"

namespace everroad {

inline constexpr int kMaxSplinePoints = 100'000;
inline constexpr Range kPointCountRange{2, kMaxSplinePoints};
inline constexpr double kMaxSplineLengthM = 2e7;
inline constexpr Range kLocalRange{-1e8, 1e8};
inline constexpr Range kWorldRange{-1e10, 1e10};
inline constexpr Range kSamplesRange{2, 64};
inline constexpr Range kRoadWidthRange{0.01, 500};

/// A position or an offset, as users write it.
struct Xyz {
  double x = 0;
  double y = 0;
  double z = 0;

  static Xyz of(const glm::dvec3& vector) { return {vector.x, vector.y, vector.z}; }
  [[nodiscard]] glm::dvec3 vector() const { return {x, y, z}; }

  static void fields(auto& self, auto&& visit) {
    visit("x", self.x, kWorldRange);
    visit("y", self.y, kWorldRange);
    visit("z", self.z, kWorldRange);
  }
};

/// In the road's local space.
struct SplinePoint {
  double x = 0;
  double y = 0;
  double z = 0;
  std::optional<Xyz> handle_in;  ///< Each is an offset from the point. Else the road is smooth.
  std::optional<Xyz> handle_out;
  bool bezier_to_next = true;

  [[nodiscard]] glm::dvec3 position() const { return {x, y, z}; }

  static void fields(auto& self, auto&& visit) {
    visit("x", self.x, kLocalRange);
    visit("y", self.y, kLocalRange);
    visit("z", self.z, kLocalRange);
    visit("handle_in", self.handle_in);
    visit("handle_out", self.handle_out);
    visit("bezier_to_next", self.bezier_to_next);
  }
};

/// Where local space lies in the world. It is turned about +Y, the way that headings grow.
struct Placement {
  double x = 0;
  double y = 0;
  double z = 0;
  double turn_rad = 0;

  [[nodiscard]] glm::dvec3 position() const { return {x, y, z}; }
  bool operator==(const Placement&) const = default;

  static void fields(auto& self, auto&& visit) {
    visit("x", self.x, kWorldRange);
    visit("y", self.y, kWorldRange);
    visit("z", self.z, kWorldRange);
    visit("turn_rad", self.turn_rad, Range{-1000, 1000});
  }
};

/// A drawn road: `[spline]`. Span N runs from point N to the next.
struct SplineSettings {
  std::vector<SplinePoint> points;
  bool closed_loop = false;
  int samples_per_span = 12;
  std::optional<double> width_m;  ///< Else that of the lanes.
  double tile_length_m = 1;
  double uv_scale = 1;
  std::optional<bool>
      flips_with_handedness;  ///< Else true for a road that begins as a one-way loop.
  Placement placement;
  double waypoint_spacing_m = kDefaultWaypointSpacingM;
  EdgeData edge;

  [[nodiscard]] bool flips_by_default(const LaneSettings& lanes) const {
    return closed_loop && lanes.oncoming == 0;
  }

  static void fields(auto& self, auto&& visit) {
    visit("points", self.points, kPointCountRange);
    visit("closed_loop", self.closed_loop);
    visit("samples_per_span", self.samples_per_span, kSamplesRange);
    visit("width_m", self.width_m, kRoadWidthRange);
    visit("tile_length_m", self.tile_length_m, kTileLengthRange);
    visit("uv_scale", self.uv_scale, kUvScaleRange);
    visit("flips_with_handedness", self.flips_with_handedness);
    visit("placement", self.placement);
    visit("waypoint_spacing_m", self.waypoint_spacing_m, kWaypointSpacingRange);
    visit("edge", self.edge);
  }
};

}  // namespace everroad
