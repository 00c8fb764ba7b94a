#include <gtest/gtest.h>

#include <set>

#include "tests/sim/support/helpers.hpp"
#include "tests/sim/support/referee.hpp"

namespace everroad::testing {
namespace {

constexpr VehicleId kTruck = 2;

Scenario behind_a_truck() {
  Scenario scenario = empty_highway();
  scenario.players = {{.cruise_speed_mps = 33}};
  scenario.vehicles = {{.at_m = 60, .truck = true, .speed_mps = 20}};
  return scenario;
}

std::vector<OvertakeStage> stages_within(World& world, double seconds) {
  std::vector<OvertakeStage> stages;
  EXPECT_EQ(run_refereed(world, seconds,
                         [&] {
                           for (const Overtake& overtake : events_of<Overtake>(world)) {
                             stages.push_back(overtake.stage);
                           }
                         }),
            "");
  return stages;
}

double lead_m(const World& world, VehicleId other = kTruck) {
  return world.vehicle(kPlayer).position.z - world.vehicle(other).position.z;
}

const std::vector kOneOvertake{OvertakeStage::kStarted, OvertakeStage::kCompleted};

// Counted from positions and lanes alone, not from the autopilot's own events.
TEST(Autopilot, CompletesTwentyOvertakesAnHourWithNoCrash) {
  World world(scene("overtaker"));
  int overtakes = 0;
  std::set<VehicleId> ahead_before;
  bool was_out = false;
  const auto own_lane_ahead = [&] {
    std::set<VehicleId> ids;
    for (const VehicleState& other : world.vehicles()) {
      const double ahead_m = -lead_m(world, other.id);
      if (other.lane_state.lane == 0 && ahead_m > 0 && ahead_m < 300) ids.insert(other.id);
    }
    return ids;
  };
  const auto count = [&] {
    const bool out = world.vehicle(kPlayer).lane_state.lane == 1;
    if (out && !was_out) ahead_before = own_lane_ahead();
    if (was_out && !out && !std::ranges::includes(own_lane_ahead(), ahead_before)) ++overtakes;
    was_out = out;
  };
  ASSERT_EQ(run_refereed(world, 3600, count), "");
  EXPECT_GE(overtakes, 20);
}

TEST(Autopilot, OvertakesAsOftenWithOtherSeedsAndTickRates) {
  Scenario scenario = scene("overtaker");
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    scenario.seed = seed;
    scenario.tick_rate_hz = seed % 2 == 0 ? 5 : 20;
    scenario.left_hand_traffic = seed % 3 == 0;
    World world(scenario);
    const auto overtakes = collect<Overtake>(world, 3600);
    EXPECT_GE(std::ranges::count(overtakes, OvertakeStage::kCompleted, &Overtake::stage), 20)
        << seed;
    EXPECT_EQ(world.statistics().collisions, 0U);
  }
}

TEST(Autopilot, PassesThroughTheOncomingLane) {
  World world(behind_a_truck());
  EXPECT_EQ(stages_within(world, 3), std::vector{OvertakeStage::kStarted});
  const VehicleState car = world.vehicle(kPlayer);
  EXPECT_EQ(car.position.x, 1.75);
  EXPECT_EQ(car.heading, 0);
  EXPECT_TRUE(car.lane_state.flags.oncoming && car.lane_state.flags.wrong_way &&
              car.lane_state.flags.overtaking);

  EXPECT_EQ(stages_within(world, 12), std::vector{OvertakeStage::kCompleted});
  EXPECT_GT(lead_m(world), 20);
  EXPECT_EQ(world.vehicle(kPlayer).position.x, -1.75);
}

TEST(Autopilot, WaitsForOncomingTraffic) {
  Scenario scenario = behind_a_truck();
  scenario.vehicles.push_back({.at_m = 500, .lane = 1, .speed_mps = 25});
  World world(scenario);
  EXPECT_TRUE(stages_within(world, 10).empty());
  EXPECT_EQ(stages_within(world, 20), kOneOvertake);
}

TEST(Autopilot, UsesAFreeLaneRatherThanTheOncomingOne) {
  Scenario scenario = behind_a_truck();
  scenario.lanes.forward = 2;
  World world(scenario);
  EXPECT_TRUE(stages_within(world, 25).empty());
  EXPECT_GT(lead_m(world), 20);
  EXPECT_EQ(world.vehicle(kPlayer).lane_state.lane, 0);
}

TEST(Autopilot, CrossesNoMedian) {
  Scenario scenario = behind_a_truck();
  scenario.lanes.median_m = 1;
  World world(scenario);
  EXPECT_TRUE(stages_within(world, 60).empty());
  EXPECT_LT(lead_m(world), 0);
}

TEST(Autopilot, GoesRoundAnObstacleFromAStandstill) {
  Scenario scenario = empty_highway();
  scenario.obstacles = {{.at_m = 8}};
  World world(scenario);
  EXPECT_EQ(stages_within(world, 10), kOneOvertake);
}

TEST(Autopilot, AbortsSafelyWheneverACarAppearsAhead) {
  int aborted = 0;
  for (int tenths = 3; tenths < 90; tenths += 2) {
    for (const double distance_m : {160.0, 250.0, 400.0}) {
      World world(behind_a_truck());
      run_for(world, tenths / 10.0);
      const double at_m = world.vehicle(kPlayer).position.z + distance_m;
      command(world, PlaceVehicle{.at_m = at_m, .lane = 1, .speed_mps = 25});
      const auto stages = stages_within(world, 12);
      aborted += static_cast<int>(std::ranges::count(stages, OvertakeStage::kAborted));
      // They have got past each other, and nobody is left standing.
      for (const VehicleState& vehicle : world.vehicles()) {
        ASSERT_GT(vehicle.speed_mps, 5) << tenths << " " << distance_m;
        ASSERT_TRUE(vehicle.id != 3 || lead_m(world, 3) > 0) << tenths << " " << distance_m;
      }
    }
  }
  EXPECT_GT(aborted, 20);
}

TEST(Autopilot, AbortsWhenTheOtherSpeedsUp) {
  World world(behind_a_truck());
  run_for(world, 3);
  command(world, SetSpeed{.vehicle = kTruck, .speed_mps = 35, .at_once = true});
  EXPECT_EQ(stages_within(world, 10), std::vector{OvertakeStage::kAborted});
  EXPECT_EQ(world.vehicle(kPlayer).lane_state.lane, 0);
}

TEST(Autopilot, LeavesAPlayerWithoutItStandingUntilItIsGivenASpeed) {
  Scenario scenario = behind_a_truck();
  scenario.players = {{.autopilot = false}};
  World world(scenario);
  run_for(world, 2);
  EXPECT_TRUE(world.vehicle(kPlayer).lane_state.flags.parked);
  command(world, SetSpeed{kPlayer, 33});
  EXPECT_TRUE(stages_within(world, 120).empty());
  EXPECT_NEAR(world.vehicle(kPlayer).speed_mps, 20, 0.1);
}

TEST(Autopilot, WaitsForAnOncomingCarThatIsAboutToPullAway) {
  Scenario scenario = empty_highway();
  scenario.players = {{.start_m = 185}};
  scenario.vehicles = {{.at_m = 200, .truck = true, .speed_mps = 0},
                       {.at_m = 214, .truck = true, .speed_mps = 0},
                       {.at_m = 320, .lane = 1, .speed_mps = 0, .desired_speed_mps = 30}};
  World world(scenario);
  EXPECT_EQ(stages_within(world, 40), kOneOvertake);
  EXPECT_GT(world.vehicle(kPlayer).position.z, 300);
}

TEST(Autopilot, ReportsAnAbortWhenACommandEndsTheOvertake) {
  for (const Command& end :
       {Command{MoveVehicle{.vehicle = kPlayer, .at_m = 400}}, Command{RemoveVehicle{kTruck}}}) {
    World world(behind_a_truck());
    run_for(world, 2);
    command(world, end);
    EXPECT_EQ(stages_within(world, 5), std::vector{OvertakeStage::kAborted});
    EXPECT_EQ(world.vehicle(kPlayer).lane_state.lane, 0);
  }
}

}  // namespace
}  // namespace everroad::testing
