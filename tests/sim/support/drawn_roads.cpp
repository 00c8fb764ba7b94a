#include "tests/sim/support/drawn_roads.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <glm/geometric.hpp>

#include "sim/math/hash.hpp"
#include "sim/world/survey.hpp"

namespace everroad::testing {
namespace {

Xyz any_offset(Dice& dice, double size_m) {
  return {dice.between(-size_m, size_m), dice.between(-size_m, size_m) / 20,
          dice.between(-size_m, size_m)};
}

SetRoad any_setting(Dice& dice) {
  switch (dice.whole(0, 5)) {
    case 0: return {.width_m = dice.pick({0.5, 6, 7, 12})};
    case 1: return {.samples_per_span = dice.whole(2, 64), .tile_length_m = dice.pick({1, 7})};
    case 2: return {.placement = Placement{dice.pick({0, 50, 1e9}), 3, -20, dice.between(-4, 4)}};
    case 3: return {.flips_with_handedness = dice.one_in(2)};
    default: return {.closed_loop = dice.one_in(2)};
  }
}

SplineEdit any_edit(Dice& dice, const Spline& spline) {
  const int count = static_cast<int>(spline.settings().points.size());
  const int index = static_cast<int>(dice.edgy(0, count - 1));
  const WorldPoint point = spline.world_point(index);
  const glm::dvec3 before = spline.world_point((index + count - 1) % count).position;
  const auto near = [&](const glm::dvec3& place) {
    return Xyz::of(place + any_offset(dice, dice.pick({0, 1, 10, 60})).vector());
  };
  switch (dice.whole(0, 8)) {
    case 0: return {AddPoint{.index = index, .position_m = near((point.position + before) / 2.0)}};
    case 1: return {AddPoint{.index = index + 1, .position_m = near(point.position)}};
    case 2: return {RemovePoint{index}};
    case 3: return {SetHandle{index, Handle::kIn, near(point.handle_in)}};
    case 4: return {SetHandle{index, dice.one_in(2) ? Handle::kIn : Handle::kOut}};
    case 5: return {SetSpan{index, dice.one_in(2)}};
    case 6: return {any_setting(dice)};
    default: return {MovePoint{index, near(point.position)}};
  }
}

double area(const Planar& a, const Planar& b, const Planar& c) {
  return (b.y - a.y) * (c.x - a.x) - (b.x - a.x) * (c.y - a.y);
}

}  // namespace

Scenario drawn(std::vector<SplinePoint> points, bool closed_loop) {
  return {.tick_rate_hz = 20,
          .spline = SplineSettings{.points = std::move(points), .closed_loop = closed_loop},
          .traffic = {.density_per_lane_km = 0}};
}

Scenario polyline(const std::vector<Planar>& places, bool closed_loop) {
  std::vector<SplinePoint> points;
  points.reserve(places.size());
  for (const Planar& place : places)
    points.push_back({.x = place.x, .z = place.y, .bezier_to_next = false});
  return drawn(points, closed_loop);
}

Scenario any_drawn_road(Dice& dice) {
  const int count = static_cast<int>(dice.pick({3, 4, 7, 15, 60}));
  const double radius_m = dice.pick({40, 150, 500});
  const double span_m = 2 * std::numbers::pi * radius_m / count;
  std::vector<SplinePoint> points;
  for (int i = 0; i < count; ++i) {
    const double angle = 2 * std::numbers::pi * i / count;
    const double out_m = radius_m + dice.between(-0.15, 0.15) * span_m;
    SplinePoint point{out_m * std::sin(angle), dice.between(0, span_m / 12),
                      out_m * std::cos(angle)};
    const glm::dvec3 onward = glm::dvec3(std::cos(angle), 0, -std::sin(angle)) * (span_m / 3);
    if (dice.one_in(4)) point.handle_out = Xyz::of(onward + any_offset(dice, span_m / 8).vector());
    if (dice.one_in(4)) point.handle_in = Xyz::of(onward * dice.pick({0, -0.001, -1, -1}));
    point.bezier_to_next = !dice.one_in(4);
    points.insert(points.end(), dice.one_in(12) ? 2 : 1, point);
  }
  Scenario scenario = drawn(points, dice.one_in(2));
  scenario.seed = dice.whole(0, 1'000'000);
  scenario.tick_rate_hz = dice.pick({5, 10, 60});
  scenario.left_hand_traffic = dice.one_in(3);
  scenario.lanes = {.forward = dice.whole(1, 3),
                    .oncoming = dice.whole(0, 2),
                    .shoulder_m = dice.pick({0, 0, 1})};
  scenario.traffic = {.truck_share = dice.pick({0, 0.2})};
  if (dice.one_in(3)) {
    scenario.traffic.count = dice.whole(0, 30);
  } else {
    scenario.traffic.density_per_lane_km = dice.pick({3, 15, 50, 100});
  }
  scenario.players.resize(dice.whole(0, 2), {.cruise_speed_mps = 45});
  return scenario;
}

Command any_road_change(Dice& dice, const World& world) {
  if (world.spline() == nullptr || dice.one_in(6)) return FlipHandedness{};
  EditSpline batch;
  for (int edits = dice.one_in(4) ? 3 : 1; edits > 0; --edits) {
    batch.edits.push_back(any_edit(dice, *world.spline()));
  }
  return batch;
}

double distance_from_mesh_m(const Mesh& mesh, const glm::dvec3& point) {
  double least_m = INFINITY;
  for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
    bool inside = true;
    for (std::size_t side = 0; side < 3; ++side) {
      const Planar from = planar(mesh.positions[mesh.indices[first + side]] - point);
      const Planar to = planar(mesh.positions[mesh.indices[first + (side + 1) % 3]] - point);
      inside = inside && area(from, to, {}) >= 0;
      const double share =
          std::clamp(-glm::dot(from, to - from) / glm::dot(to - from, to - from), 0.0, 1.0);
      least_m = std::min(least_m, glm::length(from + (to - from) * share));
    }
    if (inside) return 0;
  }
  return least_m;
}

