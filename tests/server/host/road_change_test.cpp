// What viewers are sent when the road is edited or flipped.

#include <algorithm>
#include <set>

#include "tests/server/host/play_fakes.hpp"
#include "tests/server/host/reader.hpp"
#include "tests/server/host/splines.hpp"

namespace everroad::host {
namespace {

using namespace std::chrono_literals;
using Versions = std::set<std::pair<SegmentId, std::uint64_t>>;

std::string busy_circuit() {
  return circuit() + "traffic = {count = 40}\n";
}

Versions versions_in(const World& world) {
  Versions versions;
  for (const SegmentSlot slot : world.road().live()) {
    versions.emplace(world.road().segment(slot).id, world.road().segment(slot).revision);
  }
  return versions;
}

/// For a view of the whole road, whose viewer had it as it was `before`.
void expect_only_what_it_lacks(const auto& frame, const Versions& before, const World& world) {
  Versions lacking;
  std::ranges::set_difference(versions_in(world), before, std::inserter(lacking, lacking.end()));
  Versions sent;
  for (const v1::Segment& segment : frame.entered()) sent.emplace(segment.id(), segment.revision());
  EXPECT_EQ(sent, lacking);
  EXPECT_EQ(frame.entered_size() + frame.kept_size(), world.road().live().size());
  EXPECT_EQ(frame.road().revision(), world.road().revision());
  EXPECT_EQ(frame.road().length_m(), world.road().length_m());
}

TEST(RoadChange, AMovedPointResendsAFewSegmentsWithoutATick) {
  Rig rig(hairpin(8000, 60), v1::WORLD_MODE_LOCK_STEP);
  Player player(rig, "meshes: true radius_m: 9000");
  Reader reader{rig.watch(parsed<v1::WatchRequest>("meshes: true radius_m: 9000"))};
  player.read();
  reader.read();
  EXPECT_EQ(player.view.road.kind(), v1::ROAD_KIND_SPLINE);
  EXPECT_FALSE(player.view.road.loop());
  EXPECT_TRUE(player.view.welcome.scenario().spline().points().empty());
  EXPECT_FALSE(player.frames.back().road_changed());

  const Versions before = versions_in(rig.world());
  rig.apply(edit(MovePoint{.index = 20, .position_m = {-5, 1, 2000}}));
  player.read();
  const v1::WatchResponse watched = reader.link->read().at(0);
  reader.take(watched);
  const auto expect_edit = [&](const auto& frame) {
    EXPECT_TRUE(frame.road_changed());
    EXPECT_TRUE(std::ranges::any_of(frame.events(), &v1::Event::has_road_edited));
    EXPECT_GT(frame.entered_size(), 0);
    EXPECT_LT(frame.entered_size(), 8);
    EXPECT_GT(frame.kept_size(), 30);
    expect_only_what_it_lacks(frame, before, rig.world());
  };
  expect_edit(player.frames.back());
  expect_edit(watched);
  player.expect_exact_view();
  reader.expect_exact_view(rig.world());

  rig.step(3);
  player.read();
  const v1::PlayResponse& next = player.frames.back();
  EXPECT_FALSE(next.road_changed() || next.has_road());
  EXPECT_EQ(next.entered_size() + next.kept_size() + next.left_size(), 0);
  player.expect_exact_view();
}

TEST(RoadChange, AViewerThatSkippedSeveralGetsOneBreakAndEveryEvent) {
  Rig rig(busy_circuit(), v1::WORLD_MODE_REAL_TIME);
  Player slow(rig, "join {}");
  Player quick(rig, "");
  run_with(rig, 200ms, slow, quick);
  const Versions before = versions_in(rig.world());
  slow.link->backlog = kMiB;
  for (const Command& command : {bulge(5), bulge(5, 390), bulge(17)}) {
    rig.apply(command);
    run_with(rig, 100ms, slow, quick);
  }
  slow.link->backlog = 0;
  run_with(rig, 50ms, slow, quick);
  expect_only_what_it_lacks(slow.frames.back(), before, rig.world());
  for (const auto& [player, breaks] : {std::pair(&slow, 1), std::pair(&quick, 3)}) {
    EXPECT_EQ(std::ranges::count_if(player->frames, &v1::PlayResponse::road_changed), breaks);
    EXPECT_EQ(std::ranges::count_if(player->events, &v1::Event::has_road_edited), 3);
    player->expect_exact_view();
  }
}

TEST(RoadChange, AStreamThatResumesKeepsWhatItHas) {
  Rig rig(busy_circuit(), v1::WORLD_MODE_LOCK_STEP);
  Player player(rig, "join {} meshes: true lane_waypoints: true");
  for (const bool edited : {false, true}) {
    player.read();
    player.cut();
    const Versions before = versions_in(rig.world());
    if (edited) rig.apply(bulge(9));
    rig.step(30);
    player.connect();
    player.read();
    EXPECT_TRUE(player.frames.back().whole_view());
    EXPECT_EQ(player.frames.back().road_changed(), edited);
    expect_only_what_it_lacks(player.frames.back(), before, rig.world());
    player.expect_exact_view();
  }
}

TEST(RoadChange, SegmentsThatAResumeCannotHaveAreSentAgain) {
  Rig rig(circuit(), v1::WORLD_MODE_PAUSED);
  const auto resume = [&](std::uint64_t epoch, std::uint64_t revision, const std::string& ids) {
    return fmt::format("resume {{epoch: {} road_revision: {} {}}}", epoch, revision, ids);
  };
  const std::uint64_t epoch = rig.hosted.epoch();
  const std::uint64_t revision = rig.world().road().revision();
  for (const std::string& open : {resume(epoch + 1, revision, "segments: [1, 2]"),
                                  resume(epoch, revision + 1, "segments: [1, 2]"),
                                  resume(epoch, revision, "segments: [-5, 9999, -5]")}) {
    Player player(rig, open);
    player.read();
    expect_only_what_it_lacks(player.frames.at(0), {}, rig.world());
  }
  std::string too_many;
  for (int i = 0; i < 2001; ++i) too_many += "segments: 1 ";
  EXPECT_EQ(Player(rig, resume(epoch, revision, too_many)).ending().reason(),
            v1::END_REASON_INVALID);
}

TEST(RoadChange, AFlipOfTheHighwayBringsItsMirroredLanes) {
  Rig rig("", v1::WORLD_MODE_LOCK_STEP);
  Player player(rig, "join {}");
  Reader reader{rig.watch()};
  for (const bool left_hand : {true, false}) {
    rig.step(30);
    rig.apply(FlipHandedness());
    player.read();
    reader.read();
    const v1::PlayResponse& frame = player.frames.back();
    EXPECT_TRUE(frame.road_changed());
    EXPECT_EQ(frame.road().left_hand_traffic(), left_hand);
    EXPECT_TRUE(std::ranges::any_of(frame.events(), &v1::Event::has_handedness_flipped));
    EXPECT_EQ(frame.entered_size(), player.view.chunks.size());
    for (const v1::Segment& segment : frame.entered()) {
      EXPECT_EQ(segment.lanes(0).offset_m(), left_hand ? 1.75 : -1.75);
    }
    player.expect_exact_view();
    reader.expect_exact_view(rig.world());
    EXPECT_EQ(Player(rig, "").view.welcome.scenario().left_hand_traffic(), left_hand);
  }
}

TEST(RoadChange, WatchersShareItsBytes) {
  Rig rig(busy_circuit(), v1::WORLD_MODE_PAUSED);
  const auto first = rig.watch();
  const auto second = rig.watch();
  rig.apply(bulge(5));
  const auto after_header = [](const FakeLink& link) {
    return std::vector(link.frames.at(1).pieces.begin() + 1, link.frames.at(1).pieces.end());
  };
  EXPECT_EQ(after_header(*first), after_header(*second));
}

TEST(RoadChange, GeometryThatIsTooMuchForAFrameOfWatchFollowsAtOnce) {
  constexpr std::size_t kRoom = 20'000;
  Rig rig(busy_circuit(), v1::WORLD_MODE_PAUSED, {.geometry_bytes = kRoom});
  Reader reader{rig.watch(parsed<v1::WatchRequest>("meshes: true"))};
  for (const bool flipped : {false, true}) {
    const std::vector<v1::WatchResponse> frames = reader.link->read();
    ASSERT_GT(frames.size(), 1);
    for (const v1::WatchResponse& frame : frames) {
      std::size_t bytes = 0;
      for (const v1::Segment& segment : frame.entered()) bytes += segment.ByteSizeLong();
      EXPECT_LE(bytes, kRoom);
      EXPECT_EQ(frame.more_segments(), &frame != &frames.back());
      EXPECT_EQ(frame.road_changed(), flipped && &frame == &frames.front());
      reader.take(frame);
      reader.expect_exact_view(rig.world());
    }
    EXPECT_EQ(reader.view.segments.size(), rig.world().road().live().size());
    rig.apply(FlipHandedness());
  }
}

TEST(RoadChange, ASeatCanLookElsewhereAndKeepsItsCar) {
  Rig rig(hairpin(3000, 60), v1::WORLD_MODE_PAUSED);
  Player player(rig, "join {start_m: 50} radius_m: 100");
  const auto sees_its_car = [&](const std::string& target) {
    player.send("follow {" + target + "}");
    player.read();
    player.expect_exact_view();
    EXPECT_EQ(player.view.status.value().vehicle(), player.vehicle());
    return player.view.chunks.contains(rig.world().vehicle(player.vehicle()).segment);
  };
  EXPECT_FALSE(sees_its_car("point_m {z: 2500}"));
  EXPECT_FALSE(player.view.chunks.empty());
  EXPECT_TRUE(sees_its_car("point_m {z: 2500} radius_m: 2600"));
  EXPECT_FALSE(sees_its_car("point_m {x: 9000}"));
  EXPECT_TRUE(player.view.chunks.empty());
  EXPECT_TRUE(sees_its_car(""));
  EXPECT_EQ(player.notices.size(), 1);
  for (const char* refused : {"vehicle: 1", "point_m {x: nan}", "radius_m: 0"}) {
    player.notices.clear();
    EXPECT_TRUE(sees_its_car(refused));
    EXPECT_EQ(player.notices.at(0).refusal().request(), "follow");
  }
}

}  // namespace
}  // namespace everroad::host
