#include <cmath>
#include <numbers>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <glm/geometric.hpp>

#include "sim/world/queries.hpp"
#include "sim/world/survey.hpp"
#include "tests/sim/support/drawn_roads.hpp"
#include "tests/sim/support/helpers.hpp"
#include "tests/sim/support/referee.hpp"

namespace everroad::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

/// A quarter turn that climbs. Its control points are (0, 0, 0), (0, 0, 60), (40, 8, 100) and
/// (100, 8, 100).
Scenario climbing_turn() {
  return drawn({{.handle_out = Xyz{.z = 60}}, {100, 8, 100, Xyz{.x = -60}}});
}

glm::dvec3 climbing_turn_at(double t) {
  const double s = 1 - t;
  return 3 * s * s * t * glm::dvec3(0, 0, 60) + 3 * s * t * t * glm::dvec3(40, 8, 100) +
         t * t * t * glm::dvec3(100, 8, 100);
}

double away_m(const World& world, const glm::dvec3& point) {
  return closest_point(world, {.point = point}).match.distance_m;
}

std::string refusal_of(const Scenario& scenario) {
  return refusal([&] { const World world(scenario); });
}

TEST(Bezier, GivesTheValuesOfItsFormula) {
  const Bezier curve{{{{0, 0, 0}, {0, 0, 60}, {40, 8, 100}, {100, 8, 100}}}};
  EXPECT_EQ(curve.at(0.5), glm::dvec3(27.5, 4, 72.5));
  EXPECT_EQ(curve.at(0.25), glm::dvec3(7.1875, 1.25, 40.9375));
  EXPECT_EQ(curve.velocity(0.5), glm::dvec3(105, 12, 105));
  EXPECT_EQ(curve.part(0.25, 0.75).at(0.5), curve.at(0.5));

  // (3t^2, 3t - t^3) has the speed 3 + 3t^2, and so is 3t + t^3 long.
  const Bezier known{{{{0, 0, 0}, {0, 0, 1}, {1, 0, 2}, {3, 0, 2}}}};
  EXPECT_NEAR(known.length_m(), 4, 1e-9);
  EXPECT_NEAR(known.t_at(1.625), 0.5, 1e-7);

  const Bezier slack{{{{0, 0, 0}, {0, 0, 0}, {30, 0, 40}, {30, 0, 40}}}};
  EXPECT_EQ(slack.direction(0), glm::dvec3(0.6, 0, 0.8));
  EXPECT_EQ(slack.direction(1), glm::dvec3(0.6, 0, 0.8));
  EXPECT_NEAR(slack.t_at(25), 0.5, 1e-7);
}

TEST(SplineShape, VehiclesMoveByArcLengthOnTheTrueCurveHoweverCoarseTheMesh) {
  Scenario scenario = climbing_turn();
  scenario.spline->samples_per_span = 2;
  scenario.lanes = {.forward = 1, .oncoming = 0};
  scenario.vehicles = {{.speed_mps = 10}};
  World world(scenario);

  // The formula is walked in tiny steps, as far as the car has driven.
  double t = 0;
  double walked_m = 0;
  while (world.time_s() < 15) {
    world.step();
    for (; walked_m < 10 * world.time_s(); t += 1e-6) {
      walked_m += glm::distance(climbing_turn_at(t), climbing_turn_at(t + 1e-6));
    }
    ASSERT_LT(glm::distance(world.vehicle(1).position, climbing_turn_at(t)), 2e-3) << t;
  }
  EXPECT_GT(t, 0.9);
}

TEST(SplineShape, IsPlacedAndTurnedInTheWorld) {
  Scenario scenario = climbing_turn();
  scenario.spline->placement = {1e9, 50, -2000, std::numbers::pi / 2};
  const World world(scenario);
  // A quarter turn takes +Z to +X, and +X to -Z.
  EXPECT_LT(away_m(world, {1e9 + 72.5, 54, -2027.5}), 1e-3);
  EXPECT_LT(glm::distance(world.spline()->world_point(0).handle_out, {1e9 + 60, 50, -2000}), 1e-6);
  EXPECT_LT(glm::distance(world.edge().end, {1e9 + 100, 58, -2100}), 1e-4);
}

