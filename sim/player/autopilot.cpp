#include "sim/player/autopilot.hpp"

#include <algorithm>
#include <cmath>

#include "sim/traffic/lane_changes.hpp"
#include "sim/traffic/planning.hpp"

namespace everroad {
namespace {

constexpr std::uint32_t kLooksPerSecond = 5;
constexpr float kLeastAdvantageMps = 2;
// Time in hand to begin an overtake. Going on with one needs none.
constexpr float kSpareToBeginS = 1.5F;
// The braking that it may ask of itself and of others: by choice, and to get out of trouble.
constexpr float kCourteousBrakingMps2 = 3;
constexpr float kUrgentBrakingMps2 = 8;

Driver in_a_hurry(const Driver& driver) {
  return Driver::with(std::max(driver.acceleration_mps2, 3.5F), std::max(driver.braking_mps2, 5.0F),
                      std::min(driver.headway_s, 0.5F), driver.min_gap_m);
}

/// How much live road there is before `place`, from where its traffic comes.
float road_upstream_m(const Road& road, LanePlace place) {
  float distance_m = place.along_m;
  for (LaneId id = road.lane(place.lane).previous; id != kNoLane && distance_m < kSightM;
       id = road.lane(id).previous) {
    distance_m += road.lane(id).length_m;
  }
  return std::min(distance_m, kSightM);
}

VehicleId id_of(const Traffic& traffic, const Neighbour& neighbour) {
  return neighbour ? traffic.vehicles.details[traffic.body_of(neighbour.row)].id : 0;
}

}  // namespace

Autopilot::Autopilot(Row row, const Driver& driver)
    : row_(row), cruising_driver_(driver), passing_driver_(in_a_hurry(driver)) {}

std::optional<OvertakeStage> Autopilot::drive(Traffic& traffic, const Road& road) {
  const Status status = traffic.vehicles.status[row_];
  const bool crossing = status.change != kNoChange;
  if (phase_ != Phase::kCruising && !status.wrong_way && !crossing) {
    resume_cruising(traffic, road);
    return has_passed_ ? OvertakeStage::kCompleted : OvertakeStage::kAborted;
  }
  if (ticks_to_look_-- == 0) {
    ticks_to_look_ = traffic.rules.ticks_per_second / kLooksPerSecond - 1;
    if (phase_ == Phase::kCruising) {
      if (!crossing && !status.halted && pull_out(traffic, road)) return OvertakeStage::kStarted;
    } else if (phase_ != Phase::kReturning) {
      pass(traffic, road);
    }
  }
  if (phase_ == Phase::kAborting) traffic.vehicles.speed_cap_mps[row_] = 0;
  return std::nullopt;
}

void Autopilot::resume_cruising(Traffic& traffic, const Road& road) {
  enter(Phase::kCruising, traffic, road);
}

bool Autopilot::pull_out(Traffic& traffic, const Road& road) {
  const Vehicles& vehicles = traffic.vehicles;
  const Lane& lane = road.lane(vehicles.lane[row_]);
  if (lane.opposite == kNoLane || lane.slow_side != kNoLane) return false;

  const Neighbour leader = traffic.order.ahead_of(vehicles, row_);
  const float speed = vehicles.speed_mps[row_];
  const float advantage = vehicles.details[row_].desired_speed_mps - leader.speed_mps;
  const float caught_up_m = 10 + cruising_driver_.min_gap_m +
                            2 * cruising_driver_.headway_s * speed + 3 * (speed - leader.speed_mps);
  if (leader.speed_mps < 0 || advantage < kLeastAdvantageMps || leader.gap_m > caught_up_m ||
      leader.row == row_ || vehicles.status[leader.row].change != kNoChange) {
    return false;
  }

  const Neighbours there = neighbours_in(traffic, road, row_, lane.opposite);
  // Another overtaker ahead hides what is coming.
  if (there.ahead && vehicles.status[there.ahead.row].wrong_way) return false;
  const LanePlace place{lane.opposite,
                        road.abreast(vehicles.lane[row_], vehicles.along_m[row_], lane.opposite)};
  OvertakeView outlook = view(traffic, road, place, there.ahead, leader, false);
  // It gains little until it is out.
  outlook.oncoming_gap_m -= (speed + outlook.oncoming_speed_mps) * kOvertakeCrossingS / 2;
  if (!overtake_succeeds(traffic, outlook, kSpareToBeginS) ||
      !fits_between(traffic, row_, there, kUrgentBrakingMps2)) {
    return false;
  }
  overtaken_ = id_of(traffic, leader);
  has_passed_ = false;
  enter(Phase::kPassing, traffic, road);
  traffic.begin_change(road, row_, lane.opposite, kOvertakeCrossingS);
  return true;
}

void Autopilot::pass(Traffic& traffic, const Road& road) {
  const Vehicles& vehicles = traffic.vehicles;
  const Row shadow = traffic.shadow_of(row_);
  const bool pulling_out = shadow != kNoRow;
  const Row out = pulling_out ? shadow : row_;
  const LaneId home = road.lane(vehicles.lane[out]).opposite;
  const Neighbours at_home =
      pulling_out ? traffic.neighbours(road, row_) : neighbours_in(traffic, road, row_, home);

  has_passed_ = id_of(traffic, at_home.ahead) != overtaken_;
  const bool cleared = at_home.behind.gap_m >= cut_in_gap(at_home.behind.speed_mps);
  const bool done = !pulling_out && has_passed_ && cleared &&
                    fits_between(traffic, row_, at_home, kCourteousBrakingMps2);

  const bool still_alongside = has_passed_ && !cleared;
  const Neighbour& to_pass = still_alongside ? at_home.behind : at_home.ahead;
  const bool can_go_on =
      !done && to_pass && !vehicles.status[row_].halted &&
      overtake_succeeds(traffic,
                        view(traffic, road, traffic.place_of(out),
                             traffic.neighbours(road, out).ahead, to_pass, still_alongside),
                        phase_ == Phase::kAborting ? kSpareToBeginS : 0);
  if (can_go_on) {
    if (phase_ == Phase::kAborting) enter(Phase::kPassing, traffic, road);
  } else if (pulling_out) {
    give_up(traffic.changes[vehicles.status[row_].change]);
    enter(Phase::kReturning, traffic, road);
  } else if (done || fits_between(traffic, row_, at_home, kUrgentBrakingMps2)) {
    traffic.begin_change(road, row_, home, kOvertakeCrossingS);
    enter(Phase::kReturning, traffic, road);
  } else {
    phase_ = Phase::kAborting;
  }
}

void Autopilot::enter(Phase phase, Traffic& traffic, const Road& road) {
  phase_ = phase;
  traffic.set_driver(row_, phase == Phase::kCruising ? cruising_driver_ : passing_driver_);
  plan_speed(traffic, road, row_);
}

OvertakeView Autopilot::view(const Traffic& traffic, const Road& road, LanePlace oncoming_place,
                             const Neighbour& oncoming, const Neighbour& to_pass,
                             bool to_pass_is_behind) const {
  const Vehicles& vehicles = traffic.vehicles;
  const float length_m = 2 * vehicles.half_length_m[row_];
  const float for_bends = bend_speed(road, traffic.rules, cruising_driver_, vehicles.pace_spm[row_],
                                     oncoming_place, true);
  return {
      .driver = passing_driver_,
      .length_m = length_m,
      .speed_mps = std::abs(vehicles.speed_mps[row_]),
      .top_speed_mps = lesser(vehicles.details[row_].desired_speed_mps, for_bends),
      .first_to_pass = to_pass.row,
      .gain_needed_m = to_pass_is_behind
                           ? -to_pass.gap_m
                           : length_m + to_pass.gap_m + 2 * vehicles.half_length_m[to_pass.row],
      // With nobody in sight, someone may be just out of it.
      .oncoming_gap_m = oncoming ? oncoming.gap_m : road_upstream_m(road, oncoming_place),
      .oncoming_speed_mps = oncoming ? greater(-oncoming.speed_mps, 0)
                                     : road.lane(oncoming_place.lane).speed_limit_mps,
  };
}

}  // namespace everroad
