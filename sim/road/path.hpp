#pragma once

// The path is the centre line of the segments that are `on_path`, in order. These searches take
// and give absolute coordinates, and measure in three dimensions. Given a lane's index, they search
// that lane in place of the centre line.

#include <optional>
#include <vector>

#include "sim/road/road.hpp"

namespace everroad {

struct PathPoint {
  SegmentId segment = 0;
  float along_m = 0;  ///< Along the line that was searched, from its start in that segment.
  glm::dvec3 position{};
  glm::vec3 direction{};  ///< Unit length. On a lane, that of its travel.
  double distance_m = 0;  ///< From the point that was asked about.
};

struct WaypointMatch {
  PathPoint point;
  int index = 0;  ///< Among the segment's waypoints of that line.
};

struct SegmentMatch {
  SegmentId segment = 0;
  float offset_m = 0;    ///< From the centre line, positive to its left.
  bool on_road = false;  ///< Between the outer edges of the shoulders.
};

/// The segments of the path, in order.
std::vector<SegmentSlot> path_segments(const Road& road);
/// Those that begin within `reach_m` of the ends of `middle`, measured along live road, in order.
std::vector<SegmentSlot> path_segments_around(const Road& road, SegmentSlot middle, double reach_m);

/// Those of a finite road whose centre line may come within `radius_m` of `point`, in order.
std::vector<SegmentSlot> segments_within(const Road& road, const glm::dvec3& point,
                                         double radius_m);

/// Segments of the path, in order, among which are the nearest to `point` by any line or waypoint.
std::vector<SegmentSlot> path_segments_near(const Road& road, const glm::dvec3& point);

/// The point at `spot` on a segment's centre line, or on one of its lanes.
PathPoint path_point(const Road& road, const Segment& segment, CurveSpot spot,
                     std::optional<int> lane = {});

/// `segments` must not be empty.
PathPoint closest_point(const Road& road, std::span<const SegmentSlot> segments,
                        const glm::dvec3& target, std::optional<int> lane = {});
WaypointMatch closest_waypoint(const Road& road, std::span<const SegmentSlot> segments,
                               const glm::dvec3& target, std::optional<int> lane = {});

/// The segment that `target` is on or beside. None if it lies beyond an end of the path.
std::optional<SegmentMatch> segment_holding(const Road& road, const glm::dvec3& target);

/// The unit vector from `from`, on the centre line, to the point `distance_m` further along the
/// path, or to the path's end if that comes first.
glm::vec3 general_direction(const Road& road, const PathPoint& from, Direction toward,
                            double distance_m);

}  // namespace everroad