std::string find_mesh_fault(const Mesh& mesh) {
  for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
    const bool sound = std::isfinite(glm::length(mesh.positions[i]) + mesh.uvs[i].y) &&
                       std::abs(glm::length(mesh.normals[i]) - 1) < 1e-5 && mesh.normals[i].y > 0;
    if (!sound) return "vertex " + std::to_string(i) + " is not sound";
  }
  for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
    const auto corner = [&](std::size_t i) {
      return planar(mesh.positions[mesh.indices[first + i]]);
    };
    if (!(area(corner(0), corner(1), corner(2)) > 0)) {
      return "triangle " + std::to_string(first / 3) + " does not face up";
    }
  }
  return {};
}

Mesh whole_mesh(const Scenario& scenario, std::optional<Range> stretch_m) {
  const Survey found = survey(scenario, stretch_m);
  return build_mesh(found.samples, Band::centred(found.road.surface_m()));
}

std::uint64_t geometry_hash(const Road& road) {
  Hasher hasher;
  const auto add = [&](auto... numbers) { (hasher.add(numbers), ...); };
  hasher.add(road);
  for (const SegmentSlot slot : road.live()) {
    const Segment& segment = road.segment(slot);
    add(segment.anchor.x, segment.anchor.y, segment.anchor.z, segment.next, segment.previous);
    for (const auto& [position, tangent, along_m, turn] : segment.centre.knots()) {
      add(position.x, position.y, position.z, tangent.x, tangent.y, tangent.z, along_m, turn);
    }
    for (const Lane& lane : road.lanes(segment)) {
      add(lane.length_m, lane.min_radius_m, lane.offset_m, lane.next, lane.previous, lane.side);
    }
  }
  return hasher.finish();
}

}  // namespace everroad::testing
