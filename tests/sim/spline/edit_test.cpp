#include <cmath>
#include <numbers>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <glm/geometric.hpp>

#include "sim/spline/spline.hpp"
#include "sim/world/queries.hpp"
#include "tests/sim/support/drawn_roads.hpp"
#include "tests/sim/support/helpers.hpp"
#include "tests/sim/support/referee.hpp"

namespace everroad::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

TEST(SplineEdits, TakePositionsInWorldSpaceAndKeepHandlesAsOffsets) {
  Scenario scenario = drawn({{}, {0, 0, 100}, {0, 0, 200}});
  scenario.spline->placement = {1000, 10, 0, std::numbers::pi / 2};
  World world(scenario);
  const auto expect_near = [](const glm::dvec3& found, const glm::dvec3& wanted) {
    EXPECT_LT(glm::distance(found, wanted), 1e-9);
  };
  const auto point = [&] { return world.spline()->settings().points[1]; };

  command(world, edit(SetHandle{1, Handle::kOut, Xyz{1130, 10, -5}}));
  expect_near(point().handle_out->vector(), {5, 0, 30});
  command(world, edit(MovePoint{1, {1100, 12, -20}}));
  expect_near(point().position(), {20, 2, 100});
  expect_near(world.spline()->world_point(1).handle_out, {1130, 12, -25});
  command(world, edit(SetHandle{1, Handle::kOut}));
  EXPECT_FALSE(point().handle_out);

  command(world, EditSpline{{{SetRoad{.placement = Placement{}}},
                             {AddPoint{.position_m = {0, 0, 300}}},
                             {RemovePoint{1}},
                             {SetSpan{0, false}}}});
  EXPECT_NEAR(world.road().length_m(), 300, 1e-9);
  EXPECT_EQ(world.spline()->revision(), 4U);
  EXPECT_EQ(events_of<RoadEdited>(world).size(), 1U);
}

TEST(SplineEdits, ApplyWholeOrNotAtAll) {
  World world(scene("circuit"));
  run_for(world, 5);
  const std::uint64_t hash = world.hash();
  const std::uint64_t geometry = geometry_hash(world.road());
  const auto refusal_after_others = [&](const SplineEdit& last) {
    std::string message = refusal([&] {
      command(world, EditSpline{{{MovePoint{2, {170, 0, 480}}},
                                 {AddPoint{4, {280, 0, 50}}},
                                 {RemovePoint{3}},
                                 {SetRoad{.closed_loop = false, .width_m = 9}},
                                 last}});
    });
    EXPECT_EQ(world.hash(), hash);
    EXPECT_EQ(geometry_hash(world.road()), geometry);
    EXPECT_EQ(world.road().revision(), 0U);
    return message;
  };
  EXPECT_EQ(refusal_after_others({RemovePoint{5}}),
            "edit_spline.edits[4].remove_point.index = 5: must be from 0 to 4, since the road has "
            "5 points");
  EXPECT_THAT(refusal_after_others({AddPoint{-1}}), HasSubstr("add_point.index = -1"));
  EXPECT_THAT(refusal_after_others({MovePoint{3, {0, NAN, 0}}}), HasSubstr("spline.points[3]"));
  EXPECT_THAT(refusal_after_others({SetRoad{.uv_scale = 0.001}}), HasSubstr("uv_scale = 0.001"));
  EXPECT_THAT(refusal_after_others({SetHandle{1, Handle::kOut, Xyz{0, 0, 200}}}),
              StartsWith("edit_spline: spline.points[1]: the road doubles back"));
  EXPECT_THAT(refusal([&] {
                command(world, EditSpline{{4, {RemovePoint{0}}}});
              }),
              HasSubstr("the number of spline.points = 1"));
  EXPECT_THROW(command(world, EditSpline{{{SetSpan{0}}}, 1}), Outdated);
  EXPECT_EQ(world.hash(), hash);

  World highway({});
  EXPECT_EQ(refusal([&] { command(highway, edit(SetSpan{0})); }),
            "edit_spline: this world's road is not a [spline]");
}

