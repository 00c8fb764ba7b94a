#include "sim/traffic/following.hpp"

#include <algorithm>
#include <array>

namespace everroad {
namespace {

// Gaps are gathered for this many rows at a time, so that they are still in the cache when used.
constexpr Row kRowsPerBatch = 256;
// How quickly a driver closes on a speed cap.
constexpr float kCapGainPerS = 2;

struct Wishes {
  float pace_spm;
  float speed_cap_mps;
};

/// Branch-free, so that the loop round it is vectorised.
[[gnu::always_inline]] inline float decide(const Driver& driver, Wishes wishes, float speed,
                                           float gap_m, float leader_speed, float tick_s) {
  const float by_idm = free_acceleration(driver, speed * wishes.pace_spm) -
                       pressure(driver, speed, gap_m, leader_speed);
  const float by_cap = greater((wishes.speed_cap_mps - speed) * kCapGainPerS, -driver.braking_mps2);
  const float wanted = greater(lesser(by_idm, by_cap), -kFullBrakingMps2);

  const float next_speed = greater(speed + wanted * tick_s, 0);
  const float next_gap_m = gap_m - (speed + next_speed) * (tick_s / 2);
  return next_gap_m < guarded_gap(driver, next_speed, leader_speed) ? -kFullBrakingMps2 : wanted;
}

Wishes wishes_of(const Vehicles& vehicles, std::size_t row) {
  return {vehicles.pace_spm[row], vehicles.speed_cap_mps[row]};
}

void decide_all(Vehicles& vehicles, const LaneOrder& order, float tick_s) {
  // NOLINTBEGIN(*-member-init): each batch writes what it reads.
  std::array<float, kRowsPerBatch> gaps_m;
  std::array<float, kRowsPerBatch> leader_speeds;
  // NOLINTEND(*-member-init)
  const std::size_t rows = vehicles.rows();
  for (std::size_t first = 0; first < rows; first += kRowsPerBatch) {
    const std::size_t count = std::min<std::size_t>(kRowsPerBatch, rows - first);
    for (std::size_t i = 0; i < count; ++i) {
      const Row leader = order.leader[first + i];
      gaps_m[i] = vehicles.along_m[leader];
      leader_speeds[i] = vehicles.speed_mps[leader];
    }
#pragma omp simd
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t row = first + i;
      const float gap_m = gaps_m[i] - vehicles.along_m[row] + order.reach_m[row];
      vehicles.acceleration_mps2[row] =
          decide(vehicles.driver(row), wishes_of(vehicles, row), vehicles.speed_mps[row], gap_m,
                 leader_speeds[i], tick_s);
    }
  }
}

/// IDM would have an overtaker hold back for traffic that is still far off. So it ignores what
/// comes toward it, until only full braking will do.
float decide_wrong_way(const Traffic& traffic, const Road& road, Row row) {
  constexpr float kStandingMps = 1;
  const Vehicles& vehicles = traffic.vehicles;
  const float speed = -vehicles.speed_mps[row];
  Neighbour ahead = traffic.neighbours(road, row).ahead;
  if (ahead.speed_mps < -kStandingMps) {
    if (ahead.gap_m < head_on_gap(speed, -ahead.speed_mps, traffic.rules.tick_s)) {
      return -kFullBrakingMps2;
    }
    ahead = {};
  }
  return decide(vehicles.driver(row), wishes_of(vehicles, row), speed, ahead.gap_m, ahead.speed_mps,
                traffic.rules.tick_s);
}

}  // namespace

void follow_leaders(Traffic& traffic, const Road& road) {
  decide_all(traffic.vehicles, traffic.order, traffic.rules.tick_s);
  std::vector<float>& acceleration = traffic.vehicles.acceleration_mps2;
  for (const Row row : traffic.wrong_way_rows) {
    acceleration[row] = decide_wrong_way(traffic, road, row);
  }
  for (const LaneChange& change : traffic.changes) {
    acceleration[change.body] = lesser(acceleration[change.body], acceleration[change.shadow]);
  }
}

float head_on_gap(float speed_mps, float other_speed_mps, float tick_s) {
  // Either may speed up for a tick before the other can know.
  constexpr float kSpare = 1.1F;
  constexpr float kStandOffM = 10;
  return kSpare * (stopping_distance(speed_mps) + stopping_distance(other_speed_mps)) +
         2 * (speed_mps + other_speed_mps) * tick_s + kStandOffM;
}

}  // namespace everroad