TEST(SplineShape, ChoosesHandlesThatMakeItSmooth) {
  const World square(drawn({{0, 0, 0}, {0, 0, 90}, {90, 0, 90}, {90, 0, 0}}, true));
  // With even spacing, a handle is a sixth of the way from the point before to the one after.
  EXPECT_LT(glm::distance(square.spline()->world_point(1).handle_out, {15, 0, 105}), 1e-9);
  EXPECT_LT(glm::distance(square.spline()->world_point(1).handle_in, {-15, 0, 75}), 1e-9);

  const World mixed(
      drawn({{.bezier_to_next = false}, {0, 0, 100}, {90, 0, 220, Xyz{.x = -7}}, {210, 0, 310}}));
  EXPECT_EQ(mixed.spline()->world_point(1).handle_out, glm::dvec3(0, 0, 150));
  EXPECT_EQ(mixed.spline()->world_point(2).handle_out, glm::dvec3(140, 0, 220));

  EXPECT_NEAR(World(drawn({{}, {30, 0, 40}})).road().length_m(), 50, 1e-9);
}

TEST(SplineShape, RoundsLanesThroughCornersAndKeepsThemOnTheSurface) {
  for (const double degrees : {0.5, 10.0, 45.0, 90.0, -90.0, 135.0, 159.0}) {
    const double angle = degrees * std::numbers::pi / 180;
    Scenario scenario =
        polyline({{0, -100}, {0, 0}, {100 * std::sin(angle), 100 * std::cos(angle)}});
    scenario.spline->points[2].y = 3;
    scenario.traffic = {.density_per_lane_km = 25};
    const Mesh mesh = whole_mesh(scenario);
    World world(scenario);
    double furthest_m = 0;
    const auto check_sides = [&] {
      EXPECT_EQ(find_overlap(world.vehicles()), "");
      for (const VehicleState& car : world.vehicles()) {
        if (glm::length(car.position) > 60) continue;
        const glm::dvec3 side =
            glm::dvec3(std::cos(car.heading), 0, -std::sin(car.heading)) * (car.width_m / 2.0);
        furthest_m = std::max({furthest_m, distance_from_mesh_m(mesh, car.position + side),
                               distance_from_mesh_m(mesh, car.position - side)});
      }
    };
    EXPECT_EQ(run_refereed(world, 60, check_sides), "") << degrees;
    EXPECT_EQ(furthest_m, 0) << degrees;
    EXPECT_GT(world.traffic().last_id, 20U) << degrees;
  }
}

TEST(SplineShape, TrafficSlowsForACornerAndNoLongerThanItMust) {
  Scenario scenario = polyline({{0, -600}, {0, 0}, {600, 0}});
  scenario.vehicles = {{.speed_mps = 30}};
  World world(scenario);
  double speed_at_corner_mps = 0;
  while (world.vehicle(1).position.x < 300) {
    world.step();
    if (glm::length(world.vehicle(1).position) < 3)
      speed_at_corner_mps = world.vehicle(1).speed_mps;
  }
  // The outer lane's radius is about 7 m, and the driver corners at 3 m/s^2.
  EXPECT_NEAR(speed_at_corner_mps, std::sqrt(3 * 7), 0.3);
  EXPECT_GT(world.vehicle(1).speed_mps, 24);
  EXPECT_LT(world.time_s(), 52);
}

TEST(SplineShape, TakesRepeatedPointsAsOne) {
  const std::vector<SplinePoint> points{{0, 0, 0}, {0, 3, 90}, {90, 0, 120}, {120, 0, 0}};
  const std::vector<SplinePoint> repeated{points[0], points[0], points[1], points[1],
                                          points[1], points[2], points[3], points[3]};
  for (const bool closed : {false, true}) {
    EXPECT_EQ(whole_mesh(drawn(repeated, closed)).positions,
              whole_mesh(drawn(points, closed)).positions);
  }
  std::vector<SplinePoint> back_to_start = points;
  back_to_start.push_back(points[0]);
  EXPECT_EQ(whole_mesh(drawn(back_to_start, true)).positions,
            whole_mesh(drawn(points, true)).positions);
}

