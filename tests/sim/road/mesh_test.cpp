#include <cmath>
#include <numbers>
#include <set>

#include <gtest/gtest.h>
#include <glm/geometric.hpp>

#include "sim/world/survey.hpp"
#include "tests/sim/support/drawn_roads.hpp"
#include "tests/sim/support/helpers.hpp"

namespace everroad::testing {
namespace {

void expect_vertex(const Mesh& mesh, std::size_t index, const glm::dvec3& position) {
  EXPECT_LT(glm::distance(mesh.positions.at(index), position), 1e-9) << index;
}

/// The meshes of neighbouring segments meet, and their V differs by whole tiles at most.
void expect_segments_to_join(const World& world, double within_m) {
  const Road& road = world.road();
  for (const SegmentSlot slot : road.live()) {
    const Segment& segment = road.segment(slot);
    const Mesh mesh = world.mesh(segment);
    ASSERT_EQ(find_mesh_fault(mesh), "") << segment.id;
    EXPECT_EQ(mesh.uvs.front().y, world.v_range(segment).min);
    EXPECT_EQ(mesh.uvs.back().y, world.v_range(segment).max);
    if (segment.next == kNoSegment) continue;
    const Mesh next = world.mesh(road.segment(segment.next));
    EXPECT_LT(glm::distance(mesh.positions.back(), next.positions[1]), within_m);
    EXPECT_LT(glm::distance(mesh.positions.end()[-2], next.positions[0]), within_m);
    EXPECT_NEAR(std::remainder(mesh.uvs.back().y - next.uvs.front().y, 1), 0, 1e-5);
  }
}

TEST(Meshes, OfAStraightAreAsWorkedOutByHand) {
  Scenario scenario = polyline({{0, 0}, {0, 30}});
  scenario.spline->samples_per_span = 2;
  scenario.spline->width_m = 4;
  scenario.spline->tile_length_m = 10;
  scenario.spline->uv_scale = 2;
  const Mesh mesh = whole_mesh(scenario);
  EXPECT_EQ(mesh.positions,
            (std::vector<glm::dvec3>{
                {2, 0, 0}, {-2, 0, 0}, {2, 0, 15}, {-2, 0, 15}, {2, 0, 30}, {-2, 0, 30}}));
  for (std::size_t i = 0; i < 6; ++i) {
    EXPECT_EQ(mesh.uvs[i].x, static_cast<double>(i % 2));
    EXPECT_NEAR(mesh.uvs[i].y, mesh.positions[i].z / 10 * 2, 1e-12);
  }
  EXPECT_EQ(mesh.normals, std::vector<glm::vec3>(6, {0, 1, 0}));
  EXPECT_EQ(mesh.indices, (std::vector<std::uint32_t>{0, 1, 2, 1, 3, 2, 2, 3, 4, 3, 5, 4}));
  EXPECT_EQ(mesh.min, glm::dvec3(-2, 0, 0));
  EXPECT_EQ(mesh.max, glm::dvec3(2, 0, 30));
}

TEST(Meshes, SampleABezierAtEvenStepsOfT) {
  Scenario scenario = drawn({{.handle_out = Xyz{.z = 60}}, {100, 8, 100, Xyz{.x = -60}}});
  scenario.spline->samples_per_span = 4;
  const Mesh mesh = whole_mesh(scenario);
  ASSERT_EQ(mesh.positions.size(), 10U);
  // Half way it is at (27.5, 4, 72.5), and goes along (105, 12, 105).
  const double aside_m = 3.5 / std::numbers::sqrt2;
  expect_vertex(mesh, 4, {27.5 + aside_m, 4, 72.5 - aside_m});
  expect_vertex(mesh, 5, {27.5 - aside_m, 4, 72.5 + aside_m});
  EXPECT_LT(glm::distance(mesh.normals[4], glm::normalize(glm::vec3(-6, 105, -6))), 1e-6);
  expect_vertex(mesh, 8, {100, 8, 96.5});

  // 25 times (3t^2, 3t - t^3), which is 25 (3t + t^3) long.
  scenario.spline->points = {{.handle_out = Xyz{.z = 25}}, {75, 0, 50, Xyz{.x = -50}}};
  EXPECT_NEAR(whole_mesh(scenario).uvs[4].y, 40.625, 1e-6);
  EXPECT_NEAR(whole_mesh(scenario).uvs[8].y, 100, 1e-6);
}

TEST(Meshes, KeepTheirWidthThroughASharpCorner) {
  for (const int samples : {2, 12, 64}) {
    Scenario scenario = polyline({{0, 0}, {0, 40}, {40, 40}});
    scenario.spline->samples_per_span = samples;
    const Mesh mesh = whole_mesh(scenario);
    ASSERT_EQ(std::ssize(mesh.positions), 4 * samples + 2);
    EXPECT_EQ(find_mesh_fault(mesh), "");
    for (int vertex = 0; vertex < std::ssize(mesh.positions); ++vertex) {
      const double left_m = vertex % 2 == 0 ? 3.5 : -3.5;
      if (vertex / 2 <= samples) {
        EXPECT_NEAR(mesh.positions[vertex].x, left_m, 1e-9);
      }
      if (vertex / 2 >= samples) {
        EXPECT_NEAR(mesh.positions[vertex].z, 40 - left_m, 1e-9);
      }
    }
    EXPECT_NEAR(mesh.uvs.back().y, 80, 1e-9);
  }
}

TEST(Meshes, OfALoopRunOnToAWholeNumberOfTiles) {
  Scenario square = polyline({{0, 0}, {0, 100}, {100, 100}, {100, 0}}, true);
  square.spline->tile_length_m = 30;
  const Scenario ring{.ring = RingSettings{.length_m = 400, .tile_length_m = 30}};
  for (const Scenario& scenario : {square, ring}) {
    const Mesh mesh = whole_mesh(scenario);
    const std::size_t steps = mesh.uvs.size() / 2 - 1;
    EXPECT_EQ(mesh.uvs.back().y, 13);
    for (std::size_t i = 0; i < mesh.uvs.size(); i += 2) {
      EXPECT_NEAR(mesh.uvs[i].y, 6.5 * static_cast<double>(i) / static_cast<double>(steps), 1e-6);
    }
    expect_vertex(mesh, 2 * steps, mesh.positions[0]);
    expect_vertex(mesh, 2 * steps + 1, mesh.positions[1]);
    expect_segments_to_join(World(scenario), 1e-4);
  }
  square.spline->tile_length_m = 5000;
  EXPECT_EQ(whole_mesh(square).uvs.back().y, 1);
}

TEST(Meshes, OfTheHighwayLoseNothingFarOut) {
  const Scenario scenario{.highway = HighwaySettings{.min_curve_deg = 10, .tile_length_m = 7},
                          .players = {{.start_m = 1e10 - 1000}}};
  const World world(scenario);
  expect_segments_to_join(world, 1e-4);
  for (const SegmentSlot slot : world.road().live()) {
    const Segment& segment = world.road().segment(slot);
    const auto [from_v, to_v] = world.v_range(segment);
    EXPECT_NEAR(to_v - from_v, segment.centre.length_m() / 7, 0.5);
  }

  const Mesh stretch = whole_mesh(scenario, Range{1e10 - 1234.5, 1e10 - 10});
  EXPECT_EQ(find_mesh_fault(stretch), "");
  const auto middle = [&](std::size_t i) {
    return (stretch.positions[i] + stretch.positions[i + 1]) / 2.0;
  };
  EXPECT_NEAR(middle(0).z, 1e10 - 1234.5, 1e-3);
  EXPECT_NEAR(middle(stretch.positions.size() - 2).z, 1e10 - 10, 1e-3);
  for (std::size_t i = 2; i < stretch.positions.size(); i += 2) {
    EXPECT_NEAR(7 * (stretch.uvs[i].y - stretch.uvs[i - 2].y),
                glm::distance(middle(i), middle(i - 2)), 2e-3);
  }
}

void mesh_seeds(std::uint64_t first, std::uint64_t count) {
  std::set<std::uint64_t> twisted;
  for (std::uint64_t seed = first; seed < first + count; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Dice dice(seed);
    Scenario scenario = any_world(dice, any_drawn_road).current_scenario();
    scenario.spline->samples_per_span = static_cast<int>(dice.edgy(2, 64));
    const Mesh mesh = whole_mesh(scenario);
    ASSERT_EQ(find_mesh_fault(mesh), "");
    for (std::size_t i = 2; i < mesh.uvs.size(); i += 2) {
      const std::size_t left = i - 2;
      const bool plain =
          mesh.indices[3 * left + 1] == left + 1 && mesh.indices[3 * left + 4] == left + 3;
      if (!plain && scenario.spline->samples_per_span > 3) twisted.insert(seed);
      ASSERT_GT(mesh.uvs[i].y, mesh.uvs[i - 2].y);
      ASSERT_GT(glm::distance(mesh.positions[i], mesh.positions[i + 1]),
                0.97 * scenario.lanes.carriageway_m());
    }
    expect_segments_to_join(World(scenario), 1e-3);
  }
  // A step twists if it is far too coarse for its bend, or a corner's arc hides a tighter bend.
  EXPECT_LE(twisted.size(), count / 1000);
}

TEST(Meshes, OfAnyDrawnRoadFaceUpAndJoin) {
  mesh_seeds(0, 200);
}

TEST(SlowMeshes, OfAnyDrawnRoadFaceUpAndJoin) {
  mesh_seeds(200, 5000);
}

}  // namespace
}  // namespace everroad::testing
