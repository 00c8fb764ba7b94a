#include "proto/codec/scenario.hpp"

#include <string>
#include <variant>

#include <gmock/gmock.h>
#include <google/protobuf/unknown_field_set.h>

#include "proto/codec/command.hpp"
#include "proto/codec/json.hpp"
#include "proto/codec/scenario_file.hpp"

namespace everroad::codec {
namespace {

using testing::StartsWith;

std::string refusal(const auto&... arguments) {
  try {
    from_message(arguments...);
    return "accepted";
  } catch (const InvalidInput& error) {
    return error.what();
  }
}

TEST(ScenarioCodec, AnEmptyMessageIsTheDefaultScenario) {
  const Scenario scenario = from_message(v1::Scenario());
  EXPECT_EQ(to_json(to_message(scenario)), to_json(to_message(Scenario())));
  EXPECT_FALSE(scenario.seed || scenario.highway || scenario.ring);
}

TEST(ScenarioCodec, AnEmptyRingTableSelectsTheRing) {
  const Scenario scenario = from_message(parse_scenario("[ring]"));
  ASSERT_TRUE(scenario.ring);
  EXPECT_EQ(scenario.ring->length_m, RingSettings().length_m);
}

TEST(ScenarioCodec, ValuesReachTheCoreAndComeBack) {
  const v1::Scenario given = parse_scenario(R"(
      seed = 0
      lanes.oncoming = 0
      traffic.driver.politeness = 0.75
      highway.styles = [{name = "desert", max_curve_deg = 0}]
      players = [{}, {name = "b", autopilot = false}]
      script = [{tick = 600, set_speed = {vehicle = 2, speed_mps = 9}}])");
  for (const v1::Scenario& message : {given, to_message(from_message(given))}) {
    const Scenario scenario = from_message(message);
    EXPECT_EQ(scenario.seed, 0U);
    EXPECT_EQ(scenario.lanes.oncoming, 0);
    EXPECT_EQ(scenario.lanes.forward, LaneSettings().forward);
    EXPECT_EQ(scenario.traffic.driver.politeness, 0.75);
    EXPECT_EQ(scenario.highway.value().styles.at(0).name, "desert");
    EXPECT_EQ(scenario.highway.value().styles.at(0).max_curve_deg, 0);
    EXPECT_EQ(scenario.highway.value().styles.at(0).min_curve_deg, std::nullopt);
    EXPECT_TRUE(scenario.players.at(0).autopilot);
    EXPECT_FALSE(scenario.players.at(1).autopilot);
    EXPECT_EQ(scenario.script.at(0).tick, 600U);
    EXPECT_EQ(std::get<SetSpeed>(scenario.script.at(0).command).vehicle, 2U);
    EXPECT_EQ(std::get<SetSpeed>(scenario.script.at(0).command).speed_mps, 9);
  }
}

TEST(ScenarioCodec, WhatIsMissingIsNamedByItsPath) {
  EXPECT_THAT(refusal(parse_scenario("vehicles = [{at_m = 0}, {lane = 1}]")),
              StartsWith("vehicles[1].at_m is missing"));
  EXPECT_THAT(refusal(parse_scenario("script = [{tick = 5}]")),
              StartsWith("script[0]: no command is given; give one of: place_vehicle, "));
  EXPECT_THAT(refusal(parse_scenario("script = [{set_speed.vehicle = 1}]")),
              StartsWith("script[0].set_speed.speed_mps is missing"));
}

TEST(ScenarioCodec, UnknownFieldsAreRefusedAtAnyDepth) {
  v1::Scenario message;
  v1::DriverSettings* driver = message.mutable_traffic()->mutable_driver();
  v1::DriverSettings::GetReflection()->MutableUnknownFields(driver)->AddVarint(99, 1);
  EXPECT_THAT(refusal(message), StartsWith("traffic.driver: field number 99 is unknown"));
}

TEST(CommandCodec, ZeroIsAValue) {
  const Command command = from_message(parse_command("change_lane = {vehicle = 4, lane = 0}"), "");
  EXPECT_EQ(std::get<ChangeLane>(command).vehicle, 4U);
  EXPECT_EQ(std::get<ChangeLane>(command).lane, 0);
}

TEST(CommandCodec, NothingNeededIsTakenAsZero) {
  const std::initializer_list<std::pair<const char*, const char*>> cases = {
      {"place_vehicle = {}", "place_vehicle.at_m is missing"},
      {"place_obstacle = {}", "place_obstacle.at_m is missing"},
      {"remove_vehicle = {}", "remove_vehicle.vehicle is missing"},
      {"move_vehicle.lane = 1", "move_vehicle.vehicle is missing"},
      {"set_speed.speed_mps = 1", "set_speed.vehicle is missing"},
      {"set_speed.vehicle = 1", "set_speed.speed_mps is missing"},
      {"change_lane.lane = 1", "change_lane.vehicle is missing"},
      {"change_lane.vehicle = 1", "change_lane.lane is missing"},
      {"set_density = {}", "set_density.density_per_lane_km is missing"},
      {"join_player.properties = [{value = 'red'}]", "join_player.properties[0].name is missing"},
      {"remove_player = {}", "remove_player.player is missing"},
      {"drive.throttle = 1", "drive.player is missing"},
      {"respawn = {}", "respawn.player is missing"},
      {"set_profile.name = 'ada'", "set_profile.player is missing"},
      {"edit_spline.edits = [{}]",
       "edit_spline.edits[0]: no edit is given; give one of: add_point"},
  };
  for (const auto& [text, message] : cases) {
    EXPECT_THAT(refusal(parse_command(text), "commands[2]"),
                StartsWith(std::string("commands[2].") + message));
  }
  EXPECT_THAT(refusal(v1::Command(), "commands[2]"),
              StartsWith("commands[2]: no command is given"));
}

TEST(CommandCodec, NothingThatAnEditNeedsIsTakenAsZero) {
  const std::initializer_list<std::pair<const char*, const char*>> cases = {
      {"add_point.index = 1", "add_point.position_m"},
      {"move_point.index = 1", "move_point.position_m"},
      {"move_point.position_m = {}", "move_point.index"},
      {"remove_point = {}", "remove_point.index"},
      {"set_point.index = 1", "set_point.point"},
      {"set_point.point = {}", "set_point.index"},
      {"set_handle.index = 1", "set_handle.handle"},
      {"set_handle.handle = 'in'", "set_handle.index"},
      {"set_span.index = 1", "set_span.bezier_to_next"},
      {"set_span.bezier_to_next = true", "set_span.index"},
      {"set_road.edge.attachments = [{}]", "set_road.edge.attachments[0].t"},
      {"set_road.edge.elevation_m.start = 3", "set_road.edge.elevation_m.end"},
  };
  v1::Command command;
  v1::SplineEdit& edit = *command.mutable_edit_spline()->add_edits();
  for (const auto& [text, key] : cases) {
    edit = parse_edit(text);
    EXPECT_THAT(refusal(command, ""),
                StartsWith(std::string("edit_spline.edits[0].") + key + " is missing"));
  }
  edit = parse_edit("set_handle = {index = 0, handle = 'out'}");
  EXPECT_EQ(refusal(command, ""), "accepted");
  edit.mutable_set_handle()->set_handle(v1::HANDLE_UNSPECIFIED);
  EXPECT_THAT(refusal(command, ""), testing::HasSubstr("handle is missing"));
}

TEST(CommandCodec, OnlyAScriptMayGiveATick) {
  EXPECT_THAT(refusal(parse_command("tick = 0\nremove_vehicle.vehicle = 1"), "commands[2]"),
              StartsWith("commands[2].tick = 0: allowed only in a scenario's script"));
}

}  // namespace
}  // namespace everroad::codec
