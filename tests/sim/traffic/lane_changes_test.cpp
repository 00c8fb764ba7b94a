#include <gtest/gtest.h>

#include <cmath>

#include "sim/world/queries.hpp"
#include "tests/sim/support/helpers.hpp"
#include "tests/sim/support/referee.hpp"

namespace everroad::testing {
namespace {

constexpr VehicleId kCar = 2;

/// The player stands out of the way, and holds the window still.
Scenario stage(std::vector<PlaceVehicle> vehicles) {
  Scenario scenario = empty_highway(2, 1);
  scenario.highway->pool_size = 30;
  scenario.players = {{.autopilot = false, .start_m = -100}};
  scenario.vehicles = std::move(vehicles);
  return scenario;
}

LaneState lane_state(const World& world, VehicleId id = kCar) {
  return world.vehicle(id).lane_state;
}

TEST(LaneChanges, ACarPassesATruckAndReturnsToTheSlowSide) {
  World world(
      stage({{.at_m = 100, .speed_mps = 30}, {.at_m = 400, .truck = true, .speed_mps = 20}}));
  std::vector<int> lanes{0};
  ASSERT_EQ(run_refereed(world, 80,
                         [&] {
                           if (*lane_state(world).lane != lanes.back()) {
                             lanes.push_back(*lane_state(world).lane);
                           }
                         }),
            "");
  EXPECT_EQ(lanes, (std::vector{0, 1, 0}));
  EXPECT_GT(world.vehicle(kCar).position.z, world.vehicle(3).position.z);
  EXPECT_EQ(world.statistics().lane_changes, 2U);
}

TEST(LaneChanges, EveryDriverConsidersOneWithinASecond) {
  for (const double rate_hz : {5.0, 7.5, 60.0}) {
    std::vector<PlaceVehicle> cars;
    cars.reserve(500);
    for (int i = 0; i < 500; ++i) cars.push_back({.at_m = 200.0 * i, .lane = 1, .speed_mps = 30});
    World world({.tick_rate_hz = rate_hz,
                 .lanes = {.forward = 2, .oncoming = 0},
                 .ring = RingSettings{.length_m = 100'000},
                 .traffic = {.count = 0},
                 .vehicles = cars});
    for (int tick = 1; tick <= rate_hz; ++tick) world.step();
    for (const VehicleState& car : world.vehicles()) {
      ASSERT_EQ(car.lane_state.change_lane, 0) << car.id;
    }
  }
}

TEST(LaneChanges, TakeTheirTimeAndShowInTheLaneState) {
  World world(stage({{.at_m = 190, .speed_mps = 20, .keep_lane = true}}));
  command(world, ChangeLane{kCar, 1});
  run_for(world, 1.5);
  LaneState state = lane_state(world);
  EXPECT_EQ(state.lane, 0);
  EXPECT_EQ(state.change_lane, 1);
  EXPECT_TRUE(state.flags.changing);
  EXPECT_NEAR(state.change_progress, 0.5, 1e-4);
  EXPECT_NEAR(state.sideways_m, 1.75, 1e-3);
  EXPECT_NEAR(state.along_m, 20, 1e-3);
  EXPECT_EQ(state.stretch_start_m, 0);
  EXPECT_EQ(state.stretch_end_m, 200);
  EXPECT_NEAR(state.time_on_lane_s, 1.5, 1e-9);
  EXPECT_NEAR(state.distance_on_lane_m, 30, 1e-3);
  EXPECT_NEAR(world.vehicle(kCar).heading, std::atan(1.75 / 20), 1e-3);

  run_for(world, 2.5);
  state = lane_state(world);
  EXPECT_EQ(state.lane, 1);
  EXPECT_EQ(state.change_lane, std::nullopt);
  EXPECT_EQ(state.sideways_m, 0);
  EXPECT_NEAR(state.stretch_start_m, 50, 1.01);
  EXPECT_NEAR(state.time_on_lane_s, 1, 0.051);
  EXPECT_NEAR(state.distance_on_lane_m, 20, 1.01);
}

TEST(LaneChanges, CountInBothLanes) {
  World world(stage({{.at_m = 300, .speed_mps = 20, .keep_lane = true},
                     {.at_m = 260, .lane = 0, .speed_mps = 20, .keep_lane = true},
                     {.at_m = 260, .lane = 1, .speed_mps = 20, .keep_lane = true}}));
  command(world, ChangeLane{kCar, 1});
  run_for(world, 2);
  for (const VehicleId follower : {3, 4}) {
    EXPECT_EQ(vehicle_ahead(world, follower)->vehicle.id, kCar);
    EXPECT_LT(world.vehicle(follower).speed_mps, 19.5);
  }
}

TEST(LaneChanges, AreGivenUpWhenTheGapCloses) {
  World world(stage({{.at_m = 300, .speed_mps = 20, .keep_lane = true}}));
  command(world, ChangeLane{kCar, 1});
  run_for(world, 0.3);
  command(world, PlaceObstacle{.at_m = 370, .lane = 1});
  bool gave_up = false;
  ASSERT_EQ(run_refereed(world, 5, [&] { gave_up |= lane_state(world).flags.giving_up; }), "");
  EXPECT_TRUE(gave_up);
  EXPECT_EQ(lane_state(world).lane, 0);
  EXPECT_FALSE(lane_state(world).flags.changing);
  EXPECT_EQ(world.statistics().lane_changes, 0U);
}

TEST(LaneChanges, CanBeGivenUpByCommandButNotForced) {
  World world(stage({{.at_m = 300, .speed_mps = 20, .keep_lane = true}}));
  command(world, ChangeLane{kCar, 1});
  run_for(world, 2);
  command(world, ChangeLane{kCar, 0});
  ASSERT_EQ(run_refereed(world, 2.1), "");
  EXPECT_EQ(world.vehicle(kCar).position.x, -3.5);

  command(world, PlaceVehicle{.at_m = world.vehicle(kCar).position.z + 2, .lane = 1});
  EXPECT_EQ(refusal([&] {
              command(world, ChangeLane{kCar, 1});
            }),
            "change_lane.lane = 1: there is no safe gap in that lane just now");
  EXPECT_EQ(refusal([&] {
              command(world, ChangeLane{3, 2});
            }),
            "change_lane.lane = 2: must be next to the vehicle's lane, 1, and run the same way");
}

TEST(LaneChanges, TrafficFlowsRoundAnObstacle) {
  Scenario scenario = stage({});
  scenario.highway->pool_size = 8;
  scenario.players = {{.autopilot = false, .lane = 2}};
  scenario.traffic.density_per_lane_km = 6;
  scenario.obstacles = {{.at_m = -700}};
  World world(scenario);
  ASSERT_EQ(run_refereed(world, 300), "");
  const auto stuck = std::ranges::count_if(world.vehicles(), [](const VehicleState& vehicle) {
    return vehicle.lane_state.lane == 0 && vehicle.speed_mps < 1 && vehicle.id > 2 &&
           vehicle.lane_state.time_on_lane_s > 200;
  });
  EXPECT_EQ(stuck, 0);
  EXPECT_GT(world.statistics().lane_changes, 50U);
}

}  // namespace
}  // namespace everroad::testing
