// Lane changes follow MOBIL (Kesting, Treiber and Helbing, 2007), in its form for keeping to the
// slow side. A vehicle's acceleration on an empty road is the same in either lane, so gains are
// differences of `pressure` alone.
//
// A change takes its place in the other lane as soon as it is decided, so two drivers cannot pick
// the same gap.

#include "sim/traffic/planning.hpp"

#include <algorithm>
#include <cmath>

#include "sim/traffic/lane_changes.hpp"

namespace everroad {
namespace {

constexpr std::size_t kLongestRun = 1024;

float pressure_on(const Vehicles& vehicles, Row row, float gap_m, float leader_speed) {
  return pressure(vehicles.driver(row), vehicles.speed_mps[row], gap_m, leader_speed);
}

/// What it costs the follower to have `row` between it and the leader. Never less than nothing.
float cost_to_follower(const Vehicles& vehicles, Row row, const Neighbours& neighbours) {
  const auto& [ahead, behind] = neighbours;
  if (!behind) return 0;
  const float open_gap_m = behind.gap_m + 2 * vehicles.half_length_m[row] + ahead.gap_m;
  return greater(pressure_on(vehicles, behind.row, behind.gap_m, vehicles.speed_mps[row]) -
                     pressure_on(vehicles, behind.row, open_gap_m, ahead.speed_mps),
                 0);
}

/// In a sharp corner, a vehicle's two rows would gain on their leaders at very different rates.
bool corner_lies_within_change(const Traffic& traffic, const Road& road, Row row) {
  constexpr float kCornerRadiusM = 12;
  // One that is held up in a corner must be able to get out of its lane.
  constexpr float kHeldUpMps = 1.5F;
  const float speed = traffic.vehicles.speed_mps[row];
  if (!road.form().winds || road.min_radius_m() >= kCornerRadiusM || speed < kHeldUpMps)
    return false;
  float left_m = traffic.vehicles.along_m[row] + speed * traffic.rules.lane_change_s;
  for (LaneId id = traffic.vehicles.lane[row]; id != kNoLane && left_m > 0;
       id = road.lane(id).next) {
    if (road.lane(id).min_radius_m < kCornerRadiusM + road.lane(id).width_m) return true;
    left_m -= road.lane(id).length_m;
  }
  return false;
}

void consider_lane_change(Traffic& traffic, const Road& road, Row row) {
  const Vehicles& vehicles = traffic.vehicles;
  const TrafficRules& rules = traffic.rules;
  const LaneId from = vehicles.lane[row];
  const Lane& lane = road.lane(from);
  if (lane.slow_side == kNoLane && lane.fast_side == kNoLane) return;

  const Neighbour leader = traffic.order.ahead_of(vehicles, row);
  const float held_back = pressure_on(vehicles, row, leader.gap_m, leader.speed_mps);
  const float politeness = vehicles.status[row].selfish ? 0 : rules.politeness;

  LaneId best = kNoLane;
  float to_beat = rules.change_threshold_mps2;
  const auto weigh = [&](LaneId to, float gain_from_leaving) {
    // What is still to be counted can only lower the gain.
    if (gain_from_leaving <= to_beat) return;
    const LanePlace roughly{to, road.in_proportion(from, vehicles.along_m[row], to)};
    const Neighbours there =
        traffic.order.around(road, vehicles, roughly, vehicles.half_length_m[row]);
    float gain =
        gain_from_leaving - pressure_on(vehicles, row, there.ahead.gap_m, there.ahead.speed_mps);
    if (gain <= to_beat) return;
    gain -= politeness * cost_to_follower(vehicles, row, there);
    if (gain <= to_beat) return;
    if (there.ahead && vehicles.status[there.ahead.row].wrong_way) return;
    if (!fits_between(traffic, row, neighbours_in(traffic, road, row, to),
                      rules.safe_braking_mps2)) {
      return;
    }
    best = to;
    to_beat = gain;
  };

  if (lane.slow_side != kNoLane) {
    const Neighbours here{leader, traffic.order.behind_of(road, vehicles, row)};
    weigh(lane.slow_side, held_back + rules.slow_side_bias_mps2 +
                              politeness * cost_to_follower(vehicles, row, here));
  }
  // Nobody moves to the fast side for a follower's sake.
  if (lane.fast_side != kNoLane) weigh(lane.fast_side, held_back - rules.slow_side_bias_mps2);
  if (best == kNoLane || corner_lies_within_change(traffic, road, row)) return;
  traffic.begin_change(road, row, best, rules.lane_change_s);
}

/// Gives a change up if the gap has closed, while going back is still the shorter way.
void reconsider_lane_change(Traffic& traffic, const Road& road, LaneChange& change) {
  // Above the limit for beginning one, so that a change at that limit is not dropped at once.
  constexpr float kTolerance = 1.25F;
  if (change.progress >= 0.5F || traffic.vehicles.status[change.body].wrong_way ||
      traffic.vehicles.status[change.shadow].wrong_way) {
    return;
  }
  if (!fits_between(traffic, change.body, traffic.neighbours(road, change.shadow),
                    kTolerance * traffic.rules.safe_braking_mps2)) {
    give_up(change);
  }
}

void plan(Traffic& traffic, const Road& road, Row row) {
  const Vehicles& vehicles = traffic.vehicles;
  const Status status = vehicles.status[row];
  if (status.role != Role::kBody || status.halted) return;
  // Bends matter only up to the speed that it can reach before it has planned again and obeyed.
  constexpr float kReachS = 2.2F;
  const Driver driver = vehicles.driver(row);
  const float reach_mps = std::abs(vehicles.speed_mps[row]) + kReachS * driver.acceleration_mps2;
  traffic.vehicles.speed_cap_mps[row] =
      speed_for_road(traffic, road, driver, greater(vehicles.pace_spm[row], 1 / reach_mps),
                     traffic.place_of(row), status.wrong_way);
  if (status.change != kNoChange) {
    reconsider_lane_change(traffic, road, traffic.changes[status.change]);
  } else if (!status.keeps_lane && !status.wrong_way) {
    consider_lane_change(traffic, road, row);
  }
}

}  // namespace

void plan_ahead(Traffic& traffic, const Road& road) {
  const std::size_t period = traffic.rules.ticks_per_second;
  const std::size_t turn = traffic.planning_turn;
  traffic.planning_turn = turn + 1 < period ? traffic.planning_turn + 1 : 0;
  const std::size_t rows = traffic.vehicles.rows();
  // A row's turn follows from its number alone, so it comes every second however the world grows.
  // Rows take turns in runs, ever longer, which keeps a large world's planning in the cache.
  for (std::size_t round = 0, run = 1; round < rows;
       round += period * run, run = std::min(2 * run, kLongestRun)) {
    const std::size_t first = round + turn * run;
    const std::size_t end = std::min(first + run, rows);
    for (std::size_t row = first; row < end; ++row) plan(traffic, road, static_cast<Row>(row));
  }
}

void plan_speed(Traffic& traffic, const Road& road, Row body) {
  Vehicles& vehicles = traffic.vehicles;
  const Status status = vehicles.status[body];
  vehicles.speed_cap_mps[body] =
      status.halted ? 0
                    : speed_for_road(traffic, road, vehicles.driver(body), vehicles.pace_spm[body],
                                     traffic.place_of(body), status.wrong_way);
}

float speed_for_road(const Traffic& traffic, const Road& road, const Driver& driver, float pace_spm,
                     LanePlace place, bool wrong_way) {
  // A plan stands for a second, and following it lags.
  constexpr float kLeadS = 1.5F;
  constexpr float kGentleness = 0.75F;
  const float exit_squared = math::square(traffic.exit_speed_mps);
  const TrafficRules& rules = traffic.rules;
  const float slowest_squared = lesser(road.min_radius_m() * rules.cornering_mps2, exit_squared);
  if (slowest_squared * pace_spm * pace_spm >= 1) return kNoLimit;

  const Lane* lane = &road.lane(place.lane);
  const float slowing = 2 * kGentleness * driver.braking_mps2;
  const float desired_squared = 1 / (pace_spm * pace_spm);
  float least = lesser(lane->min_radius_m * rules.cornering_mps2, desired_squared);
  // No faster than leaves room to slow to that, after driving on unchanged for the lead.
  const auto approach = [&](float speed_squared, float distance_m) {
    if (speed_squared >= least) return;
    const float lag = slowing * kLeadS / 2;
    const float speed = std::sqrt(lag * lag + speed_squared + slowing * distance_m) - lag;
    least = lesser(least, greater(speed * speed, speed_squared));
  };
  const float lead_m = kLeadS / pace_spm;
  float distance_m = wrong_way ? place.along_m : lane->length_m - place.along_m;
  while ((distance_m - lead_m) * slowing < least && distance_m < kSightM) {
    const LaneId next = wrong_way ? lane->previous : lane->next;
    if (next == kNoLane) {
      approach(exit_squared, distance_m);
      break;
    }
    lane = &road.lane(next);
    approach(lane->min_radius_m * rules.cornering_mps2, distance_m);
    distance_m += lane->length_m;
  }
  return least < desired_squared ? std::sqrt(least) : kNoLimit;
}

}  // namespace everroad
