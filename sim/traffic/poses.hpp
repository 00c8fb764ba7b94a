#pragma once

#include "sim/traffic/traffic.hpp"

namespace everroad {

/// The absolute position of a vehicle or obstacle: cheaper than its whole state.
glm::dvec3 position_of(const Traffic& traffic, const Road& road, Row body);

/// From the centre line, positive to its left.
float offset_of(const Traffic& traffic, const Road& road, Row body);

VehicleState state_of(const Traffic& traffic, const Road& road, Row body, double tick_rate_hz);

/// Whether it faces along the centre line or against it.
Direction direction_of(const Traffic& traffic, const Road& road, Row row);

}  // namespace everroad
