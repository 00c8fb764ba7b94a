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

int step_count(double length_m, double longest_m) {
  // The allowance keeps rounding from adding a step where the one divides the other.
  return std::max(static_cast<int>(std::ceil(length_m / longest_m - 1e-4)), 1);
}

std::vector<CurveSpot> waypoint_spots(const Road& road, const Segment& segment) {
  constexpr double kMostTurnPerStep = 0.15;
  const double length_m = segment.centre.length_m();
  double spacing_m = road.waypoint_spacing_m();
  if (road.form().winds) {
    spacing_m = std::min(spacing_m, kMostTurnPerStep * segment.centre.tightest().at(0));
  }
  const double steps = step_count(length_m, spacing_m);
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
