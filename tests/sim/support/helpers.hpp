#pragma once

#include <string>
#include <vector>

#include "sim/math/invalid_input.hpp"
#include "sim/world/world.hpp"
#include "tests/sim/golden/scenes.hpp"

namespace everroad::testing {

using scenes::run_for;

/// The first player's id.
inline constexpr VehicleId kPlayer = 1;

/// A straight, level highway with no traffic.
inline Scenario empty_highway(int forward = 1, int oncoming = 1) {
  return {.tick_rate_hz = 20,
          .lanes = {.forward = forward, .oncoming = oncoming},
          .highway = HighwaySettings{.max_curve_deg = 0, .max_grade_percent = 0},
          .traffic = {.density_per_lane_km = 0}};
}

/// The golden scene of that name.
inline Scenario scene(const std::string& name) {
  for (const scenes::Scene& candidate : scenes::golden_scenes()) {
    if (candidate.name == name) return candidate.scenario;
  }
  throw std::out_of_range(name);
}

inline void command(World& world, const Command& one) {
  world.apply({&one, 1});
}

template <typename Kind>
std::vector<Kind> events_of(const World& world) {
  std::vector<Kind> found;
  for (const Event& event : world.events()) {
    if (const auto* one = std::get_if<Kind>(&event.what)) found.push_back(*one);
  }
  return found;
}

/// The events of one kind over that much simulated time.
template <typename Kind>
std::vector<Kind> collect(World& world, double seconds) {
  std::vector<Kind> found;
  for (const double end_s = world.time_s() + seconds; world.time_s() < end_s;) {
    world.step();
    for (const Kind& one : events_of<Kind>(world)) found.push_back(one);
  }
  return found;
}

/// The message with which `attempt` is refused.
std::string refusal(const auto& attempt) {
  try {
    attempt();
  } catch (const InvalidInput& error) {
    return error.what();
  }
  return "(not refused)";
}

}  // namespace everroad::testing
