#pragma once

// The highway is a function of (seed, segment id), in constant time for any id.
//
// The road between the straights is cut into bends of three to seven segments. A bend leaves the
// Z axis and comes back to it. The seed gives each seam inside it a slope, dx/dz, from the curve
// range, and the slope eases from one seam's to the next's. The slopes are drawn in opposite pairs,
// which is what brings the road back: nothing is summed beyond one bend. Hills are made the same
// way, with grades for slopes.
//
// So every segment of a bend swings at least its minimum from +Z and none more than its maximum,
// and position, heading and curvature are continuous.

#include <cstdint>
#include <vector>

#include "sim/highway/highway_settings.hpp"
#include "sim/road/segment.hpp"

namespace everroad {

class HighwayShape {
 public:
  HighwayShape(const HighwaySettings& settings, std::uint64_t seed);

  [[nodiscard]] SegmentShape segment(SegmentId id) const;

  /// The largest `max_curve_deg` for which no bend can have a radius under `radius_m`.
  static double most_curve_deg(const HighwaySettings& settings, double radius_m);

  /// How many whole segments fit between two straights, at best. Some gaps may hold one fewer.
  static double room_to_bend(const HighwaySettings& settings);

 private:
  struct Style {
    Range curve_deg;
    double weight;
  };

  /// Segments that share a style, and unless they must be straight, make up one bend.
  struct Stretch {
    SegmentId first;
    int segments;
    bool straight;
  };

  [[nodiscard]] Stretch stretch_of(SegmentId id) const;
  [[nodiscard]] int style_of(const Stretch& stretch) const;

  std::uint64_t seed_;
  double segment_length_m_;
  double origin_shift_m_;
  double straighten_within_m_;
  double max_grade_;
  Range curve_deg_;
  std::vector<Style> styles_;
};

/// A style's curve range, with what it leaves out taken from the highway.
Range curve_range(const HighwaySettings& highway, const SegmentStyle& style);

}  // namespace everroad
