#include "sim/traffic/poses.hpp"

#include <algorithm>
#include <cmath>

#include "sim/traffic/lane_changes.hpp"

namespace everroad {
namespace {

constexpr float kBrakeLightMps2 = 0.5F;
constexpr float kMostYawSine = 0.2F;

const LaneChange* change_of(const Traffic& traffic, Row body) {
  const std::uint32_t index = traffic.vehicles.status[body].change;
  return index == kNoChange ? nullptr : &traffic.changes[index];
}

/// From the middle of its lane to that of the other, positive to the centre line's left.
float change_width_m(const Traffic& traffic, const Road& road, const LaneChange& change) {
  return road.lane(traffic.vehicles.lane[change.shadow]).offset_m -
         road.lane(traffic.vehicles.lane[change.body]).offset_m;
}

float sideways_m(const Traffic& traffic, const Road& road, Row body) {
  const LaneChange* change = change_of(traffic, body);
  return change != nullptr ? change_width_m(traffic, road, *change) * sideways_share(*change) : 0;
}

CurvePoint local_point(const Traffic& traffic, const Road& road, Row body) {
  const auto [lane, along_m] = traffic.place_of(body);
  return road.segment_of(lane).centre.point(road.spot_of(lane, along_m),
                                            offset_of(traffic, road, body));
}

/// A changing vehicle points the way that it goes, but no further than keeps its corners within
/// the strip that it sweeps, and off the bumpers next to it. Positive toward the centre line's
/// left.
float yaw_sine(const Traffic& traffic, const Road& road, const LaneChange& change) {
  const float width_m = change_width_m(traffic, road, change);
  const float share = sideways_share(change);
  const float sideways_mps = width_m * 6 * change.progress * (1 - change.progress) *
                             change.progress_per_tick / traffic.rules.tick_s;
  const float speed = std::abs(traffic.vehicles.speed_mps[change.body]);
  float room = std::min(kMostYawSine, std::abs(width_m) * std::min(share, 1 - share) /
                                          traffic.vehicles.half_length_m[change.body]);
  for (const Row row : {change.body, change.shadow}) {
    const auto [ahead, behind] = traffic.neighbours(road, row);
    const float gap_m = std::max(std::min(ahead.gap_m, behind.gap_m), 0.0F);
    room = std::min(room, gap_m / traffic.vehicles.details[change.body].width_m);
  }
  // Standing, it slides rather than turning on the spot into its neighbours.
  return std::clamp(sideways_mps / std::max(speed, 1.0F), -room, room) * std::min(speed / 5, 1.0F);
}

LaneState lane_state_of(const Traffic& traffic, const Road& road, Row body, double tick_rate_hz) {
  const Vehicles& vehicles = traffic.vehicles;
  const Status status = vehicles.status[body];
  const Details& details = vehicles.details[body];
  const Lane& lane = road.lane(vehicles.lane[body]);
  const auto to_driver = static_cast<float>(sign(direction_of(traffic, road, body)));

  LaneState state{
      .lane = lane.index,
      .along_m = vehicles.along_m[body],
      .stretch_start_m = details.stretch_start_m,
      .stretch_end_m = status.wrong_way ? 0 : lane.length_m,
      .lane_length_m = lane.length_m,
      .sideways_m = 0 + to_driver * sideways_m(traffic, road, body),
      .flags = {.oncoming = lane.direction == Direction::kOncoming,
                .wrong_way = status.wrong_way,
                .parked = details.desired_speed_mps == 0 && vehicles.speed_mps[body] == 0,
                .spun_out = details.recovery_tick != 0,
                .braking = vehicles.acceleration_mps2[body] < -kBrakeLightMps2,
                .overtaking = status.wrong_way},
      .time_on_lane_s = static_cast<double>(traffic.tick - details.lane_entry_tick) / tick_rate_hz,
      .distance_on_lane_m =
          details.lane_distance_base_m + traffic.facing(body) * vehicles.along_m[body],
  };
  if (const LaneChange* change = change_of(traffic, body)) {
    state.change_lane = road.lane(vehicles.lane[change->shadow]).index;
    state.change_progress = change->progress;
    state.flags.changing = true;
    state.flags.giving_up = change->progress_per_tick < 0;
    state.flags.overtaking = status.wrong_way || vehicles.status[change->shadow].wrong_way;
  }
  return state;
}

}  // namespace

glm::dvec3 position_of(const Traffic& traffic, const Road& road, Row body) {
  return road.segment_of(traffic.vehicles.lane[body]).anchor +
         glm::dvec3(local_point(traffic, road, body).position);
}

float offset_of(const Traffic& traffic, const Road& road, Row body) {
  return road.lane(traffic.vehicles.lane[body]).offset_m + sideways_m(traffic, road, body);
}

VehicleState state_of(const Traffic& traffic, const Road& road, Row body, double tick_rate_hz) {
  const Vehicles& vehicles = traffic.vehicles;
  const Details& details = vehicles.details[body];
  const Segment& segment = road.segment_of(vehicles.lane[body]);
  const CurvePoint at = local_point(traffic, road, body);

  const glm::vec3 along = direction_of(traffic, road, body) == Direction::kForward
                              ? at.direction
                              : turned_round(at.direction);
  glm::vec3 facing = along;
  if (const LaneChange* change = change_of(traffic, body)) {
    facing += left_of(at.direction) * yaw_sine(traffic, road, *change);
  }
  return {
      .id = details.id,
      .kind = details.kind,
      .segment = segment.id,
      .local_position = at.position,
      .position = segment.anchor + glm::dvec3(at.position),
      .heading = heading_of(facing),
      .pitch = pitch_of(along),
      .speed_mps = std::abs(vehicles.speed_mps[body]),
      .acceleration_mps2 = vehicles.acceleration_mps2[body],
      .desired_speed_mps = details.desired_speed_mps,
      .length_m = 2 * vehicles.half_length_m[body],
      .width_m = details.width_m,
      .lane_state = lane_state_of(traffic, road, body, tick_rate_hz),
  };
}

Direction direction_of(const Traffic& traffic, const Road& road, Row row) {
  const Direction of_lane = road.lane(traffic.vehicles.lane[row]).direction;
  return traffic.vehicles.status[row].wrong_way ? reverse(of_lane) : of_lane;
}

}  // namespace everroad
