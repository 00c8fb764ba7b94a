#pragma once

#include <string>

#include "everroad/v1/scenario.pb.h"
#include "sim/math/invalid_input.hpp"
#include "sim/world/scenario.hpp"

namespace everroad::codec {

/// What is left out keeps its default. Throws InvalidInput for an unknown field or a missing
/// required one. Ranges are checked by the core, when it makes a world.
Scenario from_message(const v1::Scenario& message);

/// With every default written out.
v1::Scenario to_message(const Scenario& scenario);

/// The text of a file that leaves the defaults out, and reads back as the same bits.
std::string to_toml(const Scenario& scenario);

}  // namespace everroad::codec
