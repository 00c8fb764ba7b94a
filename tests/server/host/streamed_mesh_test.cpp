// Meshes as a client holds them, in floats, checked with nothing but what it was sent.

#include <algorithm>
#include <cmath>

#include "tests/server/host/play_fakes.hpp"
#include "tests/server/host/splines.hpp"

namespace everroad::host {
namespace {

glm::dvec3 vertex_of(const v1::Segment& segment, int index) {
  const auto& xyz = segment.mesh().positions_m();
  return {xyz[3 * index], xyz[3 * index + 1], xyz[3 * index + 2]};
}

int vertices_in(const v1::Segment& segment) {
  return segment.mesh().positions_m_size() / 3;
}

float last_v_of(const v1::Segment& segment) {
  return *segment.mesh().uvs().rbegin();
}

void expect_sound_mesh(const v1::Segment& segment, double v_per_m) {
  const v1::Mesh& mesh = segment.mesh();
  const int count = vertices_in(segment);
  ASSERT_GE(count, 4);
  ASSERT_EQ(mesh.normals_size(), 3 * count);
  ASSERT_EQ(mesh.uvs_size(), 2 * count);
  ASSERT_EQ(mesh.indices_size(), 3 * (count - 2));
  EXPECT_EQ(std::ranges::max(mesh.indices()), count - 1);
  glm::dvec3 least = vertex_of(segment, 0);
  glm::dvec3 most = least;
  for (int i = 0; i < count; ++i) {
    EXPECT_EQ(mesh.uvs(2 * i), i % 2);
    EXPECT_GT(mesh.normals(3 * i + 1), 0.9);
    least = glm::min(least, vertex_of(segment, i));
    most = glm::max(most, vertex_of(segment, i));
  }
  EXPECT_EQ(least, glm::dvec3(mesh.min_m().x(), mesh.min_m().y(), mesh.min_m().z()));
  EXPECT_EQ(most, glm::dvec3(mesh.max_m().x(), mesh.max_m().y(), mesh.max_m().z()));
  EXPECT_NEAR(glm::distance(vertex_of(segment, 0), vertex_of(segment, 1)), segment.surface_m(),
              1e-3);
  EXPECT_GE(mesh.uvs(1), 0);
  EXPECT_LE(mesh.uvs(1), 1);
  // Tiles are stretched a little to fit a loop, or a segment of the highway.
  EXPECT_NEAR((last_v_of(segment) - mesh.uvs(1)) / segment.length_m() / v_per_m, 1, 0.03);
}

void expect_seamless(const v1::Segment& first, const v1::Segment& second) {
  const glm::dvec3 apart =
      codec::from_message(second.anchor_m()) - codec::from_message(first.anchor_m());
  for (const int side : {0, 1}) {
    const glm::dvec3 end = vertex_of(first, vertices_in(first) - 2 + side);
    EXPECT_LT(glm::distance(end, apart + vertex_of(second, side)), 1e-4) << first.id();
  }
  EXPECT_NEAR(std::remainder(last_v_of(first) - second.mesh().uvs(1), 1), 0, 1e-4) << first.id();
}

/// The view must hold one stretch of road, and all of a loop.
void expect_one_surface(Player& player, double v_per_m) {
  player.read();
  std::vector<v1::Segment> segments;
  segments.reserve(player.view.chunks.size());
  for (const auto& [id, chunk] : player.view.chunks) segments.push_back(chunk.segment);
  std::ranges::stable_sort(segments, {}, &v1::Segment::start_m);
  ASSERT_GE(segments.size(), 4);
  for (const v1::Segment& segment : segments) expect_sound_mesh(segment, v_per_m);
  for (std::size_t i = 1; i < segments.size(); ++i) {
    const v1::Segment& before = segments[i - 1];
    expect_seamless(before, segments[i]);
    if (!before.has_start_m()) continue;
    EXPECT_NEAR(before.start_m() + before.length_m(), segments[i].start_m(), 1e-3);
  }
  if (player.view.road.loop()) expect_seamless(segments.back(), segments.front());
}

TEST(StreamedMesh, ComesOnlyOnRequest) {
  Rig rig("", v1::WORLD_MODE_PAUSED);
  Player with(rig, "meshes: true");
  Player without(rig, "");
  with.read();
  without.read();
  EXPECT_TRUE(with.frames.at(0).entered(0).has_mesh());
  EXPECT_FALSE(without.frames.at(0).entered(0).has_mesh());
  EXPECT_TRUE(rig.watch(parsed<v1::WatchRequest>("meshes: true"))->read()[0].entered(0).has_mesh());
  EXPECT_FALSE(rig.watch()->read()[0].entered(0).has_mesh());
}

TEST(StreamedMesh, IsOneSurfaceHoweverFarAlongTheHighway) {
  for (const double start_m : {0.0, -5e4, 1e10}) {
    SCOPED_TRACE(start_m);
    Rig rig(
        fmt::format("highway = {{tile_length_m = 7}}\nplayers = [{{start_m = {:.1f}}}]", start_m),
        v1::WORLD_MODE_PAUSED);
    Player player(rig, "meshes: true");
    expect_one_surface(player, 1.0 / 7);
  }
}

TEST(StreamedMesh, IsOneSurfaceRoundARingThatIsTurnedRound) {
  Rig rig("ring = {length_m = 2000, tile_length_m = 7}\nlanes = {oncoming = 0}",
          v1::WORLD_MODE_PAUSED);
  Player player(rig, "meshes: true");
  expect_one_surface(player, 1.0 / 7);
  rig.apply(FlipHandedness());
  expect_one_surface(player, 1.0 / 7);
  EXPECT_TRUE(player.view.road.turned_round());
}

TEST(StreamedMesh, StaysOneSurfaceWhileASplineIsEdited) {
  Rig rig(circuit() + "lanes = {forward = 2, oncoming = 0}", v1::WORLD_MODE_PAUSED);
  Player player(rig, "meshes: true");
  for (const Command& command :
       {bulge(3), bulge(0), Command(FlipHandedness()), bulge(20), edit(RemovePoint{.index = 10}),
        edit(SetRoad{.width_m = 12}), edit(SetRoad{.closed_loop = false}),
        edit(SetRoad{.placement = Placement{.x = 9e9, .turn_rad = 1}})}) {
    rig.apply(command);
    expect_one_surface(player, 1.0 / 7);
  }
  rig.apply(edit(SetRoad{.uv_scale = 3}));
  expect_one_surface(player, 3.0 / 7);
}

}  // namespace
}  // namespace everroad::host
