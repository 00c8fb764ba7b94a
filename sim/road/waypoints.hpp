#pragma once

#include <vector>

#include "sim/road/road.hpp"

namespace everroad {

// Waypoints are evenly spaced along a segment's centre line, no further apart than the road's
// waypoint spacing, and closer in a spline's tight bends. They include both ends, and are relative
// to the segment's anchor.

/// Into how many equal steps a length must be cut for none to be longer than that.
int step_count(double length_m, double longest_m);

std::vector<CurveSpot> waypoint_spots(const Road& road, const Segment& segment);

std::vector<CurvePoint> centre_waypoints(const Road& road, const Segment& segment);

/// Abreast of the centre line's waypoints, in the order and direction of the lane's travel.
std::vector<CurvePoint> lane_waypoints(const Road& road, const Lane& lane);

}  // namespace everroad