TEST(SplineEdits, RebuildOnlyWhatChangedAndMoveNobodyElse) {
  World world(scenes::long_road(2000));
  run_for(world, 1);
  const World before = world;
  const glm::dvec3 place = world.spline()->world_point(1000).position;
  command(world, edit(MovePoint{1000, Xyz::of(place + glm::dvec3(3, 0, 0))}));

  const RoadEdited event = events_of<RoadEdited>(world).at(0);
  EXPECT_FALSE(event.whole_road);
  EXPECT_THAT(event.laid.size(), ::testing::AllOf(::testing::Ge(1U), ::testing::Le(4U)));
  for (const SegmentSlot slot : world.road().live()) {
    const Segment& segment = world.road().segment(slot);
    const bool is_new = std::ranges::count(event.laid, segment.id) == 1;
    EXPECT_EQ(segment.revision, is_new ? 1U : 0U);
    EXPECT_EQ(before.road().find(segment.id) == kNoSegment, is_new);
  }
  for (const SegmentId id : event.retired) EXPECT_EQ(world.road().find(id), kNoSegment);
  for (const VehicleState& was : before.vehicles()) {
    const double moved_m = glm::distance(world.vehicle(was.id).position, was.position);
    EXPECT_LT(moved_m, glm::distance(was.position, place) < 70 ? 3.5 : 1e-3);
  }
  EXPECT_EQ(before.spline()->world_point(1000).position, place);
  EXPECT_EQ(before.road().revision(), 0U);

  command(world, edit(SetRoad{.tile_length_m = 3}));
  EXPECT_EQ(events_of<RoadEdited>(world).at(0).laid.size(), 0U);
  command(world, edit(SetRoad{.samples_per_span = 3}));
  EXPECT_TRUE(events_of<RoadEdited>(world).at(0).whole_road);
  EXPECT_EQ(world.road().segment(world.road().live().front()).revision, 3U);
}

TEST(SplineEdits, StretchASpanWithItsVehicles) {
  Scenario scenario = polyline({{0, 0}, {0, 100}, {0, 200}});
  scenario.vehicles = {{.at_m = 25, .speed_mps = 0}, {.at_m = 150, .lane = 1, .speed_mps = 0}};
  World world(scenario);
  command(world, edit(MovePoint{1, {0, 0, 160}}));
  EXPECT_NEAR(world.vehicle(1).position.z, 40, 1e-3);
  EXPECT_NEAR(world.vehicle(2).position.z, 180, 1e-3);

  command(world, EditSpline{{{AddPoint{0, {0, 0, -500}}}, {AddPoint{.position_m = {0, 0, 900}}}}});
  EXPECT_NEAR(world.vehicle(1).position.z, 40, 1e-3);
  EXPECT_NEAR(world.vehicle(2).position.z, 180, 1e-3);
}

TEST(SplineEdits, PartThoseThatTheySqueezeAndRefuseIfThereIsNoRoom) {
  Scenario scenario = polyline({{0, 0}, {0, 100}, {0, 300}, {0, 400}});
  scenario.vehicles = {{.at_m = 150}, {.at_m = 200}, {.at_m = 250}};
  for (PlaceVehicle& place : scenario.vehicles) place.speed_mps = 20;
  World world(scenario);
  command(world, edit(MovePoint{2, {0, 0, 104}}));
  // Cars are 4.5 m long, and are parted by half a metre, about the middle one.
  EXPECT_NEAR(world.vehicle(1).position.z, 97, 0.02);
  EXPECT_NEAR(world.vehicle(2).position.z, 102, 0.02);
  EXPECT_NEAR(world.vehicle(3).position.z, 107, 0.02);
  World cramped = world;
  command(world, SetSpeed{.vehicle = 3});
  EXPECT_EQ(run_refereed(world, 10), "");

  EXPECT_EQ(refusal([&] {
              command(cramped, EditSpline{{{RemovePoint{3}}, {RemovePoint{0}}}});
            }),
            "edit_spline: lane 0 would be 4 m long, and the 3 vehicles in it need 11 m; remove "
            "some first");
}

