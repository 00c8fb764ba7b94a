#pragma once

// The calls that give what a road was drawn from. An answer can be large, so each of these only
// takes what it needs from the world, and leaves the rest to be done on any thread.

#include <cstdint>
#include <functional>

#include "everroad/v1/query_service.pb.h"
#include "sim/world/world.hpp"

namespace everroad::codec {

inline constexpr std::uint32_t kPagePoints = 10'000;

/// Each throws InvalidInput or NotFound.
std::function<v1::GetSplineResponse()> answer(const World& world,
                                              const v1::GetSplineRequest& request);
std::function<v1::GetEdgesResponse()> answer(const World& world,
                                             const v1::GetEdgesRequest& request);

}  // namespace everroad::codec
