#pragma once

#include <cstdint>

#include "sim/traffic/fleet.hpp"
#include "sim/traffic/traffic.hpp"

namespace everroad {

/// Replaces the generated traffic of a finite road by `count` standing vehicles.
/// They have equal gaps, each nudged a little, and leave staged vehicles and players room to stop.
/// If they cannot fit, this changes nothing and gives false.
[[nodiscard]] bool spread_evenly(Traffic& traffic, const Road& road, const Fleet& fleet,
                                 std::uint64_t seed, std::size_t count);

}  // namespace everroad
