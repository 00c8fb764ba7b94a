#include "proto/codec/road.hpp"

#include <cmath>
#include <string>
#include <utility>

#include "proto/codec/geometry.hpp"
#include "proto/codec/kept_segment.hpp"
#include "sim/math/invalid_input.hpp"
#include "sim/road/waypoints.hpp"
#include "sim/spline/spline.hpp"

namespace everroad::codec {
namespace {

v1::Side side_message(Side side) {
  switch (side) {
    case Side::kLeft: return v1::SIDE_LEFT;
    case Side::kCentre: return v1::SIDE_CENTRE;
    case Side::kRight: return v1::SIDE_RIGHT;
  }
  return v1::SIDE_UNSPECIFIED;
}

void write_pose(const Knot& knot, v1::Pose* out) {
  write(knot.position, out->mutable_position_m());
  out->set_heading_rad(heading_of(knot.tangent));
  out->set_pitch_rad(pitch_of(knot.tangent));
}

void write_line(std::span<const CurvePoint> points,
                google::protobuf::RepeatedPtrField<v1::Waypoint>* out) {
  for (const CurvePoint& point : points) {
    v1::Waypoint* waypoint = out->Add();
    write(point.position, waypoint->mutable_position_m());
    write(point.direction, waypoint->mutable_direction());
  }
}

void write_lane(const Lane& lane, v1::Lane* out) {
  out->set_index(lane.index);
  out->set_direction(to_message(lane.direction));
  out->set_side(side_message(lane.side));
  out->set_offset_m(lane.offset_m);
  out->set_width_m(lane.width_m);
  out->set_length_m(lane.length_m);
  out->set_speed_limit_mps(lane.speed_limit_mps);
}

using Floats = google::protobuf::RepeatedField<float>;

void append(const glm::vec3& vector, Floats* out) {
  for (const float each : {vector.x, vector.y, vector.z}) out->Add(each);
}

/// V at a segment's two ends. Far along a road, a float could not hold its fraction, which is all
/// that matters, so a whole number is taken from both.
std::pair<float, float> reduced_v(const Segment& segment, const World& world) {
  const Range v = world.v_range(segment);
  const double whole_tiles = std::floor(v.min);
  return {static_cast<float>(v.min - whole_tiles), static_cast<float>(v.max - whole_tiles)};
}

void write_start(const Segment& segment, const Road& road, auto* out) {
  if (road.is_finite()) out->set_start_m(road.start_m(road.find(segment.id)));
}

v1::RoadKind road_kind(const World& world) {
  if (world.spline() != nullptr) return v1::ROAD_KIND_SPLINE;
  return world.road().is_finite() ? v1::ROAD_KIND_RING : v1::ROAD_KIND_HIGHWAY;
}

}  // namespace

v1::Direction to_message(Direction direction) {
  return direction == Direction::kForward ? v1::DIRECTION_FORWARD : v1::DIRECTION_ONCOMING;
}

void write(const PathPoint& point, v1::PathPoint* out) {
  out->set_segment(point.segment);
  out->set_along_m(point.along_m);
  write(point.position, out->mutable_position_m());
  write(point.direction, out->mutable_direction());
  out->set_distance_m(point.distance_m);
}

void write(const Segment& segment, const World& world, v1::Segment* out) {
  write_without_lane_waypoints(segment, world, out);
  for (const Lane& lane : world.road().lanes(segment)) {
    write_line(lane_waypoints(world.road(), lane),
               out->mutable_lanes(lane.index)->mutable_waypoints());
  }
}

void write_without_lane_waypoints(const Segment& segment, const World& world, v1::Segment* out) {
  write_without_lanes(segment, world, out);
  for (const Lane& lane : world.road().lanes(segment)) write_lane(lane, out->add_lanes());
}

void write_without_lanes(const Segment& segment, const World& world, v1::Segment* out) {
  const Road& road = world.road();
  out->set_id(segment.id);
  write(segment.anchor, out->mutable_anchor_m());
  if (const auto& highway = world.scenario().highway) {
    out->set_pool_slot(pool_slot(segment.id, highway->pool_size));
    if (segment.style != kNoStyle) out->set_style(highway->styles.at(segment.style).name);
  }
  write_pose(segment.centre.knots().front(), out->mutable_start());
  write_pose(segment.centre.knots().back(), out->mutable_end());
  out->set_length_m(segment.centre.length_m());
  write_line(centre_waypoints(road, segment), out->mutable_centre_line());
  out->set_median_m(static_cast<float>(road.cross_section().median_m));
  out->set_shoulder_m(static_cast<float>(road.cross_section().shoulder_m));
  out->set_verge_m(static_cast<float>(road.cross_section().verge_m));
  out->set_surface_m(static_cast<float>(road.surface_m()));
  out->set_revision(segment.revision);
  write_start(segment, road, out);
}

void write_mesh(const Segment& segment, const World& world, v1::Mesh* out) {
  const Mesh mesh = world.mesh(segment);
  const auto local = [&](const glm::dvec3& point) { return glm::vec3(point - segment.anchor); };
  for (const glm::dvec3& position : mesh.positions) {
    append(local(position), out->mutable_positions_m());
  }
  for (const glm::vec3& normal : mesh.normals) append(normal, out->mutable_normals());
  const double first_v = mesh.uvs.front().y;
  for (std::size_t i = 0; i < mesh.uvs.size(); i += 2) {
    out->add_shares(static_cast<float>((mesh.uvs[i].y - first_v) / (mesh.uvs.back().y - first_v)));
  }
  const auto [start_v, end_v] = reduced_v(segment, world);
  lay_tiles(start_v, end_v, *out);
  out->mutable_indices()->Add(mesh.indices.begin(), mesh.indices.end());
  write(local(mesh.min), out->mutable_min_m());
  write(local(mesh.max), out->mutable_max_m());
}

void write_kept(const Segment& segment, const World& world, v1::KeptSegment* out) {
  out->set_id(segment.id);
  write_start(segment, world.road(), out);
  const auto [start_v, end_v] = reduced_v(segment, world);
  out->set_start_v(start_v);
  out->set_end_v(end_v);
}

void write_road(const World& world, v1::Road* out) {
  const Road& road = world.road();
  out->set_kind(road_kind(world));
  out->set_revision(road.revision());
  if (road.is_finite()) out->set_length_m(road.length_m());
  out->set_loop(road.form().loop);
  out->set_left_hand_traffic(road.left_hand_traffic());
  out->set_turned_round(road.form().turned_round);
  if (world.scenario().race) out->set_start_line_m(world.start_line_m());
  if (const Spline* spline = world.spline()) out->set_spline_revision(spline->revision());
}

const Segment& live_segment(const World& world, SegmentId id) {
  const SegmentSlot slot = world.road().find(id);
  if (slot == kNoSegment) throw NotFound("segment = " + std::to_string(id) + ": it is not live");
  return world.road().segment(slot);
}

}  // namespace everroad::codec
