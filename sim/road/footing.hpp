#pragma once

// Where something is that keeps to no lane: on the road, or beside it.

#include <optional>

#include "sim/math/planar.hpp"
#include "sim/road/road.hpp"

namespace everroad {

struct Footing {
  SegmentSlot segment = kNoSegment;
  float along_m = 0;   ///< Along the centre line.
  float offset_m = 0;  ///< From it, positive to its left.
  /// The ground's height over the centre line's, where it slopes from one part of the road to
  /// another.
  float lift_m = 0;

  static void fields(auto& self, auto&& visit) {
    visit("segment", self.segment);
    visit("along_m", self.along_m);
    visit("offset_m", self.offset_m);
    visit("lift_m", self.lift_m);
  }
};

/// The centre line abreast of a footing. The ground is level across it.
struct RoadFrame {
  RoadFrame(const Road& road, const Footing& footing);

  CurveSpot spot{};
  glm::vec3 position{};  ///< Relative to the segment's anchor.
  Planar forward{};      ///< Unit length.
  double grade = 0;      ///< The rise for each metre forward.
  double curvature = 0;
  /// The length of a line through the footing, for each metre of centre line.
  double stretch = 1;
};

/// Moves a footing to be abreast of `position`, which is near it. `position` is relative to the
/// anchor of the footing's segment, and stays so when that changes. It stops at an end of the road.
void track(const Road& road, Footing& footing, Planar& position);

/// How far the fence lets something go to one side, +1 for the left, if it reaches so far that way.
double most_offset_m(const Road& road, const RoadFrame& frame, double side, double reach_m);

/// The end of an open, finite road at which a footing stands, if any.
std::optional<Direction> end_reached(const Road& road, const Footing& footing);

/// The lane whose middle is nearest: of all, or of those that go one way if there are any.
LaneId nearest_lane(const Road& road, const Footing& footing, std::optional<Direction> way = {});

/// How much of a strip of that width, from 0 to 1, is neither on a lane nor on a shoulder.
double share_off_road(const Road& road, double offset_m, double width_m);

/// The place that lies that far along a lane and its successors, or back. None beyond an end.
std::optional<LanePlace> further_along(const Road& road, LanePlace place, float distance_m);

}  // namespace everroad
