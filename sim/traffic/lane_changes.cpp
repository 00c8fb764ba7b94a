#include "sim/traffic/lane_changes.hpp"

#include <algorithm>
#include <cmath>

namespace everroad {
namespace {

/// How many metres of lane `to` lie abreast of one metre of another lane, at a place on that.
float length_ratio(const Road& road, LanePlace place, LaneId to) {
  const Lane& lane = road.lane(place.lane);
  if (lane.even) return road.lane(to).length_m / lane.length_m;
  const float curvature =
      road.segment(lane.segment)
          .centre.curvature(road.spot_of(place.lane, place.along_m), lane.offset_m);
  return 1 + (lane.offset_m - road.lane(to).offset_m) * curvature;
}

/// In a bend, a vehicle outside its lane's middle gains less along the lane than it drives.
float drift_m(const Traffic& traffic, const Road& road, const LaneChange& change) {
  const float tick_s = traffic.rules.tick_s;
  const float gained_mps =
      traffic.facing(change.body) * traffic.vehicles.acceleration_mps2[change.body] * tick_s;
  const float driven_m = (traffic.vehicles.speed_mps[change.body] - gained_mps / 2) * tick_s;
  LanePlace midway = traffic.place_of(change.body);
  midway.along_m -= driven_m / 2;
  const float excess = (length_ratio(road, midway, traffic.vehicles.lane[change.shadow]) - 1) *
                       math::smoothstep(change.progress + change.progress_per_tick / 2);
  return -driven_m * excess / (1 + excess);
}

/// Like Road::abreast, but a body beyond its lane's end gives a shadow beyond its own, so that the
/// two always cross a seam together.
float shadow_along_m(const Road& road, LanePlace body, LaneId to) {
  constexpr float kClearlyM = 1e-3F;
  const Lane& lane = road.lane(body.lane);
  if (body.along_m >= 0 && body.along_m <= lane.length_m) {
    return road.abreast(body.lane, body.along_m, to);
  }
  const float beyond_m =
      std::max(std::max(-body.along_m, body.along_m - lane.length_m) * length_ratio(road, body, to),
               kClearlyM);
  const bool past_end = (body.along_m > 0) == (lane.direction == road.lane(to).direction);
  return past_end ? road.lane(to).length_m + beyond_m : -beyond_m;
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
