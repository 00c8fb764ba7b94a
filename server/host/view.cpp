#include "server/host/view.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include "proto/codec/geometry.hpp"
#include "server/host/limits.hpp"
#include "sim/math/check_ranges.hpp"
#include "sim/math/invalid_input.hpp"
#include "sim/road/path.hpp"
#include "sim/world/queries.hpp"

namespace everroad::host {
namespace {

glm::dvec3 start_of(const Segment& segment) {
  return segment.anchor + glm::dvec3(segment.centre.knots().front().position);
}

/// Those of `candidates` whose centre line comes within `radius_m` of `point`.
std::vector<SegmentId> segments_near(const Road& road, std::span<const SegmentSlot> candidates,
                                     const glm::dvec3& point, double radius_m) {
  std::vector<SegmentId> near;
  for (const SegmentSlot& slot : candidates) {
    const Segment& segment = road.segment(slot);
    const double to_start_m = glm::distance(start_of(segment), point);
    if (to_start_m > radius_m + segment.centre.length_m()) continue;
    if (to_start_m <= radius_m || closest_point(road, {&slot, 1}, point).distance_m <= radius_m) {
      near.push_back(segment.id);
    }
  }
  return near;
}

std::vector<SegmentId> segments_around(const Road& road, const VehicleState& vehicle,
                                       double radius_m) {
  // No way round a ring is twice as long as the straight line.
  const auto candidates = path_segments_around(road, road.find(vehicle.segment), 2 * radius_m);
  std::vector<SegmentId> ids = segments_near(road, candidates, vehicle.position, radius_m);
  // A small radius may not reach from an outer lane to the centre line.
  if (std::ranges::find(ids, vehicle.segment) == ids.end()) ids.push_back(vehicle.segment);
  std::ranges::sort(ids);
  return ids;
}

std::vector<SegmentId> segments_of(const Window& window) {
  std::vector<SegmentId> ids(window.segment_count);
  std::iota(ids.begin(), ids.end(), window.first_segment);
  return ids;
}

std::vector<SegmentId> seen_from(const World& world, const glm::dvec3& point, double radius_m) {
  const double distance_m = closest_point(world, {.point = point}).match.distance_m;
  std::vector<SegmentId> ids = segments_near(world.road(), world.road().live(), point, radius_m);
  if (ids.empty()) {
    refuse("radius_m", radius_m, fmt::format("the road is {:.1f} m from point_m", distance_m));
  }
  return ids;
}

}  // namespace

View::View(const v1::WatchRequest& request, const World& world)
    : radius_m_(request.has_radius_m() ? request.radius_m() : kDefaultViewRadiusM) {
  if (world.scenario().highway &&
      (request.has_vehicle() || request.has_point_m() || request.has_radius_m())) {
    throw InvalidInput(
        "vehicle, point_m and radius_m are for the ring: on the highway, a view is a focus's "
        "window");
  }
  check_range("radius_m", radius_m_, Range{1, kMaxViewRadiusM});

  if (request.has_focus()) {
    vehicle_ = world.focus(request.focus()).vehicle;
    follows_focus_ = true;
  } else if (request.has_vehicle()) {
    vehicle_ = world.vehicle(request.vehicle()).id;
  } else if (request.has_point_m()) {
    fixed_ = seen_from(world, codec::from_message(request.point_m()), radius_m_);
  } else if (const std::vector<Focus> foci = world.foci(); !foci.empty()) {
    vehicle_ = foci.front().vehicle;
    follows_focus_ = true;
  } else {
    const Road& road = world.road();
    fixed_ = seen_from(world, start_of(road.segment(road.live().front())), radius_m_);
  }
}

std::optional<Focus> View::focus(const World& world) const {
  if (!follows_focus_) return std::nullopt;
  return world.focus(*vehicle_);
}

std::vector<SegmentId> View::segments(const World& world) const {
  if (!vehicle_) return fixed_;
  if (const auto followed = focus(world); followed && followed->window) {
    return segments_of(*followed->window);
  }
  return segments_around(world.road(), world.vehicle(*vehicle_), radius_m_);
}

}  // namespace everroad::host