TEST(SplineShape, TakesANearMissForARepeat) {
  const std::vector<SplinePoint> points{{0, 0, 0}, {0, 3, 90}, {90, 0, 120}, {120, 0, 0}};
  std::vector<SplinePoint> missed = points;
  missed.push_back({0.03, 0, -0.04});
  const World world(drawn(missed, true));
  EXPECT_NEAR(world.road().length_m(), World(drawn(points, true)).road().length_m(), 0.1);
  EXPECT_EQ(inspect_seam(world.road(), world.road().segment(world.road().live().back()),
                         world.road().segment(world.road().live().front())),
            "");
}

TEST(SplineShape, ACornerMayUseAllOfASpanThatLeadsStraightOn) {
  const Scenario scenario = polyline({{0, 0}, {0, 96}, {0, 100}, {4, 100}, {100, 100}});
  EXPECT_EQ(refusal_of(scenario), "(not refused)");
  EXPECT_EQ(find_mesh_fault(whole_mesh(scenario)), "");
  EXPECT_THAT(refusal_of(polyline({{0, 0}, {0, 98}, {0, 100}, {100, 100}})),
              HasSubstr("leave only 1.98 m"));
}

TEST(SplineShape, HasTrucksByDefaultOnlyIfItsBendsSuitThem) {
  Scenario corner = polyline({{0, 0}, {0, 100}, {100, 100}});
  EXPECT_EQ(World(corner).scenario().traffic.truck_share, 0);
  corner.traffic.truck_share = 0.1;
  EXPECT_EQ(World(corner).scenario().traffic.truck_share, 0.1);
  EXPECT_EQ(World(climbing_turn()).scenario().traffic.truck_share, 0.1);
}

TEST(SplineShape, KeepsToACurveWhoseHandleHasNoLength) {
  const World world(drawn(
      {{.handle_out = Xyz{}}, {60, 0, 100, Xyz{.z = -50}, Xyz{.z = 50}}, {0, 0, 200, Xyz{}}}));
  for (int step = 0; step <= 100; ++step) {
    const double t = step / 100.0;
    const glm::dvec3 point =
        3 * (1 - t) * t * t * glm::dvec3(60, 0, 50) + t * t * t * glm::dvec3(60, 0, 100);
    EXPECT_LT(away_m(world, point), 0.015) << t;
  }
}

TEST(SplineShape, MayCrossOrPassOverItself) {
  const std::vector<Planar> eight{{0, 0}, {200, 200}, {200, 0}, {0, 200}};
  EXPECT_EQ(refusal_of(polyline(eight, true)), "(not refused)");

  Scenario return_leg = polyline({{0, 0}, {0, 200}, {60, 260}, {60, 200}, {3, 140}, {3, 0}});
  EXPECT_EQ(refusal_of(return_leg),
            "spline.points[4]: the road doubles back within its own width (7 m, with all its lanes "
            "and shoulders): it runs back "
            "along the road by spline.points[1]");
  return_leg.spline->points[4].y = return_leg.spline->points[5].y = 6;
  EXPECT_EQ(refusal_of(return_leg), "(not refused)");
}

TEST(SplineShape, RefusesARoadThatDoublesBackAndNamesThePoint) {
  const std::string doubles = ": the road doubles back within its own width (7 m";
  EXPECT_THAT(refusal_of(polyline({{0, 0}, {0, 100}, {0, 10}})),
              StartsWith("spline.points[1]" + doubles));
  EXPECT_THAT(refusal_of(polyline({{0, 0}, {0, 100}, {5, 100}, {5, 0}})),
              StartsWith("spline.points[1]" + doubles));
  EXPECT_THAT(refusal_of(drawn({{}, {0, 0, 100}, {1, 0, 0}})),
              StartsWith("spline.points[1]" + doubles));
  EXPECT_THAT(refusal_of(drawn({{}, {0, 0, 100}, {0, 0, 30}})),
              StartsWith("spline.points[1]" + doubles));
  EXPECT_THAT(refusal_of(drawn({{}, {0, 0, 100}}, true)), HasSubstr(doubles));
  // Its handles overshoot, so that it runs forward, back and forward along one line.
  EXPECT_THAT(refusal_of(drawn({{.handle_out = Xyz{.z = 200}}, {0, 0, 50, Xyz{.z = -200}}})),
              HasSubstr(doubles));
  EXPECT_EQ(refusal_of(polyline({{0, 0}, {0, 100}, {8, 100}, {8, 0}})), "(not refused)");

  Scenario path = polyline({{0, 0}, {0, 100}, {5, 100}, {5, 0}});
  path.spline->width_m = 2;
  EXPECT_EQ(find_mesh_fault(whole_mesh(path)), "");
}

