#pragma once

// What a request to create a world means.

#include <string_view>

#include "everroad/v1/world_service.pb.h"
#include "sim/world/world.hpp"

namespace everroad::host {

inline constexpr std::string_view kDefaultWorld = "default";

/// These throw std::invalid_argument. A name that passes is safe to put in a log or a message.
void check_world_name(std::string_view name);
v1::WorldMode mode_of(const v1::CreateWorldRequest& request);
/// Draws a seed if the request has none. A large world takes seconds.
World build_world(const v1::CreateWorldRequest& request);

}  // namespace everroad::host