TEST(SplineEdits, CarryASteeredCarAlongWithTheRoad) {
  World world = free_car(polyline({{0, 0}, {0, 400}}), 20);
  world.step();
  const VehicleState was = world.vehicle(kPlayer);
  command(world, edit(SetRoad{.placement = Placement{5000, 7, 0, std::numbers::pi / 2}}));
  const VehicleState is = world.vehicle(kPlayer);
  EXPECT_LT(glm::distance(is.position, {5000 + was.position.z, 7, -was.position.x}), 1e-3);
  EXPECT_NEAR(is.heading, std::numbers::pi / 2, 1e-5);
  EXPECT_NEAR(is.velocity.x, was.velocity.z, 1e-4);
}

TEST(SplineEdits, MakeRoomForASteeredCarInAQueue) {
  Scenario scenario = polyline({{0, 0}, {0, 50}, {0, 3000}, {0, 3500}});
  scenario.traffic = {.count = 220};
  World world = free_car(scenario, 0);
  command(world, MoveVehicle{.vehicle = kPlayer, .at_m = 101});
  world.step();
  command(world, EditSpline{{{MovePoint{2, {0, 0, 400}}}, {MovePoint{3, {0, 0, 900}}}}});
  EXPECT_EQ(find_overlap(world.vehicles()), "");
}

TEST(SplineEdits, LeaveALoopRoomForItsTrafficToMove) {
  Scenario scenario = polyline({{0, 0}, {0, 200}, {50, 200}, {50, 0}}, true);
  scenario.traffic = {.count = 100};
  World world(scenario);
  EXPECT_THAT(
      refusal([&] {
        command(world, EditSpline{{{MovePoint{1, {0, 0, 105}}}, {MovePoint{2, {50, 0, 105}}}}});
      }),
      HasSubstr("vehicles in it need"));
}

TEST(SplineEdits, NeitherHelpNorHinderARacer) {
  Scenario scenario = scene("circuit");
  scenario.script.clear();
  scenario.players = {{}, {}};
  scenario.race = RaceSettings{.countdown_s = 0, .distance_m = 1e6};
  World world(scenario);
  run_for(world, 300);
  const double before_m = world.standings().front().distance_m;
  ASSERT_GT(before_m, 3 * world.road().length_m());
  command(world, edit(MovePoint{2, {160, 12, 700}}));
  world.step();
  EXPECT_NEAR(world.standings().front().distance_m, before_m, 1);
}

TEST(SplineEdits, AreInTheScenarioOfNow) {
  World world(scene("edited-circuit"));
  run_for(world, 100);
  const Scenario now = world.current_scenario();
  EXPECT_LT(now.script.size(), world.scenario().script.size());
  EXPECT_NEAR(World(now).road().length_m(), world.road().length_m(), 1e-6);
  EXPECT_EQ(now.left_hand_traffic, world.road().left_hand_traffic());
}

TEST(SplineEdits, ThatAScriptHasYetToMakeAreSavedForTheRevisionOfThen) {
  Scenario scenario = scene("circuit");
  scenario.script = {{100, EditSpline{{{SetSpan{1}}}, 0}}, {200, EditSpline{{{SetSpan{2}}}, 1}}};
  World world(scenario);
  command(world, edit(SetRoad{.closed_loop = false}));
  const std::vector<TimedCommand> script = world.current_scenario().script;
  ASSERT_EQ(script.size(), 1U);
  EXPECT_EQ(script[0].tick, 200U);
  EXPECT_EQ(std::get<EditSpline>(script[0].command).revision, 0U);
  EXPECT_EQ(world.edge().end, glm::dvec3(150, 0, -140));
}

}  // namespace
}  // namespace everroad::testing
