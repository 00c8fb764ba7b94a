// Players who do anything at all, on any road. The seed reproduces a failure.

#include <gtest/gtest.h>

#include <map>
#include <set>

#include <glm/geometric.hpp>

#include "tests/sim/support/drawn_roads.hpp"
#include "tests/sim/support/helpers.hpp"
#include "tests/sim/support/random_scenarios.hpp"
#include "tests/sim/support/referee.hpp"

namespace everroad::testing {
namespace {

Scenario any_game(Dice& dice) {
  Scenario scenario = dice.one_in(3) ? any_drawn_road(dice) : any_scenario(dice);
  scenario.lanes.verge_m = dice.pick({0, 3, 12, 50});
  scenario.vehicle_classes = {{"odd", dice.edgy(1, 25), dice.edgy(0.5, 3), dice.edgy(100, 1e5),
                               dice.edgy(1, 5000), dice.edgy(0.1, 3)}};
  if (dice.one_in(4)) {
    scenario.race = {.countdown_s = 1, .distance_m = 300, .time_s = 30, .restart_after_s = 3};
  }
  return scenario;
}

Command any_player_command(Dice& dice, const World& world) {
  const std::vector<Focus> foci = world.foci();
  const auto any_focus = [&] {
    return foci[dice.whole(0, static_cast<int>(foci.size()) - 1)].vehicle;
  };
  const auto mode = static_cast<DrivingMode>(dice.pick({0, 0, 0, 1, 2}));
  if (foci.empty() || (foci.size() < 6 && dice.one_in(8))) {
    JoinPlayer join{.vehicle_class = std::array{"car", "truck", "odd"}[dice.whole(0, 2)],
                    .mode = mode};
    if (dice.one_in(4)) join.start_m = dice.between(0, 5000);
    return join;
  }
  const VehicleId id = any_focus();
  switch (dice.whole(0, 30)) {
    case 0: return RemovePlayer{id};
    case 1: return Respawn{id};
    case 2: return Respawn{id, any_focus()};
    case 3: return SetDensity{dice.pick({0, 3, 20})};
    case 4: return MoveVehicle{.vehicle = id, .lane = dice.whole(0, 3)};
    default:
      return Drive{.player = id,
                   .mode = mode,
                   .steering = dice.edgy(-1, 1) * dice.pick({0.05, 0.3, 1}),
                   .throttle = dice.pick({0, 1, 1}),
                   .brake = dice.pick({0, 0, 0, 1}),
                   .reverse = dice.one_in(8),
                   .speed_mps = dice.edgy(0, 60),
                   .manoeuvre = static_cast<Manoeuvre>(dice.whole(0, 3)),
                   .hold_s = dice.pick({0.5, 30})};
  }
}

/// Holds a world with crashes in it to what must still be true.
class Steward {
 public:
  void inspect(const World& world, const std::vector<VehicleState>& before) {
    lifted_.clear();
    for (const Event& event : world.events()) {
      std::visit([&](const auto& what) { note(what); }, event.what);
    }
    std::vector<VehicleState> now = world.vehicles();
    // In a drawn road's tight bends, long vehicles overhang their lanes, and so may be deep in one
    // another when they are knocked loose.
    const bool overhang = world.spline() != nullptr && world.road().min_radius_m() < 30;
    for (const VehicleState& vehicle : now) {
      ASSERT_LT(vehicle.speed_mps, 250) << vehicle.id;
      const auto was = std::ranges::lower_bound(before, vehicle.id, {}, &VehicleState::id);
      if (was == before.end() || was->id != vehicle.id || lifted_.contains(vehicle.id)) continue;
      // A push can carry it as far as the fastest thing moves, and a spin by its own length.
      ASSERT_LT(
          glm::distance(was->position, vehicle.position),
          (world.events().empty() ? 110 : 210) / world.scenario().tick_rate_hz + (overhang ? 8 : 2))
          << vehicle.id;
    }
    for (const Focus& focus : world.foci()) inspect(world, focus);

    // Two trucks can be wedged between fences with no room to part.
    for (VehicleState& vehicle : now) {
      vehicle.length_m -= 0.2F;
      vehicle.width_m -= 0.2F;
    }
    if (overhang) return;
    overlap_ticks += find_overlap(now).empty() ? 0 : 1;
    ++ticks;
  }

