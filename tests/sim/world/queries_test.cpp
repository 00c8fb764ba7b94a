#include "sim/world/queries.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>

#include <glm/geometric.hpp>

#include "sim/math/random.hpp"
#include "sim/road/waypoints.hpp"
#include "tests/sim/support/helpers.hpp"

namespace everroad::testing {
namespace {

struct Sample {
  SegmentId segment;
  glm::dvec3 position;
  glm::vec3 direction;
};

/// Every waypoint of the centre line or of a lane, in the order of the path.
std::vector<Sample> all_waypoints(const World& world, std::optional<int> lane) {
  const Road& road = world.road();
  std::vector<Sample> samples;
  for (const SegmentSlot slot : path_segments(road)) {
    const Segment& segment = road.segment(slot);
    auto points =
        lane ? lane_waypoints(road, road.lanes(segment)[*lane]) : centre_waypoints(road, segment);
    if (lane && road.lanes(segment)[*lane].direction == Direction::kOncoming) {
      std::ranges::reverse(points);
    }
    for (const CurvePoint& point : points) {
      samples.push_back({segment.id, segment.anchor + glm::dvec3(point.position), point.direction});
    }
  }
  return samples;
}

/// The closest point on the straight lines between waypoints, trying every one.
Sample brute_force(const std::vector<Sample>& samples, const glm::dvec3& target) {
  Sample best = samples.front();
  for (std::size_t i = 1; i < samples.size(); ++i) {
    if (samples[i].segment != samples[i - 1].segment) continue;
    const glm::dvec3 from = samples[i - 1].position;
    const glm::dvec3 step = samples[i].position - from;
    const double share = std::clamp(glm::dot(target - from, step) / glm::dot(step, step), 0.0, 1.0);
    if (glm::distance(from + share * step, target) < glm::distance(best.position, target)) {
      best = {samples[i].segment, from + share * step, samples[i].direction};
    }
  }
  return best;
}

/// A winding highway with two windows far apart, and a ring. Waypoints are a metre apart.
std::vector<World> worlds() {
  const LaneSettings lanes{.forward = 2, .oncoming = 2, .median_m = 2, .shoulder_m = 1};
  const TrafficSettings traffic{.density_per_lane_km = 8, .speed_spread = 0.2};
  std::vector<World> all;
  all.emplace_back(Scenario{.lanes = lanes,
                            .highway = HighwaySettings{.max_curve_deg = 45,
                                                       .max_grade_percent = 10,
                                                       .waypoint_spacing_m = 1,
                                                       .straighten_within_m = 0},
                            .traffic = traffic,
                            .players = {{.start_m = 1e9}, {.start_m = 1e9 + 4000}}});
  all.emplace_back(Scenario{.lanes = lanes,
                            .ring = RingSettings{.length_m = 3000, .waypoint_spacing_m = 1},
                            .traffic = traffic,
                            .players = {{}}});
  for (World& world : all) run_for(world, 40);
  return all;
}

glm::dvec3 somewhere_near(const glm::dvec3& point, double reach_m, Random& random) {
  return point + glm::dvec3{random.between(-reach_m, reach_m), random.between(-5, 5),
                            random.between(-reach_m, reach_m)};
}

void expect_closest(const World& world, const std::vector<Sample>& samples,
                    const PathSearch& search) {
  const Sample truth = brute_force(samples, search.point);
  const auto [found, scope] = closest_point(world, search);
  ASSERT_NEAR(found.distance_m, glm::distance(truth.position, search.point), 3e-3);
  ASSERT_NEAR(found.distance_m, glm::distance(found.position, search.point), 1e-6);
  if (found.distance_m < 30) {
    ASSERT_LT(glm::distance(found.position, truth.position), 0.3);
    ASSERT_GT(glm::dot(found.direction, truth.direction), 0.999);
  }
  const double from_focus_m = glm::distance(search.point, world.vehicle(kPlayer).position);
  ASSERT_EQ(scope == SearchScope::kNearFocus, search.near_focus && from_focus_m <= 250);

  const auto away = [&](const Sample& sample) {
    return glm::distance(sample.position, search.point);
  };
  const WaypointMatch waypoint = closest_waypoint(world, search).match;
  ASSERT_NEAR(waypoint.point.distance_m, away(std::ranges::min(samples, {}, away)), 1e-6);
  const Segment& segment = world.road().segment(world.road().find(waypoint.point.segment));
  const auto listed = search.lane
                          ? lane_waypoints(world.road(), world.road().lanes(segment)[*search.lane])
                          : centre_waypoints(world.road(), segment);
  ASSERT_EQ(segment.anchor + glm::dvec3(listed.at(waypoint.index).position),
            waypoint.point.position);
}

TEST(Queries, ClosestPointsAndWaypointsMatchBruteForce) {
  Random random(1, Purpose::kNudges);
  for (const World& world : worlds()) {
    for (const std::optional<int> lane : {std::optional<int>{}, {0}, {3}}) {
      const std::vector<Sample> samples = all_waypoints(world, lane);
      for (int i = 0; i < 600; ++i) {
        const glm::dvec3 on_road =
            samples[static_cast<std::size_t>(random.between(0, 1) *
                                             static_cast<double>(samples.size()))]
                .position;
        const glm::dvec3 middle = i % 4 == 0 ? world.vehicle(kPlayer).position : on_road;
        PathSearch search{.point = somewhere_near(middle, std::array{10, 250, 3000}[i % 3], random),
                          .lane = lane};
        if (i % 2 == 0) search.near_focus = kPlayer;
        ASSERT_NO_FATAL_FAILURE(expect_closest(world, samples, search)) << i;
      }
    }
  }
}

TEST(Queries, AFocusKeepsItsClosestPointItsSegmentAndTheDirectionAhead) {
  for (World& world : worlds()) {
    for (int round = 0; round < 100; ++round) {
      run_for(world, 0.7);
      const std::vector<Sample> samples = all_waypoints(world, std::nullopt);
      const VehicleState car = world.vehicle(kPlayer);
      const PathPoint point = focus_point(world, kPlayer);
      ASSERT_LT(glm::distance(point.position, brute_force(samples, car.position).position), 0.1);
      ASSERT_EQ(segment_holding(world, kPlayer).segment,
                segment_holding(world, car.position)->segment);
      ASSERT_NEAR(segment_holding(world, kPlayer).offset_m,
                  segment_holding(world, car.position)->offset_m, 1e-3);

      const auto away = [&](const Sample& sample) {
        return glm::distance(sample.position, point.position);
      };
      auto at =
          static_cast<std::size_t>(std::ranges::min_element(samples, {}, away) - samples.begin());
      for (double walked_m = 0; walked_m < 500; ++at) {
        walked_m += glm::distance(samples[at % samples.size()].position,
                                  samples[(at + 1) % samples.size()].position);
      }
      const glm::vec3 truth =
          glm::normalize(samples[at % samples.size()].position - point.position);
      ASSERT_LT(glm::distance(direction_ahead(world, kPlayer, 500), truth), 3e-3);
      ASSERT_LT(glm::distance(direction_ahead(world, car.position, 500), truth), 3e-3);
    }
  }
}

TEST(Queries, ASegmentHoldsWhatIsOnOrBesideItButNotBeyondThePath) {
  Scenario scenario = empty_highway();
  scenario.lanes.shoulder_m = 1;
  const World world(scenario);
  EXPECT_EQ(segment_holding(world, {4.4, 0, 450})->segment, 2);
  EXPECT_TRUE(segment_holding(world, {4.4, 0, 450})->on_road);
  EXPECT_FALSE(segment_holding(world, {-4.6, 0, 450})->on_road);
  EXPECT_FLOAT_EQ(segment_holding(world, {-4.6, 0, 450})->offset_m, -4.6F);
  EXPECT_EQ(segment_holding(world, {0, 0, -199})->segment, -1);
  EXPECT_EQ(segment_holding(world, {0, 0, -201}), std::nullopt);
  EXPECT_EQ(segment_holding(world, {0, 0, 1401}), std::nullopt);
}

TEST(Queries, TheVehicleAheadMatchesBruteForce) {
  Scenario scenario = empty_highway(3, 2);
  scenario.traffic = {.density_per_lane_km = 6, .speed_spread = 0.25};
  World world(scenario);
  const auto in_lane = [](const VehicleState& vehicle, std::optional<int> lane) {
    return lane && (vehicle.lane_state.lane == lane || vehicle.lane_state.change_lane == lane);
  };
  for (int round = 0; round < 100; ++round) {
    run_for(world, 1.3);
    const std::vector<VehicleState> all = world.vehicles();
    for (const VehicleState& asker : all) {
      std::optional<std::pair<double, VehicleId>> truth;
      for (const VehicleState& other : all) {
        const double ahead_m =
            (other.position.z - asker.position.z) * (asker.lane_state.flags.oncoming ? -1 : 1);
        const bool shares =
            in_lane(other, asker.lane_state.lane) || in_lane(other, asker.lane_state.change_lane);
        const std::pair candidate{ahead_m - (asker.length_m + other.length_m) / 2, other.id};
        if (shares && ahead_m > 0 && (!truth || candidate < *truth)) truth = candidate;
      }
      const auto found = vehicle_ahead(world, asker.id);
      ASSERT_EQ(found.has_value(), truth.has_value());
      if (!found) continue;
      ASSERT_EQ(found->vehicle.id, truth->second);
      ASSERT_NEAR(found->gap_m, truth->first, 1e-3);
    }
  }
}

TEST(Queries, TheVehicleAheadOfAPointIsInThatLanesDirection) {
  Scenario scenario = empty_highway();
  scenario.obstacles = {{.at_m = 900}, {.at_m = 100, .lane = 1}};
  const World world(scenario);
  EXPECT_NEAR(vehicle_ahead(world, {0, 0, 500}, 0)->gap_m, 399.5, 1e-3);
  EXPECT_EQ(vehicle_ahead(world, {0, 0, 500}, 1)->vehicle.id, 3U);
  EXPECT_EQ(vehicle_ahead(world, {0, 0, 950}, 0), std::nullopt);
}

TEST(Queries, RefuseBadArguments) {
  const World world({});
  const double nan = std::numeric_limits<double>::quiet_NaN();
  EXPECT_EQ(refusal([&] {
              closest_point(world, {.point = {0, nan, 0}});
            }),
            "point_m.y = nan: must be from -1000000000000 to 1000000000000");
  EXPECT_EQ(refusal([&] { vehicle_ahead(world, {0, 0, 0}, 2); }), "lane = 2: must be from 0 to 1");
  EXPECT_EQ(refusal([&] { direction_ahead(world, kPlayer, -1); }),
            "distance_m = -1: must be from 0 to 1000000");
  EXPECT_THROW(focus_point(world, 2), NotFound);
  EXPECT_THROW(vehicle_ahead(world, 1000), NotFound);
}

TEST(Queries, NearAFocusSeeAcrossAGapToTheNextWindow) {
  Scenario scenario = empty_highway();
  scenario.players = {{.start_m = 2050}, {.start_m = 250}};
  const auto [found, scope] =
      closest_point(World(scenario), {.point = {0, 0, 1810}, .near_focus = kPlayer});
  EXPECT_EQ(scope, SearchScope::kNearFocus);
  EXPECT_EQ(found.position.z, 1800);
}

}  // namespace
}  // namespace everroad::testing
