#pragma once

#include "sim/traffic/traffic.hpp"

namespace everroad {

/// Advances every row by one tick. Rows may be left beyond the ends of their lanes. True if any
/// braked fully, without which there can be no collision.
bool move_vehicles(Traffic& traffic);

/// Carries rows that have left their lanes into the next ones, or off the road where it ends.
void cross_seams(Traffic& traffic, const Road& road);

}  // namespace everroad
