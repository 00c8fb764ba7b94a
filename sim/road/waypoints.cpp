#include "sim/road/waypoints.hpp"

#include <algorithm>
#include <cmath>

namespace everroad {
namespace {

std::vector<CurvePoint> waypoints_at(const Road& road, const Segment& segment, float offset_m) {
  const std::vector<CurveSpot> spots = waypoint_spots(road, segment);
  std::vector<CurvePoint> points;
  points.reserve(spots.size());
  for (const CurveSpot spot : spots) points.push_back(segment.centre.point(spot, offset_m));
  return points;
}

}  // namespace

std::vector<CurveSpot> waypoint_spots(const Road& road, const Segment& segment) {
  const double length_m = segment.centre.length_m();
  // The allowance keeps rounding from adding a step where the spacing divides the length.
  const double steps = std::ceil(length_m / road.waypoint_spacing_m() - 1e-4);
  std::vector<CurveSpot> spots(static_cast<std::size_t>(steps) + 1);
  for (std::size_t i = 0; i < spots.size(); ++i) {
    spots[i] = segment.centre.locate(static_cast<float>(length_m * static_cast<double>(i) / steps));
  }
  return spots;
}

std::vector<CurvePoint> centre_waypoints(const Road& road, const Segment& segment) {
  return waypoints_at(road, segment, 0);
}

std::vector<CurvePoint> lane_waypoints(const Road& road, const Lane& lane) {
  std::vector<CurvePoint> points = waypoints_at(road, road.segment(lane.segment), lane.offset_m);
  if (lane.direction == Direction::kOncoming) {
    std::ranges::reverse(points);
    for (CurvePoint& point : points) point.direction = turned_round(point.direction);
  }
  return points;
}

}  // namespace everroad
