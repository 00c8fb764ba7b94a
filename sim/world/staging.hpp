#pragma once

// Putting things on the road by hand, for scenarios and commands alike. Each refusal is an
// InvalidInput that begins with `key`, and leaves the traffic as it was.

#include <string>

#include "sim/traffic/traffic.hpp"
#include "sim/world/commands.hpp"

namespace everroad {

VehicleSpec spec_of(const PlaceVehicle& place, const Fleet& fleet);
VehicleSpec spec_of(const PlaceObstacle& place, const Fleet& fleet);

/// The id of whatever a thing of that length at `place` would overlap, other than `self`, or 0.
VehicleId in_the_way(const Traffic& traffic, const Road& road, LanePlace place, float half_length_m,
                     Row self = kNoRow);
void check_free(const std::string& key, const Traffic& traffic, const Road& road, LanePlace place,
                float half_length_m, Row self = kNoRow);

/// Sets a vehicle going as fast as it wants to, or as its leader and the bends allow in comfort.
void start_rolling(Traffic& traffic, const Road& road, Row row);

/// Begins a change into the lane with that index, or gives one up.
void order_lane_change(const std::string& key, Traffic& traffic, const Road& road, Row row,
                       int lane);

}  // namespace everroad
