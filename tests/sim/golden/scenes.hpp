#pragma once

// The scenes of the golden hashes and the benchmarks. They are C++ and not files, so that a program
// that links only the core can run them on any platform.

#include <cstdint>
#include <string>
#include <vector>

#include "sim/world/world.hpp"

namespace everroad::scenes {

struct Scene {
  std::string name;  ///< A file of this name in scenarios/ holds the same scenario.
  Scenario scenario;
  double seconds = 0;  ///< How long it runs before its hash is taken.
};

std::vector<Scene> golden_scenes();

/// Three lanes at 25 vehicles a kilometre, with as long a ring as `count` vehicles need.
Scenario ring(int count);

/// Steps a world through that much simulated time.
/// The same traffic on a spline of about that length, with a bend each way and a hill in every
/// wave.
Scenario spline_loop(int count, double span_m, double wave_m = 1000);
/// An open road that winds and climbs, with a point every 30 m and the default lanes and traffic.
Scenario long_road(int points, bool curved = true);

void run_for(World& world, double seconds);

/// Of the world's state, its vehicles' poses and its lanes' waypoints.
std::uint64_t hash_after(const Scenario& scenario, double seconds);

}  // namespace everroad::scenes
