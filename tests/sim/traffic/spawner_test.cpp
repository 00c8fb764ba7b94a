#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <map>

#include "sim/world/queries.hpp"
#include "tests/sim/support/helpers.hpp"
#include "tests/sim/support/referee.hpp"

namespace everroad::testing {
namespace {

/// Traffic per lane-kilometre in each direction of the player's window, averaged until it has
/// driven to `km`.
std::map<Direction, double> mean_densities(World& world, double km) {
  std::map<Direction, double> vehicles;
  std::map<Direction, double> lane_km;
  while (world.vehicle(kPlayer).position.z < km * 1000) {
    run_for(world, 20);
    std::vector<VehicleState> seen;
    for (const SegmentSlot slot : path_segments(world.road())) {
      const Segment& segment = world.road().segment(slot);
      world.vehicles_on(segment, seen);
      for (const Lane& lane : world.road().lanes(segment)) {
        lane_km[lane.direction] += lane.length_m / 1000.0;
      }
    }
    for (const VehicleState& vehicle : seen) {
      if (vehicle.id == kPlayer) continue;
      vehicles[vehicle.lane_state.flags.oncoming ? Direction::kOncoming : Direction::kForward] += 1;
    }
  }
  for (auto& [direction, total] : lane_km) total = vehicles[direction] / total;
  return lane_km;
}

TEST(Spawner, HoldsTheDensityEachWayAfterAThousandKilometres) {
  struct Case {
    int forward;
    int oncoming;
    double density;
    std::uint64_t seeds;
  };
  for (const Case& road : {Case{1, 1, 5, 5},
                           {1, 0, 5, 3},
                           {1, 1, 2, 3},
                           {1, 1, 40, 1},
                           {3, 0, 12, 1},
                           {2, 2, 25, 1}}) {
    for (std::uint64_t seed = 0; seed < road.seeds; ++seed) {
      World world({.seed = seed,
                   .tick_rate_hz = 5,
                   .lanes = {.forward = road.forward, .oncoming = road.oncoming},
                   .traffic = {.density_per_lane_km = road.density}});
      mean_densities(world, 1000);
      // The fewer the vehicles, the longer it takes for chance to even out.
      const double end_km = 1000 + 10'000 / (road.density * road.forward);
      for (const auto& [direction, density] : mean_densities(world, end_km)) {
        EXPECT_NEAR(density, road.density, 0.1 * road.density)
            << road.forward << "+" << road.oncoming << ", seed " << seed;
      }
      EXPECT_EQ(world.statistics().collisions, 0U);
    }
  }
}

TEST(Spawner, DriversChangeTheirMindsUnlessTheyWereGivenASpeed) {
  World world(
      {.tick_rate_hz = 5, .lanes = {.oncoming = 0}, .highway = HighwaySettings{.pool_size = 300}});
  const std::vector<VehicleState> before = world.vehicles();
  const VehicleId ordered = before.at(20).id;
  const VehicleState free = before.at(21);
  command(world, SetSpeed{ordered, 28});
  run_for(world, 320);
  EXPECT_EQ(world.vehicle(ordered).desired_speed_mps, 28);
  EXPECT_EQ(world.vehicle(kPlayer).desired_speed_mps, 30);
  EXPECT_NE(world.vehicle(free.id).desired_speed_mps, free.desired_speed_mps);
}

TEST(Spawner, FollowsAChangeOfDensity) {
  World world({.tick_rate_hz = 5, .lanes = {.forward = 2, .oncoming = 2}});
  command(world, SetDensity{20});
  ASSERT_EQ(run_refereed(world, 400), "");
  for (const auto& [direction, density] : mean_densities(world, 60)) EXPECT_NEAR(density, 20, 2);
  command(world, SetDensity{0});
  command(world, SetSpeed{kPlayer, 5});
  run_for(world, 1200);
  EXPECT_EQ(world.statistics().vehicles, 1U);
}

/// Kolmogorov and Smirnov's test, at 1%.
void expect_exponential_above(std::vector<double> gaps_m, double least_m, double mean_m) {
  ASSERT_GT(gaps_m.size(), 1000U);
  std::ranges::sort(gaps_m);
  EXPECT_NEAR(gaps_m.front(), least_m, 1);
  const auto count = static_cast<double>(gaps_m.size());
  double furthest = 0;
  for (std::size_t i = 0; i < gaps_m.size(); ++i) {
    const double expected = 1 - std::exp(-(gaps_m[i] - least_m) / (mean_m - least_m));
    furthest = std::max(furthest, std::abs(expected - static_cast<double>(i) / count));
  }
  EXPECT_LT(furthest, 1.63 / std::sqrt(count));
}

TEST(Spawner, GapsAreExponentialAboveASafeMinimum) {
  Scenario scenario = empty_highway(1, 0);
  scenario.highway->pool_size = 1000;
  scenario.traffic = {.density_per_lane_km = 6, .truck_share = 0, .speed_spread = 0};
  const World world(scenario);
  std::vector<double> gaps_m;
  for (const VehicleState& vehicle : world.vehicles()) {
    if (const auto ahead = vehicle_ahead(world, vehicle.id)) gaps_m.push_back(ahead->gap_m);
  }
  // IDM's equilibrium speed at this density is 29.44 m/s.
  expect_exponential_above(gaps_m, 2 + 1.4 * 29.44, 1000 / 6.0 - 4.5);
}

TEST(Spawner, MixesTrucksAndSpeedsAsAsked) {
  Scenario scenario = empty_highway(2, 2);
  scenario.highway->pool_size = 500;
  scenario.traffic = {.density_per_lane_km = 25, .truck_share = 0.3, .speed_spread = 0.1};
  double trucks = 0;
  double cars = 0;
  double squares = 0;
  std::array<double, 4> trucks_in_lane{};
  for (const VehicleState& vehicle : World(scenario).vehicles()) {
    (vehicle.kind == VehicleKind::kTruck ? trucks : cars) += 1;
    if (vehicle.kind == VehicleKind::kTruck) trucks_in_lane.at(*vehicle.lane_state.lane) += 1;
    if (vehicle.kind == VehicleKind::kCar) {
      squares += std::pow(vehicle.desired_speed_mps / 30 - 1, 2);
    }
  }
  EXPECT_NEAR(trucks / (trucks + cars), 0.3, 0.015);
  EXPECT_NEAR(std::sqrt(squares / cars), 0.1, 0.003);
  EXPECT_GT(trucks_in_lane[0], 3 * trucks_in_lane[1]);
  EXPECT_GT(trucks_in_lane[3], 3 * trucks_in_lane[2]);
}

TEST(Spawner, ForcesNoHardBraking) {
  for (const double density : {3.0, 15.0, 40.0, 100.0}) {
    World world(
        {.tick_rate_hz = 10,
         .traffic = {.density_per_lane_km = density, .truck_share = 0.3, .speed_spread = 0.2},
         .players = {{.autopilot = false, .cruise_speed_mps = 25}}});
    float hardest_mps2 = 0;
    for (int tick = 0; tick < 10'000; ++tick) {
      world.step();
      for (const VehicleState& vehicle : world.vehicles()) {
        hardest_mps2 = std::min(hardest_mps2, vehicle.acceleration_mps2);
      }
    }
    EXPECT_GT(world.traffic().last_id, world.statistics().vehicles + 100);
    EXPECT_GT(hardest_mps2, -3) << density;
  }
}

}  // namespace
}  // namespace everroad::testing