TEST(SplineShape, RefusesBadSettings) {
  const auto with = [](const auto& change) {
    Scenario scenario = polyline({{0, 0}, {0, 100}, {100, 100}});
    change(*scenario.spline);
    return refusal_of(scenario);
  };
  EXPECT_THAT(with([](auto& s) { s.points.resize(1); }),
              StartsWith("the number of spline.points = 1"));
  EXPECT_THAT(with([](auto& s) { s.points[2].y = NAN; }), StartsWith("spline.points[2].y = nan"));
  EXPECT_THAT(with([](auto& s) { s.points[1].handle_in = Xyz{INFINITY}; }),
              StartsWith("spline.points[1].handle_in.x = inf"));
  EXPECT_THAT(with([](auto& s) { s.width_m = 0.009; }), StartsWith("spline.width_m = 0.009"));
  EXPECT_THAT(with([](auto& s) { s.tile_length_m = 0.009; }), StartsWith("spline.tile_length_m"));
  EXPECT_THAT(with([](auto& s) { s.uv_scale = 0; }), StartsWith("spline.uv_scale"));
  EXPECT_THAT(with([](auto& s) { s.samples_per_span = 1; }), StartsWith("spline.samples_per_span"));
  EXPECT_THAT(with([](auto& s) {
                s.points = {{}, {}, {}};
              }),
              StartsWith("spline.points[1]: is in the same place"));
  EXPECT_THAT(with([](auto& s) {
                s.points[2] = {0, 9, 100};
              }),
              StartsWith("spline.points[1]: the road here is steeper"));
  EXPECT_THAT(with([](auto& s) { s.points[2].x = 1e8; }),
              StartsWith("spline.points[2]: by here the road is too long"));
  EXPECT_EQ(with([](auto& s) { s.width_m = s.tile_length_m = s.uv_scale = 0.01; }),
            "(not refused)");

  Scenario two_roads = climbing_turn();
  two_roads.ring.emplace();
  EXPECT_EQ(refusal_of(two_roads), "[ring] and [spline]: a scenario has at most one road");
}

TEST(SplineShape, ANarrowRoadNarrowsItsLanesAndAWideOneGainsShoulders) {
  const auto section_at = [](double width_m) {
    Scenario scenario = climbing_turn();
    scenario.spline->width_m = width_m;
    const LaneSettings section = World(scenario).road().cross_section();
    return std::pair(section.width_m, section.shoulder_m);
  };
  EXPECT_EQ(section_at(10), std::pair(3.5, 1.5));
  EXPECT_EQ(section_at(6), std::pair(3.0, 0.0));
  // A truck is 2.5 m wide.
  EXPECT_NEAR(section_at(2).first, 2.75, 1e-6);
}

TEST(SplineShape, QueriesFindTheNearestPartOfAWindingRoad) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Dice dice(seed);
    const World world = any_world(dice, any_drawn_road);
    const Road& road = world.road();
    for (int question = 0; question < 30; ++question) {
      PathSearch search{.point = {dice.between(-200, 200), 0, dice.between(-200, 200)}};
      if (dice.one_in(2)) search.lane = 0;
      if (world.player_count() > 0) search.near_focus = kPlayer;
      EXPECT_EQ(closest_point(world, search).match.distance_m,
                closest_point(road, road.live(), search.point, search.lane).distance_m)
          << seed;
      EXPECT_EQ(closest_waypoint(world, search).match.point.distance_m,
                closest_waypoint(road, road.live(), search.point, search.lane).point.distance_m)
          << seed;
    }
  }
}

}  // namespace
}  // namespace everroad::testing
