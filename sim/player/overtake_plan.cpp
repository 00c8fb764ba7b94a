#include "sim/player/overtake_plan.hpp"

#include <cmath>

#include "sim/traffic/following.hpp"

namespace everroad {
namespace {

constexpr float kStepS = 0.5F;
constexpr int kMostSteps = 50;
constexpr int kMostPassedAtOnce = 12;

// To slip into a short gap, it slows to this much above the speed of the vehicle behind the gap.
constexpr float kSlipInMps = 3;
constexpr float kSlipInBrakingMps2 = 2.5F;
constexpr float kReactionS = 0.7F;

/// A vehicle in front of which the overtaker might cut in.
struct Target {
  float speed_mps;
  float gain_m;    ///< What the overtaker must gain on it before cutting in.
  Neighbour next;  ///< The one ahead of it.
};

enum class Outcome : std::uint8_t { kOutOfTime, kNoRoom, kSucceeds };

float slip_in_speed(const Target& target, float gain_left_m, float speed) {
  const float braking_m = greater(gain_left_m - kReactionS * (speed - target.speed_mps), 0);
  return target.speed_mps + std::sqrt(kSlipInMps * kSlipInMps + 2 * kSlipInBrakingMps2 * braking_m);
}

Outcome play(const OvertakeView& view, const Target& target, bool slipping_in, float spare_s) {
  float speed = view.speed_mps;
  float driven_m = 0;
  float gain_left_m = target.gain_m;
  for (int step = 1; step <= kMostSteps; ++step) {
    const float time_s = kStepS * static_cast<float>(step);
    const float pull = free_acceleration(view.driver, speed / view.desired_speed_mps);
    float next_speed = lesser(speed + pull * kStepS, view.bend_speed_mps);
    if (slipping_in) next_speed = lesser(next_speed, slip_in_speed(target, gain_left_m, speed));
    driven_m += (speed + next_speed) / 2 * kStepS;
    speed = next_speed;
    gain_left_m = target.gain_m + target.speed_mps * time_s - driven_m;

    const float rest_s = kOvertakeCrossingS + spare_s;
    const float left_m = view.oncoming_gap_m - driven_m - speed * rest_s -
                         view.oncoming_speed_mps * (time_s + rest_s);
    if (left_m < head_on_gap(speed, view.oncoming_speed_mps, view.tick_s)) break;
    if (gain_left_m > 0) continue;

    const float room_m = target.next.gap_m + (target.next.speed_mps - target.speed_mps) * time_s -
                         cut_in_gap(target.speed_mps) - view.length_m;
    return can_follow(view.driver, speed, room_m, target.next.speed_mps, kCutInBrakingMps2)
               ? Outcome::kSucceeds
               : Outcome::kNoRoom;
  }
  return Outcome::kOutOfTime;
}

}  // namespace

float cut_in_gap(float passed_speed_mps) {
  return 3 + 0.4F * passed_speed_mps;
}

std::optional<float> plan_overtake(const Traffic& traffic, const OvertakeView& view,
                                   float spare_s) {
  const Vehicles& vehicles = traffic.vehicles;
  Row row = view.first_to_pass;
  float nose_m = view.gain_needed_m;
  std::optional<float> slipping_in;
  for (int passed = 0; passed < kMostPassedAtOnce; ++passed) {
    const float speed = vehicles.speed_mps[row];
    const Target target{speed, nose_m + cut_in_gap(speed), traffic.order.ahead_of(vehicles, row)};
    if (target.next.speed_mps < 0) break;

    const Outcome flat_out = play(view, target, false, spare_s);
    if (flat_out == Outcome::kSucceeds) return kNoLimit;
    if (flat_out == Outcome::kOutOfTime) break;
    // Of the short gaps, the furthest gains most, and leaves the nearer ones to fall back on.
    if (play(view, target, true, spare_s) == Outcome::kSucceeds) {
      slipping_in = slip_in_speed(target, target.gain_m, view.speed_mps);
    }
    row = target.next.row;
    nose_m += target.next.gap_m + 2 * vehicles.half_length_m[row];
  }
  return slipping_in;
}

}  // namespace everroad