  std::uint64_t ticks = 0;
  std::uint64_t overlap_ticks = 0;

 private:
  void inspect(const World& world, const Focus& focus) {
    if (focus.window) {
      const SegmentId id = world.vehicle(focus.vehicle).segment;
      ASSERT_GE(id, focus.window->first_segment - 2);
      ASSERT_LE(id, focus.window->first_segment + focus.window->segment_count + 1);
    }
    if (focus.pace_car) return;
    const Score& told = scores_[focus.vehicle];
    ASSERT_EQ(focus.score.crashes, told.crashes);
    ASSERT_EQ(focus.score.overtakes, told.overtakes);
    ASSERT_EQ(focus.score.near_misses, told.near_misses);
    ASSERT_NEAR(focus.score.distance_m, told.distance_m + 500, 500);
  }

  void note(const Collision& crash) {
    ++scores_[crash.vehicle].crashes;
    ++scores_[crash.other].crashes;
  }
  void note(const Overtook& one) { ++scores_[one.player].overtakes; }
  void note(const NearMiss& one) { ++scores_[one.player].near_misses; }
  void note(const DistanceDriven& one) { scores_[one.player].distance_m = one.total_m; }
  void note(const Respawned& one) { lifted_.insert(one.player); }
  static void note(const auto& /*other*/) {}

  std::map<VehicleId, Score> scores_;
  std::set<VehicleId> lifted_;  ///< In this tick.
};

/// They are worked out in different ways: poses many at once, and states one by one.
void expect_poses_to_match_states(const World& world) {
  std::vector<VehiclePose> poses;
  for (const SegmentSlot slot : world.road().live())
    world.poses_on(world.road().segment(slot), poses);
  EXPECT_EQ(poses.size(), world.vehicles().size());
  for (const VehiclePose& pose : poses) {
    const VehicleState state = world.vehicle(pose.id);
    EXPECT_LT(glm::distance(pose.local_position, state.local_position), 2e-4);
    EXPECT_GT(std::cos(double{pose.heading - state.heading}), 1 - 1e-10);
    EXPECT_NEAR(pose.pitch, state.pitch, 2e-3);
  }
}

void play_seeds(std::uint64_t first, std::uint64_t count) {
  std::uint64_t ticks = 0;
  std::uint64_t overlap_ticks = 0;
  std::uint64_t collisions = 0;
  for (std::uint64_t seed = first; seed < first + count; ++seed) {
    Dice dice(seed);
    World world = any_world(dice, any_game);
    // It takes the same commands a tick at a time, as a server gives them.
    World twin = world;
    Steward steward;
    while (world.tick() < 1500 && world.traffic().updates < 100'000) {
      SCOPED_TRACE("seed " + std::to_string(seed) + ", tick " + std::to_string(world.tick()));
      std::vector<Command> commands;
      if (dice.one_in(6)) {
        commands.push_back(dice.one_in(10) ? any_road_change(dice, world)
                                           : any_player_command(dice, world));
        refusal([&] { command(world, commands[0]); });
      }
      const std::vector<VehicleState> before = world.vehicles();
      world.step();
      twin.step(commands);
      ASSERT_NO_FATAL_FAILURE(steward.inspect(world, before));
    }
    expect_poses_to_match_states(world);
    EXPECT_EQ(world.hash(), twin.hash()) << "seed " << seed;
    ticks += steward.ticks;
    overlap_ticks += steward.overlap_ticks;
    collisions += world.statistics().collisions;
  }
  EXPECT_GT(collisions, 5 * count);
  EXPECT_LT(overlap_ticks, ticks / 1000);
}

TEST(RandomPlayers, BreakNothing) {
  play_seeds(0, 60);
}

TEST(SlowRandomPlayers, BreakNothing) {
  play_seeds(60, 600);
}

}  // namespace
}  // namespace everroad::testing
