#include "tests/sim/golden/scenes.hpp"

#include <filesystem>
#include <set>

#include <gmock/gmock.h>

#include "proto/codec/scenario.hpp"
#include "proto/codec/scenario_file.hpp"

namespace everroad::scenes {
namespace {

TEST(GoldenScenes, GiveTheSameHashesAsTheirFiles) {
  const std::filesystem::path folder = EVERROAD_SOURCE_DIR "/scenarios";
  std::set<std::string> compared;
  for (const auto& [name, scenario, seconds] : golden_scenes()) {
    const auto file = folder / (name + ".toml");
    if (!exists(file)) continue;
    const Scenario from_file = codec::from_message(codec::read_scenario_file(file));
    EXPECT_EQ(hash_after(from_file, seconds), hash_after(scenario, seconds)) << name;
    compared.insert(name);
  }
  EXPECT_THAT(compared, testing::IsSupersetOf(
                            {"circuit", "far-apart", "overtaker", "ring-1000", "room-200"}));
}

// A refused command changes nothing, so the hash would not cover it.
TEST(GoldenScenes, HaveNoCommandRefused) {
  for (const auto& [name, scenario, seconds] : golden_scenes()) {
    if (scenario.script.empty()) continue;
    World world(scenario);
    while (world.time_s() < seconds) {
      world.step();
      for (const Event& event : world.events()) {
        const auto* refused = std::get_if<CommandRefused>(&event.what);
        EXPECT_EQ(refused, nullptr) << name << ", tick " << event.tick << ": " << refused->reason;
      }
    }
  }
}

}  // namespace
}  // namespace everroad::scenes
