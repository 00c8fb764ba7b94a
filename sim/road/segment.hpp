#pragma once

#include <cstdint>
#include <limits>

#include <glm/vec3.hpp>

#include "sim/road/curve.hpp"

namespace everroad {

/// On the highway and the ring, ids rise along the road. An edit of a spline gives what it rebuilds
/// ids that have never been used, so there they say nothing of the order.
using SegmentId = std::int64_t;
/// Where the road stores a live segment or lane. Both are used again after it is retired.
using SegmentSlot = std::uint32_t;
using LaneId = std::uint32_t;

inline constexpr SegmentSlot kNoSegment = std::numeric_limits<SegmentSlot>::max();
inline constexpr LaneId kNoLane = std::numeric_limits<LaneId>::max();
inline constexpr int kNoStyle = -1;

/// With the centre line or against it.
enum class Direction : std::uint8_t { kForward, kOncoming };

/// +1 along the centre line, and -1 against it.
constexpr int sign(Direction direction) {
  return direction == Direction::kForward ? 1 : -1;
}
constexpr Direction reverse(Direction direction) {
  return direction == Direction::kForward ? Direction::kOncoming : Direction::kForward;
}

/// Seen facing along the centre line.
enum class Side : std::uint8_t { kLeft, kCentre, kRight };

/// What a producer hands to the road.
struct SegmentShape {
  SegmentId id = 0;
  glm::dvec3 anchor{};  ///< Absolute. The centre line is relative to it.
  int style = kNoStyle;
  bool even = false;  ///< A line or an arc: its curvature is the same throughout.
  Curve centre;
  double length_m = 0;  ///< On a finite road: of the centre line, before it was rounded to a float.
};

/// A piece of road, short enough for float32 to be exact to well under a millimetre on it.
struct Segment : SegmentShape {
  SegmentSlot next = kNoSegment;
  SegmentSlot previous = kNoSegment;
  LaneId first_lane = kNoLane;
  int lane_count = 0;
  bool on_path = false;  ///< False in the margin beyond a window, where only traffic lives.
  /// The road's, when it or its lanes were last laid. With the id, this fixes all of its geometry.
  std::uint64_t revision = 0;

  [[nodiscard]] SegmentSlot neighbour(Direction toward) const {
    return toward == Direction::kForward ? next : previous;
  }

  /// The rest follows from these and the producer.
  static void fields(auto& self, auto&& visit) {
    visit("id", self.id);
    visit("style", self.style);
    visit("on_path", self.on_path);
  }
};

/// One lane of one segment. Distances along it, `next` and `previous` follow its own direction.
struct Lane {
  float length_m = 0;
  float min_radius_m = 0;  ///< Of its tightest bend. Infinite if it is straight.
  LaneId next = kNoLane;
  LaneId previous = kNoLane;
  LaneId slow_side = kNoLane;  ///< The neighbour in the same direction toward the verge.
  LaneId fast_side = kNoLane;
  LaneId opposite = kNoLane;  ///< The neighbour in the other direction, if no median is between.
  SegmentSlot segment = kNoSegment;
  float offset_m = 0;  ///< From the centre line, positive to its left.
  float width_m = 0;
  float speed_limit_mps = 0;
  /// Counts across the road: forward lanes from the slow side, then oncoming from the fast side.
  std::uint8_t index = 0;
  Direction direction = Direction::kForward;
  Side side = Side::kCentre;
  bool even = false;  ///< As its segment.

  /// Turns a distance along it into one that runs the centre line's way, and back.
  [[nodiscard]] float forward_m(float along_m) const {
    return direction == Direction::kForward ? along_m : length_m - along_m;
  }
};

/// A point on the centre line.
struct RoadPlace {
  SegmentSlot segment;
  CurveSpot spot;
};

/// A point on a lane, by its distance along it.
struct LanePlace {
  LaneId lane;
  float along_m;
};

}  // namespace everroad
