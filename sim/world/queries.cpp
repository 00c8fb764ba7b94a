#include "sim/world/queries.hpp"

#include <cmath>

#include <glm/geometric.hpp>

#include "sim/math/check_ranges.hpp"
#include "sim/traffic/poses.hpp"
#include "sim/world/validate.hpp"

namespace everroad {
namespace {

constexpr Range kCoordinateRange{-1e12, 1e12};
constexpr Range kLookAheadRange{0, 1e6};

void check_point(const glm::dvec3& point) {
  check_range("point_m.x", point.x, kCoordinateRange);
  check_range("point_m.y", point.y, kCoordinateRange);
  check_range("point_m.z", point.z, kCoordinateRange);
}

/// The segments that must be searched.
Found<std::vector<SegmentSlot>> segments_for(const World& world, const PathSearch& search) {
  check_point(search.point);
  if (search.lane) check_lane("lane", *search.lane, world.scenario());
  const Road& road = world.road();
  if (search.near_focus) {
    const Row row = world.row_of(world.focus(*search.near_focus).vehicle);
    const double distance_m = glm::distance(position_of(world.traffic(), road, row), search.point);
    const SegmentSlot slot = road.lane(world.traffic().vehicles.lane[row]).segment;
    if (distance_m <= world.scenario().search_radius_m && road.segment(slot).on_path) {
      if (road.form().winds) {
        const double aside_m =
            std::abs(offset_of(world.traffic(), road, row)) + road.cross_section().carriageway_m();
        return {
            segments_within(road, search.point, distance_m + aside_m + road.waypoint_spacing_m()),
            SearchScope::kNearFocus};
      }
      // The answer is no further from the point than the road beside the focus is, and no road
      // winds to more than twice the straight way.
      const double straight_m = 2 * (distance_m + road.cross_section().carriageway_m() +
                                     std::abs(offset_of(world.traffic(), road, row))) +
                                road.waypoint_spacing_m();
      return {path_segments_around(road, slot, 2 * straight_m), SearchScope::kNearFocus};
    }
  }
  return {path_segments_near(road, search.point), SearchScope::kWholePath};
}

PathPoint point_abreast(const World& world, Row row) {
  const auto [lane, along_m] = world.traffic().place_of(row);
  const Road& road = world.road();
  PathPoint point = path_point(road, road.segment_of(lane), road.spot_of(lane, along_m));
  point.distance_m = glm::distance(point.position, position_of(world.traffic(), road, row));
  return point;
}

/// Looks along a lane as far as it is live, with no limit of sight. `gap_m` starts as minus the
/// asker's half length.
std::optional<VehicleAhead> first_along(const World& world, LanePlace from, bool against,
                                        double gap_m, Row asker) {
  const Traffic& traffic = world.traffic();
  const Road& road = world.road();
  const auto progress_m = [&](LaneId lane, float along_m) {
    return against ? road.lane(lane).length_m - along_m : along_m;
  };
  // From the asker to where the lane that is being searched begins.
  double start_m = -progress_m(from.lane, from.along_m);
  int visits_to_first = 0;
  for (LaneId lane = from.lane; lane != kNoLane && visits_to_first < 2;
       lane = against ? road.lane(lane).previous : road.lane(lane).next) {
    if (lane == from.lane) ++visits_to_first;
    Row nearest = kNoRow;
    double nearest_m = kFarM;
    for (Row row = traffic.order.front(lane); row != kNoRow; row = traffic.order.next_behind(row)) {
      const double distance_m = start_m + progress_m(lane, traffic.vehicles.along_m[row]);
      if (distance_m <= 0 || distance_m >= nearest_m || traffic.body_of(row) == asker) continue;
      nearest = row;
      nearest_m = distance_m;
    }
    if (nearest != kNoRow) {
      return VehicleAhead{state_of(traffic, road, traffic.body_of(nearest)),
                          gap_m + nearest_m - traffic.vehicles.half_length_m[nearest]};
    }
    start_m += road.lane(lane).length_m;
  }
  return std::nullopt;
}

}  // namespace

Found<PathPoint> closest_point(const World& world, const PathSearch& search) {
  const auto [segments, scope] = segments_for(world, search);
  return {closest_point(world.road(), segments, search.point, search.lane), scope};
}

Found<WaypointMatch> closest_waypoint(const World& world, const PathSearch& search) {
  const auto [segments, scope] = segments_for(world, search);
  return {closest_waypoint(world.road(), segments, search.point, search.lane), scope};
}

PathPoint focus_point(const World& world, VehicleId focus) {
  return point_abreast(world, world.row_of(world.focus(focus).vehicle));
}

glm::vec3 direction_ahead(const World& world, VehicleId focus, double distance_m) {
  check_range("distance_m", distance_m, kLookAheadRange);
  const PathPoint from = focus_point(world, focus);
  const Direction toward = direction_of(world.traffic(), world.road(), world.row_of(focus));
  return general_direction(world.road(), from, toward, distance_m);
}

glm::vec3 direction_ahead(const World& world, const glm::dvec3& point, double distance_m) {
  check_range("distance_m", distance_m, kLookAheadRange);
  return general_direction(world.road(), closest_point(world, {.point = point}).match,
                           Direction::kForward, distance_m);
}

std::optional<SegmentMatch> segment_holding(const World& world, const glm::dvec3& point) {
  check_point(point);
  return segment_holding(world.road(), point);
}

SegmentMatch segment_holding(const World& world, VehicleId vehicle) {
  const Row row = world.row_of(vehicle);
  const Road& road = world.road();
  const float offset_m = offset_of(world.traffic(), road, row);
  return {road.segment_of(world.traffic().vehicles.lane[row]).id, offset_m,
          std::abs(offset_m) <= road.cross_section().paved_m()};
}

std::optional<VehicleAhead> vehicle_ahead(const World& world, VehicleId vehicle) {
  const Traffic& traffic = world.traffic();
  const Row body = world.row_of(vehicle);
  std::optional<VehicleAhead> nearest;
  for (const Row row : {body, traffic.shadow_of(body)}) {
    if (row == kNoRow) continue;
    const auto found =
        first_along(world, traffic.place_of(row), traffic.vehicles.status[row].wrong_way,
                    -traffic.vehicles.half_length_m[row], body);
    if (found && (!nearest || found->gap_m < nearest->gap_m)) nearest = found;
  }
  return nearest;
}

std::optional<VehicleAhead> vehicle_ahead(const World& world, const glm::dvec3& point, int lane) {
  const PathPoint from = closest_point(world, {.point = point, .lane = lane}).match;
  const Segment& segment = world.road().segment(world.road().find(from.segment));
  return first_along(world, {segment.first_lane + lane, from.along_m}, false, 0, kNoRow);
}

}  // namespace everroad
