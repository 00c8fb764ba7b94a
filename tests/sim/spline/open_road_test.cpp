#include <cmath>

#include <gtest/gtest.h>
#include <glm/geometric.hpp>

#include "sim/world/queries.hpp"
#include "tests/sim/support/drawn_roads.hpp"
#include "tests/sim/support/helpers.hpp"
#include "tests/sim/support/referee.hpp"

namespace everroad::testing {
namespace {

Scenario country_road() {
  Scenario scenario = drawn({{0, 0, 0}, {80, 5, 500}, {-40, 0, 1000}, {0, 10, 1500}});
  scenario.tick_rate_hz = 10;
  return scenario;
}

TEST(OpenRoads, HoldTheirDensityAsTrafficEntersAndLeavesAtTheEnds) {
  for (const double density : {2.0, 10.0, 25.0}) {
    Scenario scenario = country_road();
    scenario.traffic.density_per_lane_km = density;
    World world(scenario);
    EXPECT_EQ(run_refereed(world, 120), "");
    run_for(world, 7200);
    const double mean =
        static_cast<double>(world.traffic().updates) / static_cast<double>(world.tick());
    EXPECT_NEAR(mean / (2 * world.road().length_m() / 1000), density, 0.1 * density);
    EXPECT_EQ(world.statistics().collisions, 0U);
  }
}

TEST(OpenRoads, KeepACountByLettingOneInForEachThatLeaves) {
  Scenario scenario = country_road();
  scenario.traffic = {.count = 20};
  World world(scenario);
  EXPECT_EQ(world.statistics().vehicles, 20U);
  EXPECT_EQ(run_refereed(world, 600, [&] { EXPECT_LE(world.statistics().vehicles, 20U); }), "");
  EXPECT_GT(world.traffic().last_id, 150U);
  EXPECT_GT(static_cast<double>(world.traffic().updates) / static_cast<double>(world.tick()), 19.8);
}

TEST(OpenRoads, BeginAndCeaseToLetTrafficInAsTheLoopIsOpenedAndClosed) {
  World world(scene("circuit"));
  command(world, edit(SetRoad{.closed_loop = false}));
  EXPECT_EQ(world.statistics().vehicles, 30U);
  EXPECT_EQ(run_refereed(world, 120), "");
  EXPECT_GT(world.traffic().last_id, 50U);
  command(world, edit(SetRoad{.closed_loop = true}));
  const VehicleId last_id = world.traffic().last_id;
  EXPECT_EQ(run_refereed(world, 120), "");
  EXPECT_EQ(world.traffic().last_id, last_id);
}

TEST(OpenRoads, SendAPlayerWhoDrivesOutBackToTheStart) {
  Scenario scenario = polyline({{0, 0}, {0, 300}});
  scenario.players = {{.start_m = 300}, {.start_m = 150, .lane = 1}};
  World piloted(scenario);
  EXPECT_GE(collect<Respawned>(piloted, 60).size(), 8U);
  EXPECT_EQ(piloted.vehicle(2).lane_state.lane, 1);

  World steered = free_car(polyline({{0, 0}, {0, 300}}), 30);
  EXPECT_EQ(collect<Respawned>(steered, 9).size(), 1U);
  EXPECT_LT(steered.vehicle(kPlayer).position.z, 80);
  EXPECT_GT(steered.vehicle(kPlayer).speed_mps, 20);
}

TEST(OpenRoads, StopAPlayerWhoBacksOut) {
  World world = free_car(polyline({{0, 0}, {0, 300}}), 0);
  command(world, Drive{.player = kPlayer, .throttle = 1, .reverse = true});
  EXPECT_FALSE(collect<Collision>(world, 40).empty());
  EXPECT_NEAR(world.vehicle(kPlayer).position.z, 0, 0.1);
  EXPECT_LT(world.vehicle(kPlayer).speed_mps, 0.5);
}

TEST(OpenRoads, HaveTheirStartLineAheadOfTheGrid) {
  Scenario scenario = country_road();
  scenario.players = {{}, {}};
  scenario.race = RaceSettings{.countdown_s = 1, .distance_m = 4000};
  World world(scenario);
  EXPECT_GT(world.start_line_m(), 8 * 4.5);
  EXPECT_EQ(collect<RacerFinished>(world, 240).size(), 2U);
}

TEST(Verges, LetACarCutTheInsideOfACorner) {
  Scenario scenario = polyline({{0, 0}, {0, 200}, {200, 200}});
  scenario.spline->points[1].y = 20;
  scenario.spline->points[2].y = 40;
  World world = free_car(scenario, 10);
  VehicleState was = world.vehicle(kPlayer);
  // Ten metres inside the first leg, and so straight across the second.
  while (was.position.z < 200) {
    steer_to(world, kPlayer, 10, 10);
    world.step();
    const VehicleState is = world.vehicle(kPlayer);
    ASSERT_LT(glm::distance(is.position, was.position), 0.65);
    ASSERT_LT(world.time_s(), 20);
    was = is;
  }
  EXPECT_NEAR(was.position.x, 10, 0.5);
  EXPECT_TRUE(segment_holding(world, kPlayer).on_road);
  EXPECT_EQ(world.statistics().collisions, 0U);
}

}  // namespace
}  // namespace everroad::testing
