#pragma once

#include <vector>

#include "sim/traffic/traffic.hpp"

namespace everroad {

struct Impact {
  VehicleId vehicle;  ///< The one that ran into the other.
  VehicleId other;
  float closing_speed_mps;
};

/// After the move: parts the vehicles that have run into each other in a lane, and spins them out.
/// Traffic never does that by itself, but a staged scene can leave it no room to stop.
std::vector<Impact> resolve_collisions(Traffic& traffic, const Road& road);

}  // namespace everroad
