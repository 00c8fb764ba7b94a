#pragma once

// Checks what must hold in every world, each tick. It reads only what users can read, and shares
// no geometry with the core: its trig is libm's.

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "sim/world/world.hpp"

namespace everroad::testing {

/// Whether two vehicles' boxes overlap, seen from above.
bool boxes_overlap(const VehicleState& a, const VehicleState& b);

/// Names two vehicles whose boxes overlap, or is empty.
std::string find_overlap(std::vector<VehicleState> vehicles);

/// Names a step or a kink where the lanes of two segments meet, or is empty.
std::string inspect_seam(const Road& road, const Segment& first, const Segment& second);

class Referee {
 public:
  explicit Referee(const World& world);

  /// Call this after each step. Gives the first fault, or nothing.
  std::string inspect(const World& world);
  /// Takes the world as it now is, after commands that may move things.
  void reset(const World& world);

 private:
  std::string inspect_vehicles(const World& world, const std::vector<VehicleState>& now);

  std::map<VehicleId, VehicleState> before_;
  VehicleId highest_id_ = 0;
};

/// Steps a world under a referee, calling `each_tick` after each step. Gives the first fault.
std::string run_refereed(World& world, double seconds, const auto& each_tick) {
  Referee referee(world);
  for (const double end_s = world.time_s() + seconds; world.time_s() < end_s;) {
    world.step();
    if (std::string fault = referee.inspect(world); !fault.empty()) return fault;
    each_tick();
  }
  return {};
}

inline std::string run_refereed(World& world, double seconds) {
  return run_refereed(world, seconds, [] {});
}

}  // namespace everroad::testing
