// Core values as messages: roads, vehicles, events, frames and queries.

#include <set>

#include <gmock/gmock.h>

#include "proto/codec/argument.hpp"
#include "proto/codec/event.hpp"
#include "proto/codec/frame.hpp"
#include "proto/codec/geometry.hpp"
#include "proto/codec/query.hpp"
#include "proto/codec/road.hpp"
#include "proto/codec/scenario.hpp"
#include "proto/codec/scenario_file.hpp"
#include "proto/codec/vehicle.hpp"
#include "tests/proto/world_of.hpp"

namespace everroad::codec {
namespace {

glm::dvec3 absolute(const v1::Segment& segment, const v1::Vector3f& local) {
  return from_message(segment.anchor_m()) + glm::dvec3(local.x(), local.y(), local.z());
}

void expect_near(const glm::dvec3& one, const glm::dvec3& other) {
  for (int axis = 0; axis < 3; ++axis) EXPECT_NEAR(one[axis], other[axis], 1e-3);
}

TEST(EventMessage, WindowLaidHasAJoinedRoadWithStylesSlotsAndLanes) {
  const World world = world_of(R"(
      left_hand_traffic = true
      lanes = {forward = 1, oncoming = 1, median_m = 2, verge_m = 7}
      highway = {styles = [{name = "desert"}]}
      players = [{start_m = -1e9}])");
  const v1::WindowLaid laid = to_message(world.events().front(), world).window_laid();
  ASSERT_EQ(laid.segments_size(), 8);
  std::set<int> slots;
  for (int i = 0; i < laid.segments_size(); ++i) {
    const v1::Segment& segment = laid.segments(i);
    EXPECT_EQ(segment.id(), laid.first_segment() + i);
    EXPECT_EQ(segment.style(), "desert");
    EXPECT_EQ(segment.verge_m(), 7);
    slots.insert(segment.pool_slot());
    const v1::Lane& forward = segment.lanes(0);
    EXPECT_EQ(forward.side(), v1::SIDE_LEFT);
    EXPECT_EQ(forward.offset_m(), 2.75);
    EXPECT_EQ(forward.waypoints_size(), segment.centre_line_size());
    EXPECT_EQ(segment.lanes(1).direction(), v1::DIRECTION_ONCOMING);
    EXPECT_LT(segment.lanes(1).waypoints(0).direction().z(), 0);
    if (i == 0) continue;
    const v1::Segment& before = laid.segments(i - 1);
    expect_near(absolute(before, before.end().position_m()),
                absolute(segment, segment.start().position_m()));
    EXPECT_NEAR(before.end().heading_rad(), segment.start().heading_rad(), 1e-5);
  }
  EXPECT_THAT(slots, testing::ElementsAre(0, 1, 2, 3, 4, 5, 6, 7));
}

TEST(EventMessage, EachKindKeepsItsValues) {
  const World world = world_of("");
  const auto text = [&](const auto& what) {
    return to_message({7, what}, world).ShortDebugString();
  };
  EXPECT_THAT(
      text(SegmentRecycled{1, 2, -3, 4}),
      testing::StartsWith(
          "tick: 7 segment_recycled { focus: 1 pool_slot: 2 retired: -3 laid: 4 segment { id: 4 "));
  EXPECT_EQ(text(WindowTurned{1, Direction::kOncoming}),
            "tick: 7 window_turned { focus: 1 direction: DIRECTION_ONCOMING }");
  EXPECT_EQ(text(OriginShifted{1, {0, 0, 2}, {0, 0, 6}}),
            "tick: 7 origin_shifted { focus: 1 shift_m { z: 2 } origin_m { z: 6 } }");
  EXPECT_EQ(text(Overtake{1, 2, OvertakeStage::kAborted}),
            "tick: 7 overtake { vehicle: 1 other: 2 stage: OVERTAKE_STAGE_ABORTED }");
  EXPECT_EQ(text(Collision{1, 2, 3, 4, 5, 6, 7, {8, 0, 0}}),
            "tick: 7 collision { vehicle: 1 other: 2 closing_speed_mps: 3 impulse_ns: 4 damage: 5 "
            "other_damage: 6 segment: 7 position_m { x: 8 } }");
  EXPECT_EQ(text(VehiclePlaced{5}), "tick: 7 vehicle_placed { vehicle: 5 }");
  EXPECT_EQ(text(VehicleRemoved{5}), "tick: 7 vehicle_removed { vehicle: 5 }");
  EXPECT_EQ(text(CommandRefused{"no"}), "tick: 7 command_refused { reason: \"no\" }");
}

TEST(VehicleMessage, KeepsEveryValueAndTellsLaneZeroFromNone) {
  const LaneState state{0, std::nullopt, 0.5, 1, 2, 3, 4, 5, {.oncoming = true, .parked = true}, 6,
                        7};
  const Signals signals{.left = true, .reversing = true};
  const VehiclePose pose{1, VehicleKind::kTruck, 11, signals, {2, 0, 0}, 4, 5, 6, 9, 10};
  v1::Vehicle message;
  write(VehicleState{pose, 0, {3, 0, 0}, {12, 0, 0}, 13, 7, 8, state}, &message);
  EXPECT_EQ(message.ShortDebugString(),
            "id: 1 kind: VEHICLE_KIND_TRUCK local_position_m { x: 2 } heading_rad: 4 pitch_rad: 5 "
            "speed_mps: 6 acceleration_mps2: 7 desired_speed_mps: 8 length_m: 9 width_m: 10 "
            "lane_state { lane: 0 change_progress: 0.5 along_m: 1 stretch_start_m: 2 "
            "stretch_end_m: 3 lane_length_m: 4 sideways_m: 5 flags { oncoming: true parked: true } "
            "time_on_lane_s: 6 distance_on_lane_m: 7 } segment: 0 position_m { x: 3 } "
            "class_index: 11 signals { left: true reversing: true } velocity_mps { x: 12 } "
            "yaw_rate_radps: 13");
}

TEST(FramePieces, ReadAsOneMessage) {
  const World world = world_of("");
  const Segment& segment = live_segment(world, 1);
  v1::WatchResponse frame;
  frame.set_tick(5);
  ASSERT_TRUE(frame.ParseFromString(*to_piece(frame) + *chunk_piece(segment, world, false) +
                                    *geometry_piece(segment, world, false) +
                                    *chunk_piece(live_segment(world, 2), world, false) +
                                    *event_piece(world.events().front(), world)));
  EXPECT_EQ(frame.tick(), 5);
  ASSERT_EQ(frame.chunks_size(), 2);
  EXPECT_EQ(frame.chunks(1).segment(), 2);
  EXPECT_EQ(frame.entered(0).id(), 1);
  EXPECT_TRUE(frame.events(0).has_window_laid());
}

TEST(Query, PagesFitADefaultClient) {
  constexpr std::size_t kDefaultLimit = 4 << 20;
  const World world = world_of("ring = {length_m = 1.2e6}\ntraffic = {count = 25000}");
  const auto path = answer(world, v1::GetPathRequest());
  EXPECT_TRUE(path.closed_loop());
  EXPECT_EQ(path.next_segment(), path.segments_size());
  EXPECT_LT(path.ByteSizeLong(), kDefaultLimit / 16);  // It holds up the world's next tick.
  const auto vehicles = answer(world, v1::ListVehiclesRequest());
  EXPECT_GE(vehicles.vehicles_size(), kPageVehicles);
  EXPECT_TRUE(vehicles.has_next_segment());
  EXPECT_LT(vehicles.ByteSizeLong(), kDefaultLimit);
}

TEST(Query, AnIncompleteOneIsRefused) {
  const World world = world_of("ring = {}");
  EXPECT_THROW(answer(world, v1::FindClosestPointRequest()), InvalidInput);
  EXPECT_THROW(answer(world, v1::FindSegmentRequest()), InvalidInput);
  EXPECT_THROW(answer(world, v1::GetFocusRequest()), NotFound);
  EXPECT_THROW(live_segment(world, -1), NotFound);
  v1::FindVehicleAheadRequest ahead;
  ahead.mutable_point_m();
  EXPECT_THROW(answer(world, ahead), InvalidInput);
  ahead.set_lane(0);
  EXPECT_TRUE(answer(world, ahead).has_vehicle());
  ahead.set_vehicle(1);
  EXPECT_THROW(answer(world, ahead), InvalidInput);
}

TEST(Argument, NumbersAndAddressesAreReadStrictly) {
  EXPECT_EQ(parse_number<int>("n", "010"), 10);
  for (const char* text : {"", "-1", "1x", " 1", "18446744073709551616"}) {
    EXPECT_THROW(parse_number<std::uint64_t>("n", text), std::invalid_argument) << text;
  }
  EXPECT_EQ(parse_address("a", "[::1]:80").host, "::1");
  EXPECT_EQ(parse_address("a", "localhost:0").port, 0);
  for (const char* text : {"", "80", ":80", "::1:80", "host:", "host:65536"}) {
    EXPECT_THROW(parse_address("a", text), std::invalid_argument) << text;
  }
}

}  // namespace
}  // namespace everroad::codec
