#include <cmath>
#include <numbers>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <glm/geometric.hpp>

#include "sim/math/hash.hpp"
#include "tests/sim/support/drawn_roads.hpp"
#include "tests/sim/support/helpers.hpp"
#include "tests/sim/support/referee.hpp"

namespace everroad::testing {
namespace {

EdgeData high_street() {
  return {.elevation_m = EndElevations{2, 9},
          .build_order = {4, 11},
          .attachments = {{"bakery", "driveway", 0.1, 6}, {"market", "stop", 0.75, -4}},
          .end_values = {{"service coverage", 0.25, 1}},
          .left = {.barrier = true},
          .right = {.pavement = true, .parking_strip = true}};
}

Scenario street(int oncoming, std::optional<bool> flips = {}) {
  Scenario scenario = drawn({{0, 0, 0}, {50, 4, 200}, {250, 8, 300}});
  scenario.lanes = {.forward = 2, .oncoming = oncoming};
  scenario.spline->edge = high_street();
  scenario.spline->flips_with_handedness = flips;
  return scenario;
}

std::uint64_t hash_of(const EdgeData& data) {
  Hasher hasher;
  hasher.add(data);
  return hasher.finish();
}

TEST(Handedness, TurnsRoundAOneWayLoopAndNoOtherRoadUnlessTold) {
  const auto flips = [](const Scenario& scenario) {
    return World(scenario).edge().flips_with_handedness;
  };
  Scenario loop = scene("circuit");
  EXPECT_FALSE(flips(loop));
  loop.lanes.oncoming = 0;
  EXPECT_TRUE(flips(loop));
  EXPECT_TRUE(flips(scenes::ring(30)));
  EXPECT_FALSE(flips({.ring = RingSettings{}}));
  EXPECT_FALSE(flips(street(0)));
  EXPECT_TRUE(flips(street(0, true)));
  EXPECT_FALSE(flips(empty_highway(3, 0)));
}

TEST(Handedness, ReversesAllThatAnEdgeCarriesIfItTurnsRound) {
  World world(street(0, true));
  const Edge was = world.edge();
  command(world, FlipHandedness{});
  const Edge is = world.edge();
  EXPECT_TRUE(events_of<HandednessFlipped>(world).at(0).turned_round);
  EXPECT_LT(glm::distance(is.start, {250, 8, 300}), 1e-3);
  EXPECT_LT(glm::length(is.end), 1e-3);
  EdgeData wanted = high_street();
  wanted.elevation_m = {9, 2};
  wanted.build_order = {11, 4};
  wanted.attachments = {{"bakery", "driveway", 0.9, -6}, {"market", "stop", 0.25, 4}};
  wanted.end_values = {{"service coverage", 1, 0.25}};
  EXPECT_EQ(hash_of(is.data), hash_of(wanted));
  for (std::size_t i = 0; i < 2; ++i) {
    EXPECT_LT(glm::distance(is.attachment_positions[i], was.attachment_positions[i]), 1e-3);
  }
}

TEST(Handedness, MirrorsTheUpgradesOfAnyOtherEdge) {
  World world(street(2));
  command(world, FlipHandedness{});
  EdgeData wanted = high_street();
  std::swap(wanted.left, wanted.right);
  EXPECT_EQ(hash_of(world.edge().data), hash_of(wanted));
  EXPECT_EQ(world.edge().start, glm::dvec3(0));
}

TEST(Handedness, TwoFlipsRestoreTheRoadBitForBitAndOneIsTheSameAsAtCreation) {
  ASSERT_NE(1 - (1 - 0.1), 0.1);
  for (Scenario scenario :
       {street(0, true), street(2), scene("circuit"), scenes::ring(100), scene("room-200")}) {
    World world(scenario);
    const std::uint64_t geometry = geometry_hash(world.road());
    const std::uint64_t data = hash_of(world.edge().data);
    command(world, FlipHandedness{});
    scenario.left_hand_traffic = true;
    const World created(scenario);
    EXPECT_NE(geometry_hash(world.road()), geometry);
    EXPECT_EQ(geometry_hash(world.road()), geometry_hash(created.road()));
    EXPECT_EQ(hash_of(world.edge().data), hash_of(created.edge().data));

    command(world, FlipHandedness{.left_hand_traffic = true});
    EXPECT_TRUE(world.events().empty());
    command(world, FlipHandedness{});
    EXPECT_EQ(geometry_hash(world.road()), geometry);
    EXPECT_EQ(hash_of(world.edge().data), data);
  }
}

TEST(Handedness, AFlippedRunOnAStraightHighwayIsTheMirrorImage) {
  for (const int forward : {1, 3}) {
    Scenario scenario = empty_highway(forward, 1);
    scenario.traffic.density_per_lane_km = forward == 1 ? 2 : 15;
    scenario.players = {{.cruise_speed_mps = 40}};
    World right(scenario);
    run_for(right, 60);
    World left = right;
    command(left, FlipHandedness{});
    run_for(left, 300);
    run_for(right, 300);
    EXPECT_GT(right.statistics().lane_changes, 0U);
    ASSERT_EQ(left.vehicles().size(), right.vehicles().size());
    for (const VehicleState& one : right.vehicles()) {
      EXPECT_EQ(left.vehicle(one.id).position, one.position * glm::dvec3(-1, 1, 1));
      EXPECT_EQ(left.vehicle(one.id).speed_mps, one.speed_mps);
    }
  }
}

TEST(Handedness, VehiclesKeepTheirFractionAlongTheLane) {
  World circuit(scene("circuit"));
  run_for(circuit, 30);
  const std::vector<VehicleState> before = circuit.vehicles();
  command(circuit, FlipHandedness{});
  for (const VehicleState& was : before) {
    const VehicleState is = circuit.vehicle(was.id);
    EXPECT_EQ(is.segment, was.segment);
    EXPECT_EQ(is.lane_state.lane, was.lane_state.lane);
    EXPECT_NEAR(is.lane_state.along_m / is.lane_state.lane_length_m,
                was.lane_state.along_m / was.lane_state.lane_length_m, 1e-6);
    const glm::dvec3 left(std::cos(was.heading), 0, -std::sin(was.heading));
    EXPECT_NEAR(glm::dot(is.position - was.position, left), 3.5, 0.05);
    EXPECT_NEAR(is.lane_state.distance_on_lane_m, was.lane_state.distance_on_lane_m, 1e-3);
  }

  // A ring that is turned round is its own mirror image, and so is its traffic.
  World ring(scenes::ring(100));
  run_for(ring, 30);
  const std::vector<VehicleState> round_before = ring.vehicles();
  command(ring, FlipHandedness{});
  for (const VehicleState& was : round_before) {
    EXPECT_LT(glm::distance(ring.vehicle(was.id).position, was.position * glm::dvec3(1, 1, -1)),
              1e-3);
  }
  EXPECT_EQ(run_refereed(ring, 30), "");
}

TEST(Handedness, MirrorsASteeredCar) {
  World world = free_car(empty_highway(), 20);
  command(world, Drive{.player = kPlayer, .steering = -0.3});
  run_for(world, 1);
  const VehicleState was = world.vehicle(kPlayer);
  command(world, FlipHandedness{});
  const VehicleState is = world.vehicle(kPlayer);
  EXPECT_LT(glm::distance(is.position, was.position * glm::dvec3(-1, 1, 1)), 1e-3);
  EXPECT_NEAR(is.heading, -was.heading, 1e-6);
  EXPECT_EQ(is.yaw_rate, -was.yaw_rate);
}

TEST(Handedness, PartsVehiclesInALaneThatGetsShorterOrRefusesIfTheyCannotFit) {
  // Lane 0 is 211 m long on the outside of this ring, and 189 m on the inside.
  const auto queue_of = [](int cars) {
    Scenario scenario{.ring = RingSettings{.length_m = 200},
                      .traffic = {.count = 0, .truck_share = 0}};
    for (int car = 0; car < cars; ++car)
      scenario.vehicles.push_back({.at_m = 4.8 * car, .speed_mps = 0});
    return World(scenario);
  };
  World world = queue_of(36);
  command(world, FlipHandedness{});
  EXPECT_EQ(find_overlap({world.vehicle(1), world.vehicle(36)}), "");
  for (VehicleId id = 1; id < 36; ++id) {
    const double radius_m = 100 / std::numbers::pi - 1.75;
    EXPECT_NEAR(glm::length(world.vehicle(id).position), radius_m, 1e-3);
    const glm::dvec3 across =
        glm::cross(world.vehicle(id).position, world.vehicle(id + 1).position);
    EXPECT_NEAR(radius_m * std::asin(across.y / (radius_m * radius_m)), 5, 0.02);
  }

  World full = queue_of(40);
  const std::uint64_t hash = full.hash();
  EXPECT_THAT(
      refusal([&] { command(full, FlipHandedness{}); }),
      ::testing::StartsWith("flip_handedness: lane 0 would be 189 m long, and the 40 vehicles"));
  EXPECT_EQ(full.hash(), hash);
}

}  // namespace
}  // namespace everroad::testing
