#pragma once

#include <functional>

#include "everroad/v1/world_service.pb.h"
#include "sim/world/world.hpp"

namespace everroad::host {

/// Copies the scenario from the world. The rest, which for a long road takes seconds, is left to be
/// done on any thread.
std::function<v1::GetScenarioResponse()> saved_scenario(const World& world,
                                                        const v1::GetScenarioRequest& request);

}  // namespace everroad::host
