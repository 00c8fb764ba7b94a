#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include <glm/geometric.hpp>

#include "sim/road/waypoints.hpp"
#include "tests/sim/support/helpers.hpp"

namespace everroad::testing {
namespace {

std::span<const Lane> lanes_of(const World& world, SegmentId id = 0) {
  return world.road().lanes(world.road().segment(world.road().find(id)));
}

TEST(Lanes, DefaultToOneEachWayOnTheRight) {
  const World world({});
  const auto lanes = lanes_of(world);
  ASSERT_EQ(lanes.size(), 2U);
  EXPECT_EQ(lanes[0].offset_m, -1.75F);
  EXPECT_EQ(lanes[0].side, Side::kRight);
  EXPECT_EQ(lanes[0].direction, Direction::kForward);
  EXPECT_EQ(lanes[1].offset_m, 1.75F);
  EXPECT_EQ(lanes[1].side, Side::kLeft);
  EXPECT_EQ(lanes[1].direction, Direction::kOncoming);
  EXPECT_EQ(world.vehicle(kPlayer).position, glm::dvec3(-1.75, 0, 0));
}

TEST(Lanes, AreCentredWithTheirMedianAndMirroredForLeftHandTraffic) {
  Scenario scenario{.lanes = {.forward = 3, .oncoming = 1, .width_m = 3, .median_m = 2}};
  const World right(scenario);
  scenario.left_hand_traffic = true;
  const World left(scenario);
  const std::vector<float> offsets_m{-5.5F, -2.5F, 0.5F, 5.5F};
  for (std::size_t i = 0; i < offsets_m.size(); ++i) {
    EXPECT_EQ(lanes_of(right)[i].offset_m, offsets_m[i]);
    EXPECT_EQ(lanes_of(left)[i].offset_m, -offsets_m[i]);
    EXPECT_EQ(lanes_of(right)[i].side, i < 2 ? Side::kRight : Side::kLeft);
    EXPECT_EQ(lanes_of(left)[i].side, i < 2 ? Side::kLeft : Side::kRight);
    EXPECT_EQ(lanes_of(right)[i].opposite, kNoLane);
  }
  EXPECT_EQ(lanes_of(World(empty_highway(3, 0)))[1].side, Side::kCentre);
}

TEST(Lanes, OfARingAreCircles) {
  constexpr double kRadiusM = 100;
  const World world({.lanes = {.forward = 2, .oncoming = 2},
                     .ring = RingSettings{.length_m = 2 * std::numbers::pi * kRadiusM}});
  for (int index = 0; index < 4; ++index) {
    double length_m = 0;
    const double radius_m = kRadiusM - lanes_of(world)[index].offset_m;
    for (const SegmentSlot slot : world.road().live()) {
      const Segment& segment = world.road().segment(slot);
      const Lane& lane = world.road().lanes(segment)[index];
      length_m += lane.length_m;
      for (const CurvePoint& point : lane_waypoints(world.road(), lane)) {
        ASSERT_NEAR(glm::length(segment.anchor + glm::dvec3(point.position)), radius_m, 1e-3);
      }
    }
    EXPECT_NEAR(length_m, 2 * std::numbers::pi * radius_m, 1e-3);
  }
}

TEST(Lanes, HaveWaypointsInTheirOwnOrderThatAddUpToTheirLength) {
  const World world({.lanes = {.forward = 4, .oncoming = 4},
                     .highway = HighwaySettings{.min_curve_deg = 25,
                                                .max_curve_deg = 30,
                                                .waypoint_spacing_m = 1,
                                                .straighten_within_m = 0}});
  for (const SegmentSlot slot : world.road().live()) {
    for (const Lane& lane : world.road().lanes(world.road().segment(slot))) {
      const std::vector<CurvePoint> points = lane_waypoints(world.road(), lane);
      double length_m = 0;
      for (std::size_t i = 1; i < points.size(); ++i) {
        const glm::vec3 step = points[i].position - points[i - 1].position;
        length_m += glm::length(step);
        ASSERT_GT(glm::dot(glm::normalize(step), points[i].direction), 0.9999F);
        ASSERT_EQ(step.z > 0, lane.direction == Direction::kForward);
      }
      EXPECT_NEAR(length_m, lane.length_m, 0.02);
    }
  }
}

TEST(Lanes, LeftHandTrafficOnAStraightRoadIsTheMirrorImage) {
  Scenario scenario = empty_highway(3, 2);
  scenario.traffic.density_per_lane_km = 12;
  World right(scenario);
  scenario.left_hand_traffic = true;
  World left(scenario);
  run_for(right, 120);
  run_for(left, 120);
  ASSERT_GT(right.statistics().lane_changes, 20U);

  const auto ours = right.vehicles();
  const auto theirs = left.vehicles();
  ASSERT_EQ(ours.size(), theirs.size());
  for (std::size_t i = 0; i < ours.size(); ++i) {
    EXPECT_EQ(ours[i].position, theirs[i].position * glm::dvec3(-1, 1, 1));
  }
}

}  // namespace
}  // namespace everroad::testing
