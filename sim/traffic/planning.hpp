#pragma once

#include "sim/traffic/traffic.hpp"

namespace everroad {

/// The decisions that each driver takes once a simulated second: how fast the bends ahead allow,
/// and whether to begin or give up a lane change. Each tick, another share of the rows has its
/// turn.
void plan_ahead(Traffic& traffic, const Road& road);

/// Sets a vehicle's speed cap for the road ahead of it.
void plan_speed(Traffic& traffic, const Road& road, Row body);

/// The highest speed from which a driver at `place` can slow gently for the bends that it faces,
/// and for the road's end. kNoLimit if they allow its desired speed.
float speed_for_road(const Traffic& traffic, const Road& road, const Driver& driver, float pace_spm,
                     LanePlace place, bool wrong_way = false);

}  // namespace everroad
