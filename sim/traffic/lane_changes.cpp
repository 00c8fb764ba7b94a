#include "sim/traffic/lane_changes.hpp"

#include <algorithm>
#include <cmath>

namespace everroad {
namespace {

/// Like Road::abreast, but a body beyond its lane's end gives a shadow beyond its own, so that the
/// two always cross a seam together.
float shadow_along_m(const Road& road, LanePlace body, LaneId to) {
  constexpr float kClearlyM = 1e-3F;
  const Lane& lane = road.lane(body.lane);
  if (body.along_m >= 0 && body.along_m <= lane.length_m) {
    return road.abreast(body.lane, body.along_m, to);
  }

  const Lane& target = road.lane(to);
  const bool onward = body.along_m > 0;
  const bool past_end = onward == (lane.direction == target.direction);
  const LaneId next = onward ? lane.next : lane.previous;
  float beyond_m = onward ? body.along_m - lane.length_m : -body.along_m;
  if (next != kNoLane) {
    const LaneId next_to = past_end ? target.next : target.previous;
    const float there_m = shadow_along_m(
        road, {next, onward ? beyond_m : road.lane(next).length_m - beyond_m}, next_to);
    beyond_m = past_end ? there_m : road.lane(next_to).length_m - there_m;
  }
  beyond_m = std::max(beyond_m, kClearlyM);
  return past_end ? target.length_m + beyond_m : -beyond_m;
}

/// In a bend, a vehicle outside its lane's middle gains less along the lane than it drives. Body
/// and shadow have just moved equally far, so how far they are from abreast tells the bend.
float drift_m(const Traffic& traffic, const Road& road, const LaneChange& change) {
  const Vehicles& vehicles = traffic.vehicles;
  const float tick_s = traffic.rules.tick_s;
  const float driven_m = (std::abs(vehicles.speed_mps[change.body]) -
                          vehicles.acceleration_mps2[change.body] * tick_s / 2) *
                         tick_s;
  if (driven_m <= 0) return 0;
  const float abreast_m =
      shadow_along_m(road, traffic.place_of(change.body), vehicles.lane[change.shadow]);
  const float longer_m =
      traffic.facing(change.shadow) * (abreast_m - vehicles.along_m[change.shadow]);
  const float share = math::smoothstep(change.progress + change.progress_per_tick / 2);
  // At a crawl, rounding can outweigh the bend.
  const float extra_m = std::max(share * longer_m, -0.9F * driven_m);
  return -traffic.facing(change.body) * driven_m * extra_m / (driven_m + extra_m);
}

}  // namespace

bool fits_between(const Traffic& traffic, Row body, const Neighbours& neighbours,
                  float limit_mps2) {
  const Vehicles& vehicles = traffic.vehicles;
  const auto& [ahead, behind] = neighbours;
  const float speed = std::abs(vehicles.speed_mps[body]);
  if (!can_follow(vehicles.driver(body), speed, ahead.gap_m, ahead.speed_mps, limit_mps2)) {
    return false;
  }
  return !behind || can_follow(vehicles.driver(behind.row), greater(behind.speed_mps, 0),
                               behind.gap_m, speed, limit_mps2);
}

void give_up(LaneChange& change) {
  change.progress_per_tick = -std::abs(change.progress_per_tick);
}

void advance_lane_changes(Traffic& traffic, const Road& road) {
  Vehicles& vehicles = traffic.vehicles;
  for (LaneChange& change : traffic.changes) {
    vehicles.along_m[change.body] += drift_m(traffic, road, change);
    change.progress = std::clamp(change.progress + change.progress_per_tick, 0.0F, 1.0F);
    bring_shadow_abreast(traffic, road, change);
  }
}

void bring_shadow_abreast(Traffic& traffic, const Road& road, const LaneChange& change) {
  Vehicles& vehicles = traffic.vehicles;
  vehicles.along_m[change.shadow] =
      shadow_along_m(road, traffic.place_of(change.body), vehicles.lane[change.shadow]);
  vehicles.speed_mps[change.shadow] =
      traffic.facing(change.shadow) * std::abs(vehicles.speed_mps[change.body]);
}

void finish_lane_changes(Traffic& traffic, const Road& road) {
  // Backward, since ending a change moves the last one into its place.
  for (std::size_t index = traffic.changes.size(); index-- > 0;) {
    const LaneChange change = traffic.changes[index];
    if (change.progress == 1) {
      traffic.relocate(road, change.body, traffic.place_of(change.shadow),
                       traffic.vehicles.status[change.shadow].wrong_way);
      ++traffic.lane_changes;
    } else if (change.progress == 0) {
      traffic.end_change(road, change.body);
    }
  }
}

}  // namespace everroad
