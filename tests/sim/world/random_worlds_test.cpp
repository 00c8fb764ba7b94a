// A seed picks a scenario and the commands that disturb it, and so reproduces any failure.

#include <gtest/gtest.h>

#include <random>

#include "tests/sim/support/helpers.hpp"
#include "tests/sim/support/referee.hpp"

namespace everroad::testing {
namespace {

class Dice {
 public:
  explicit Dice(std::uint64_t seed) : bits_(seed) {}

  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(bits_() >> 11) * 0x1p-53;
  }
  int whole(int low, int high) { return low + static_cast<int>(bits_() % (high - low + 1)); }
  bool one_in(int n) { return whole(1, n) == 1; }
  double pick(std::initializer_list<double> values) {
    return values.begin()[whole(0, static_cast<int>(values.size()) - 1)];
  }
  /// Either end of the range as often as its inside.
  double edgy(double low, double high) {
    return pick({low, high, between(low, high), between(low, high)});
  }

 private:
  std::mt19937_64 bits_;
};

// Braced lists are evaluated in order, so these draws are the same with every compiler.
DriverSettings any_driver(Dice& dice) {
  return {.time_headway_s = dice.edgy(0.1, 3),
          .min_gap_m = dice.edgy(0.5, 6),
          .acceleration_mps2 = dice.edgy(0.1, 6),
          .braking_mps2 = dice.edgy(0.1, 9),
          .length_m = dice.edgy(2, 20),
          .cornering_mps2 = dice.edgy(0.5, 20),
          .politeness = dice.edgy(0, 1),
          .safe_braking_mps2 = dice.edgy(0.1, 9),
          .change_threshold_mps2 = dice.edgy(0, 0.5),
          .slow_side_bias_mps2 = dice.edgy(0, 1),
          .lane_change_s = dice.edgy(1, 10)};
}

HighwaySettings any_highway(Dice& dice) {
  HighwaySettings highway{.segment_length_m = dice.pick({20, 50, 137.3, 200, 200, 1000}),
                          .pool_size = dice.whole(3, 10),
                          .recycle_distance_m = dice.pick({0, 20, 50}),
                          .max_curve_deg = dice.edgy(0, 60),
                          .max_grade_percent = dice.edgy(0, 10),
                          .origin_shift_m = dice.pick({100, 1234.5, 2000}),
                          .straighten_within_m = dice.pick({0, 0, 30, 500}),
                          .traffic_margin_m = dice.pick({300, 400})};
  highway.min_curve_deg = dice.edgy(0, highway.max_curve_deg);
  if (dice.one_in(4)) highway.styles = {{"bridge", 0, 0}, {"canyon"}};
  return highway;
}

Scenario any_scenario(Dice& dice) {
  const bool country_road = dice.one_in(2);
  Scenario scenario{.seed = dice.whole(0, 1'000'000),
                    .tick_rate_hz = dice.pick({5, 5, 7.5, 10, 20, 60}),
                    .left_hand_traffic = dice.one_in(3),
                    .lanes = {.forward = country_road ? 1 : dice.whole(1, 8),
                              .oncoming = country_road ? dice.whole(1, 2) : dice.whole(0, 3),
                              .width_m = dice.pick({2.2, 2.75, 3.5, 3.5, 10}),
                              .speed_limit_mps = dice.pick({3, 15, 25, 30, 40, 100}),
                              .median_m = dice.one_in(5) ? 4.0 : 0.0},
                    .traffic = {.density_per_lane_km = dice.pick({1, 2.5, 2.5, 8, 25, 60, 110}),
                                .truck_share = dice.pick({0, 0.1, 0.5}),
                                .speed_spread = dice.pick({0, 0.1, 0.2, 0.5})}};
  if (dice.one_in(2)) scenario.traffic.driver = any_driver(dice);
  if (dice.one_in(4)) {
    scenario.ring = RingSettings{.length_m = dice.pick({100, 230, 1000, 4000})};
  } else {
    scenario.highway = any_highway(dice);
  }
  const double first_m = scenario.ring ? 0 : dice.pick({0, -3000, 1e10 - 5000});
  for (int players = dice.whole(0, 4); players > 0; --players) {
    scenario.players.push_back(
        {.cruise_speed_mps = dice.pick({10, 30, 36, 50, 100}),
         .start_m = first_m + dice.between(0, scenario.ring ? scenario.ring->length_m : 4000),
         .lane = dice.whole(0, scenario.lanes.count() - 1)});
  }
  return scenario;
}

/// Draws until a scenario is accepted, so that those at the edge of what is allowed are run too.
World any_world(Dice& dice) {
  for (;;) {
    try {
      return World(any_scenario(dice));
    } catch (const InvalidInput&) {
      continue;
    }
  }
}

/// A command that, if it is accepted, leaves everyone room to stay apart.
Command any_safe_command(Dice& dice, const World& world) {
  const std::vector<VehicleState> vehicles = world.vehicles();
  const VehicleId id =
      vehicles.empty() ? 1 : vehicles[dice.whole(0, static_cast<int>(vehicles.size()) - 1)].id;
  switch (dice.whole(0, 6)) {
    case 0: return RemoveVehicle{id};
    case 1: return SetDensity{dice.pick({0, 3, 20})};
    case 2:
    case 3: return SetSpeed{id, dice.pick({0, 5, 30, 60})};
    default: return ChangeLane{id, dice.whole(0, world.scenario().lanes.count() - 1)};
  }
}

void run_seeds(std::uint64_t first, std::uint64_t count) {
  constexpr std::uint64_t kUpdatesEach = 100'000;
  for (std::uint64_t seed = first; seed < first + count; ++seed) {
    Dice dice(seed);
    World world = any_world(dice);
    Referee referee(world);
    while (world.tick() < 5000 && world.traffic().updates < kUpdatesEach) {
      if (dice.one_in(200)) {
        const std::uint64_t hash = world.hash();
        const Command next = any_safe_command(dice, world);
        try {
          command(world, next);
          referee.reset(world);
        } catch (const InvalidInput&) {
          ASSERT_EQ(world.hash(), hash) << "seed " << seed;
        }
      }
      world.step();
      const std::string fault = referee.inspect(world);
      EXPECT_EQ(fault, "") << "seed " << seed;
      if (!fault.empty()) break;
    }
  }
}

TEST(RandomWorlds, KeepEveryInvariant) {
  run_seeds(0, 100);
}

TEST(SlowRandomWorlds, KeepEveryInvariant) {
  run_seeds(100, 2000);
}

/// A command that may leave someone no room to stop.
Command any_rash_command(Dice& dice, const World& world) {
  const std::vector<VehicleState> vehicles = world.vehicles();
  const VehicleState& near = dice.one_in(2)
                                 ? vehicles.front()
                                 : vehicles[dice.whole(0, static_cast<int>(vehicles.size()) - 1)];
  const double at_m = near.position.z + dice.between(-30, 30);
  const int lane = dice.whole(0, world.scenario().lanes.count() - 1);
  switch (dice.whole(0, 4)) {
    case 0: return PlaceObstacle{.at_m = at_m, .lane = lane};
    case 1: return PlaceVehicle{.at_m = at_m, .lane = lane, .speed_mps = dice.edgy(0, 60)};
    case 2: return SetSpeed{.vehicle = near.id, .speed_mps = dice.edgy(0, 60), .at_once = true};
    case 3: return MoveVehicle{.vehicle = near.id, .at_m = at_m, .lane = lane};
    default: return ChangeLane{near.id, lane};
  }
}

TEST(RandomCrashes, LeaveNoOverlapAndMoveNoObstacle) {
  std::uint64_t collisions = 0;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Dice dice(seed);
    World world({.seed = seed,
                 .tick_rate_hz = dice.pick({5, 20}),
                 .lanes = {.forward = dice.whole(1, 3)},
                 .highway = HighwaySettings{.max_curve_deg = 0},
                 .players = {{.cruise_speed_mps = 40}}});
    while (world.tick() < 1000) {
      if (dice.one_in(5)) refusal([&] { command(world, any_rash_command(dice, world)); });
      const std::vector<VehicleState> before = world.vehicles();
      world.step();
      const std::vector<VehicleState> after = world.vehicles();
      ASSERT_EQ(find_overlap(after), "") << "seed " << seed << ", tick " << world.tick();
      for (const VehicleState& thing : after) {
        if (thing.kind != VehicleKind::kObstacle) continue;
        ASSERT_EQ(thing.position, std::ranges::find(before, thing.id, &VehicleState::id)->position)
            << "seed " << seed;
      }
    }
    collisions += world.statistics().collisions;
  }
  EXPECT_GT(collisions, 500U);
}

TEST(Referee, SeesOverlapsAndJumps) {
  const VehicleState car{.length_m = 4, .width_m = 2};
  VehicleState other = car;
  other.position = {2.1, 0, 0};
  EXPECT_FALSE(boxes_overlap(car, other));
  other.heading = 0.2F;
  EXPECT_TRUE(boxes_overlap(car, other));

  World world(empty_highway());
  Referee referee(world);
  const Command lift = MoveVehicle{.vehicle = kPlayer, .at_m = 1};
  world.step({&lift, 1});
  EXPECT_NE(referee.inspect(world).find("moved"), std::string::npos);
}

}  // namespace
}  // namespace everroad::testing
