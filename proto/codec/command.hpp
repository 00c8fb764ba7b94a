#pragma once

#include <string>

#include "everroad/v1/command.pb.h"
#include "sim/math/invalid_input.hpp"
#include "sim/world/commands.hpp"

namespace everroad::codec {

/// A command to apply now. Throws InvalidInput for an empty one, an unknown field, a missing
/// required one, or a `tick`, beginning with `path`. Ranges are checked by the core, when it
/// applies the command.
Command from_message(const v1::Command& message, const std::string& path);

}  // namespace everroad::codec
