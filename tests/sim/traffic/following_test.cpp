#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include <glm/geometric.hpp>

#include "tests/sim/support/helpers.hpp"
#include "tests/sim/support/referee.hpp"

namespace everroad::testing {
namespace {

Scenario single_file(int count, double length_m, double desired_mps, DriverSettings driver) {
  driver.length_m = 5;
  return {.tick_rate_hz = 10,
          .lanes = {.oncoming = 0, .speed_limit_mps = desired_mps},
          .ring = RingSettings{.length_m = length_m},
          .traffic = {.count = count, .truck_share = 0, .speed_spread = 0, .driver = driver}};
}

// The roots of IDM's equilibrium equation, which SUMO 1.15 also gives to five decimals.
TEST(Following, SettlesAtTheEquilibriumSpeeds) {
  const std::vector<std::pair<double, double>> table{{10, 30.9226}, {20, 24.1786}, {25, 20.3267},
                                                     {30, 16.9181}, {40, 11.8916}, {60, 6.4390},
                                                     {100, 2.0000}};
  for (const auto& [per_km, speed_mps] : table) {
    World world(single_file(100, 100 / per_km * 1000, 120 / 3.6, {.time_headway_s = 1.5}));
    ASSERT_EQ(world.statistics().mean_speed_mps, 0);
    run_for(world, 600);
    EXPECT_NEAR(world.statistics().mean_speed_mps, speed_mps, speed_mps * 0.001) << per_km;
  }
}

// Sugiyama et al., 2008: 22 cars on 230 m stop by themselves, in a wave that runs back at 20 km/h.
TEST(Following, MakesTheSugiyamaJam) {
  constexpr double kRingM = 230;
  World world(single_file(22, kRingM, 15,
                          {.time_headway_s = 1, .acceleration_mps2 = 1, .braking_mps2 = 1.5}));
  const auto slowest = [&] {
    return std::ranges::min(world.vehicles(), {}, &VehicleState::speed_mps);
  };
  run_for(world, 20);
  ASSERT_GT(slowest().speed_mps, 2.5);
  ASSERT_EQ(run_refereed(world, 600), "");

  // The jam is where the mean position of the cars is, seen from the ring's centre.
  const auto jam_angle = [&] {
    glm::dvec3 sum{};
    for (const VehicleState& vehicle : world.vehicles()) sum += vehicle.position;
    return std::atan2(sum.z, -sum.x);
  };
  double turned = 0;
  float least_mps = 15;
  for (int second = 0; second < 200; ++second) {
    const double before = jam_angle();
    run_for(world, 1);
    turned += std::remainder(jam_angle() - before, 2 * std::numbers::pi);
    least_mps = std::min(least_mps, slowest().speed_mps);
  }
  EXPECT_EQ(least_mps, 0);
  const double backward_kmh = -turned / (2 * std::numbers::pi) * kRingM / 200 * 3.6;
  EXPECT_GT(backward_kmh, 12);
  EXPECT_LT(backward_kmh, 22);
}

TEST(Following, TakesTheStepThatThePublishedModelDoes) {
  Scenario scenario = empty_highway(1, 0);
  scenario.vehicles = {{.at_m = 300, .speed_mps = 20, .desired_speed_mps = 30},
                       {.at_m = 354.5, .speed_mps = 15}};
  World world(scenario);
  world.step();
  const double wanted_m = 2 + 20 * 1.4 + 20 * 5 / (2 * std::sqrt(1.4 * 2));
  const double acceleration = 1.4 * (1 - std::pow(20.0 / 30, 4) - std::pow(wanted_m / 50, 2));
  EXPECT_NEAR(world.vehicle(2).acceleration_mps2, acceleration, 1e-5);
  EXPECT_NEAR(world.vehicle(2).position.z, 300 + 20 * 0.05 + acceleration * 0.05 * 0.05 / 2, 2e-5);
}

TEST(Following, StopsAtTheMinimumGapBehindAnObstacleAtAnyTickRate) {
  for (const double rate_hz : {5.0, 60.0, 1000.0}) {
    Scenario scenario = empty_highway(1, 0);
    scenario.tick_rate_hz = rate_hz;
    scenario.obstacles = {{.at_m = 500}};
    World world(scenario);
    ASSERT_EQ(run_refereed(world, 60), "");
    EXPECT_NEAR(world.vehicle(kPlayer).position.z, 500 - 0.5 - 2 - 2.25, 0.25) << rate_hz;
    EXPECT_LT(world.vehicle(kPlayer).speed_mps, 0.01);
  }
}

TEST(Following, SlowsForBendsBeforeItReachesThem) {
  World world({.tick_rate_hz = 10,
               .highway = HighwaySettings{.min_curve_deg = 30, .max_curve_deg = 40},
               .traffic = {.density_per_lane_km = 0},
               .players = {{.cruise_speed_mps = 40}}});
  double most_sideways_mps2 = 0;
  std::vector<float> speeds;
  for (int tick = 0; tick < 6000; ++tick) {
    const float before = world.vehicle(kPlayer).heading;
    world.step();
    const VehicleState car = world.vehicle(kPlayer);
    most_sideways_mps2 =
        std::max(most_sideways_mps2, std::abs(car.heading - before) * 10.0 * car.speed_mps);
    speeds.push_back(car.speed_mps);
    ASSERT_GE(car.acceleration_mps2, -2.001);
  }
  EXPECT_NEAR(most_sideways_mps2, 3, 0.15);
  EXPECT_LT(std::ranges::min(speeds), 25);
  EXPECT_GT(std::ranges::max(std::span(speeds).subspan(1000)), 39);
}

TEST(Ring, StartsEvenlySpacedWithANudgeFromTheSeed) {
  Scenario scenario = single_file(40, 2000, 30, {});
  const auto cars = World(scenario).vehicles();
  ASSERT_EQ(cars.size(), 40U);
  double most_off_m = 0;
  for (std::size_t i = 0; i < cars.size(); ++i) {
    const double apart_m = glm::distance(cars[i].position, cars[(i + 1) % cars.size()].position);
    most_off_m = std::max(most_off_m, std::abs(apart_m - 50));
  }
  EXPECT_GT(most_off_m, 0.5);
  EXPECT_LT(most_off_m, 2.1);
  scenario.seed = 1;
  EXPECT_NE(World(scenario).vehicles()[0].position, cars[0].position);
}

TEST(Ring, TakesExactlyAsManyAsFit) {
  World full(single_file(142, 1000, 30, {}));
  EXPECT_EQ(run_refereed(full, 10), "");
  EXPECT_EQ(refusal([] { const World over(single_file(143, 1000, 30, {})); }),
            "traffic.count = 143: 143 vehicles and their minimum gaps cannot fit; the road holds "
            "about 142, less the room that players and staged vehicles take");
}

}  // namespace
}  // namespace everroad::testing
