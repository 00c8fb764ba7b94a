#include "sim/player/autopilot.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/traffic/lane_changes.hpp"
#include "sim/traffic/planning.hpp"

namespace everroad {
namespace {

constexpr std::uint32_t kLooksPerSecond = 5;
constexpr float kLeastAdvantageMps = 2;
// It closes up behind a vehicle that it wants to pass, and calms down by degrees, since going back
// to its usual headway at once would be hard braking.
constexpr float kWaitingHurry = 0.5F;
constexpr float kHurryStep = 0.02F;
// A queue that is slower than a crawl stands, and the car looks for a gap in it at this speed.
constexpr float kCrawlMps = 1;
constexpr float kSearchingMps = 8;
// Time in hand to begin an overtake. Going on with one needs none.
constexpr float kSpareToBeginS = 1;
// The braking that it may ask of itself and of others to get out of trouble.
constexpr float kUrgentBrakingMps2 = 8;

Driver hurried(const Driver& driver, float hurry) {
  const auto mix = [&](float calm, float keen) { return calm + (keen - calm) * hurry; };
  return Driver::with(
      mix(driver.acceleration_mps2, std::min(1.4F * driver.acceleration_mps2, 6.0F)),
      mix(driver.braking_mps2, std::max(driver.braking_mps2, 5.0F)),
      mix(driver.headway_s, std::min(driver.headway_s, 0.5F)), driver.min_gap_m);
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

}  // namespace

Autopilot::Autopilot(Row row, const Driver& driver) : row_(row), cruising_driver_(driver) {}

std::optional<OvertakeStage> Autopilot::drive(Traffic& traffic, const Road& road,
                                              bool may_pull_out) {
  const Status status = traffic.vehicles.status[row_];
  const Row shadow = traffic.shadow_of(row_);
  const bool out =
      status.wrong_way || (shadow != kNoRow && traffic.vehicles.status[shadow].wrong_way);
  // It is back in its lane, by itself or because a command has lifted it there.
  if (phase_ != Phase::kCruising && !out) {
    enter(Phase::kCruising, kNoLimit, traffic, road);
    return has_passed_ ? OvertakeStage::kCompleted : OvertakeStage::kAborted;
  }
  // A change of the road has taken its way back from it.
  if (phase_ == Phase::kReturning && shadow == kNoRow) phase_ = Phase::kPassing;
  if (ticks_to_look_-- == 0) {
    ticks_to_look_ = traffic.rules.ticks_per_second / kLooksPerSecond - 1;
    if (phase_ == Phase::kCruising) {
      if (shadow == kNoRow && cruise(traffic, road, may_pull_out)) return OvertakeStage::kStarted;
    } else if (phase_ != Phase::kReturning) {
      pass(traffic, road);
    }
  }
  float& speed_cap_mps = traffic.vehicles.speed_cap_mps[row_];
  speed_cap_mps = lesser(speed_cap_mps, speed_cap_mps_);
  return std::nullopt;
}

std::optional<OvertakeStage> Autopilot::let_go(Traffic& traffic) {
  set_hurry(traffic, 0);
  speed_cap_mps_ = kNoLimit;
  if (std::exchange(phase_, Phase::kCruising) == Phase::kCruising) return std::nullopt;
  return OvertakeStage::kAborted;
}

bool Autopilot::cruise(Traffic& traffic, const Road& road, bool may_pull_out) {
  const Neighbour leader = traffic.order.ahead_of(traffic.vehicles, row_);
  const bool keen = may_pull_out && wants_to_pass(traffic, road, leader);
  set_hurry(traffic,
            std::clamp(keen ? kWaitingHurry : 0, hurry_ - kHurryStep, hurry_ + kHurryStep));
  return keen && pull_out(traffic, road, leader);
}

bool Autopilot::wants_to_pass(const Traffic& traffic, const Road& road,
                              const Neighbour& leader) const {
  const Vehicles& vehicles = traffic.vehicles;
  const Lane& lane = road.lane(vehicles.lane[row_]);
  if (lane.opposite == kNoLane || lane.slow_side != kNoLane || vehicles.status[row_].halted) {
    return false;
  }

  const float speed = vehicles.speed_mps[row_];
  const float advantage = vehicles.details[row_].desired_speed_mps - leader.speed_mps;
  const float caught_up_m = 10 + cruising_driver_.min_gap_m +
                            2 * cruising_driver_.headway_s * speed + 3 * (speed - leader.speed_mps);
  return advantage >= kLeastAdvantageMps && leader.gap_m <= caught_up_m && leader.row != row_ &&
         leader.speed_mps >= 0 && vehicles.status[leader.row].change == kNoChange;
}

bool Autopilot::pull_out(Traffic& traffic, const Road& road, const Neighbour& leader) {
  const Vehicles& vehicles = traffic.vehicles;
  const Lane& lane = road.lane(vehicles.lane[row_]);
  const float speed = vehicles.speed_mps[row_];
  const Neighbours there = neighbours_in(traffic, road, row_, lane.opposite);
  // Another overtaker ahead hides what is coming.
  if (there.ahead && vehicles.status[there.ahead.row].wrong_way) return false;
  const LanePlace place{lane.opposite,
                        road.abreast(vehicles.lane[row_], vehicles.along_m[row_], lane.opposite)};
  OvertakeView outlook = view(traffic, road, place, there.ahead, leader, false);
  if (there.ahead && !vehicles.status[there.ahead.row].halted) {
    // One that is held up now may not be for long.
    outlook.oncoming_speed_mps =
        greater(outlook.oncoming_speed_mps, 1 / vehicles.pace_spm[there.ahead.row]);
  }
  // It gains little until it is out.
  outlook.oncoming_gap_m -= (speed + outlook.oncoming_speed_mps) * kOvertakeCrossingS / 2;
  const std::optional<float> plan = plan_overtake(traffic, outlook, kSpareToBeginS);
  if (!plan || !fits_between(traffic, row_, there, kUrgentBrakingMps2)) return false;
  overtaken_ = traffic.id_of(leader);
  has_passed_ = false;
  enter(Phase::kPassing, *plan, traffic, road);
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

  const bool past = traffic.id_of(at_home.ahead) != overtaken_;
  has_passed_ = past && traffic.ids.find(vehicles, overtaken_) != kNoRow;
  const bool cleared = at_home.behind.gap_m >= cut_in_gap(at_home.behind.speed_mps);
  const bool done =
      !pulling_out && past && cleared && fits_between(traffic, row_, at_home, kCutInBrakingMps2);

  const bool still_alongside = past && !cleared;
  const Neighbour& to_pass = still_alongside ? at_home.behind : at_home.ahead;
  std::optional<float> plan;
  if (!done && to_pass && !vehicles.status[row_].halted) {
    plan = plan_overtake(traffic,
                         view(traffic, road, traffic.place_of(out),
                              traffic.neighbours(road, out).ahead, to_pass, still_alongside),
                         speed_cap_mps_ == 0 ? kSpareToBeginS : 0);
  }
  if (plan) {
    enter(Phase::kPassing, *plan, traffic, road);
  } else if (pulling_out) {
    give_up(traffic.changes[vehicles.status[row_].change]);
    enter(Phase::kReturning, kNoLimit, traffic, road);
  } else if (done || fits_between(traffic, row_, at_home, kUrgentBrakingMps2)) {
    traffic.begin_change(road, row_, home, kOvertakeCrossingS);
    enter(Phase::kReturning, kNoLimit, traffic, road);
  } else {
    // Moving traffic brings a gap to a car that waits. Beside a standing queue it must seek one.
    const bool queue_moves = greater(at_home.ahead.speed_mps, at_home.behind.speed_mps) > kCrawlMps;
    enter(Phase::kPassing, queue_moves ? 0 : kSearchingMps, traffic, road);
  }
}

void Autopilot::enter(Phase phase, float speed_cap_mps, Traffic& traffic, const Road& road) {
  phase_ = phase;
  speed_cap_mps_ = speed_cap_mps;
  if (phase == Phase::kPassing) set_hurry(traffic, 1);
  plan_speed(traffic, road, row_);
}

void Autopilot::set_hurry(Traffic& traffic, float hurry) {
  if (hurry == hurry_) return;
  hurry_ = hurry;
  traffic.set_driver(row_, hurried(cruising_driver_, hurry));
}

OvertakeView Autopilot::view(const Traffic& traffic, const Road& road, LanePlace oncoming_place,
                             const Neighbour& oncoming, const Neighbour& to_pass,
                             bool to_pass_is_behind) const {
  const Vehicles& vehicles = traffic.vehicles;
  const float length_m = 2 * vehicles.half_length_m[row_];
  return {
      .driver = hurried(cruising_driver_, 1),
      .length_m = length_m,
      .speed_mps = std::abs(vehicles.speed_mps[row_]),
      .desired_speed_mps = vehicles.details[row_].desired_speed_mps,
      .bend_speed_mps = speed_for_road(traffic, road, cruising_driver_, vehicles.pace_spm[row_],
                                       oncoming_place, true),
      .first_to_pass = to_pass.row,
      .gain_needed_m = to_pass_is_behind
                           ? -to_pass.gap_m
                           : length_m + to_pass.gap_m + 2 * vehicles.half_length_m[to_pass.row],
      // With nobody in sight, someone may be just out of it.
      .oncoming_gap_m = oncoming ? oncoming.gap_m : road_upstream_m(road, oncoming_place),
      .oncoming_speed_mps = oncoming ? greater(-oncoming.speed_mps, 0)
                                     : road.lane(oncoming_place.lane).speed_limit_mps,
      .tick_s = traffic.rules.tick_s,
  };
}

}  // namespace everroad
