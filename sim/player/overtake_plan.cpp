#include "sim/player/overtake_plan.hpp"

#include "sim/traffic/following.hpp"

namespace everroad {
namespace {

constexpr float kStepS = 0.5F;
constexpr int kMostSteps = 50;
constexpr float kCutInBrakingMps2 = 2.5F;

}  // namespace

float cut_in_gap(float passed_speed_mps) {
  return 3 + 0.5F * passed_speed_mps;
}

bool overtake_succeeds(const Traffic& traffic, const OvertakeView& view, float spare_s) {
  const Vehicles& vehicles = traffic.vehicles;
  Row target = view.first_to_pass;
  float nose_m = view.gain_needed_m;
  float speed = view.speed_mps;
  float driven_m = 0;

  for (int step = 1; step <= kMostSteps; ++step) {
    const float time_s = kStepS * static_cast<float>(step);
    const float pull = free_acceleration(view.driver, speed / view.top_speed_mps);
    const float next_speed = lesser(speed + pull * kStepS, view.top_speed_mps);
    driven_m += (speed + next_speed) / 2 * kStepS;
    speed = next_speed;

    const float rest_s = kOvertakeCrossingS + spare_s;
    const float left_m = view.oncoming_gap_m - driven_m - speed * rest_s -
                         view.oncoming_speed_mps * (time_s + rest_s);
    if (left_m < head_on_gap(speed, view.oncoming_speed_mps, traffic.rules.tick_s)) return false;

    const float target_speed = vehicles.speed_mps[target];
    if (driven_m < nose_m + target_speed * time_s + cut_in_gap(target_speed)) continue;

    const Neighbour next = traffic.order.ahead_of(vehicles, target);
    if (next.speed_mps < 0) return false;
    const float tail_m = nose_m + next.gap_m;
    const float room_m = tail_m + next.speed_mps * time_s - driven_m - view.length_m;
    if (can_follow(view.driver, speed, room_m, next.speed_mps, kCutInBrakingMps2)) return true;
    target = next.row;
    nose_m = tail_m + 2 * vehicles.half_length_m[target];
  }
  return false;
}

}  // namespace everroad
