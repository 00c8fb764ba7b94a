#pragma once

#include "sim/road/road.hpp"
#include "sim/spline/ring_settings.hpp"

namespace everroad {

/// Lays a circle round the origin, in place of any that the road has. It starts on the -X axis,
/// heading +Z and bending to the left, or if it is turned round, heading -Z and bending to the
/// right.
void lay_ring(Road& road, const RingSettings& settings, bool turned_round);

}  // namespace everroad
