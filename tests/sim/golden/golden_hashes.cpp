// Prints a line of hashes.txt for each scene: the rules version, the scene's name and its hash.

#include <iomanip>
#include <iostream>

#include "tests/sim/golden/scenes.hpp"

int main() {
  for (const auto& [name, scenario, seconds] : everroad::scenes::golden_scenes()) {
    std::cout << std::dec << everroad::kRulesVersion << ' ' << name << ' ' << std::hex
              << std::setfill('0') << std::setw(16)
              << everroad::scenes::hash_after(scenario, seconds) << '\n';
  }
}
