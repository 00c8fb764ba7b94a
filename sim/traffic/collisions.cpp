#include "sim/traffic/collisions.hpp"

#include <algorithm>
#include <cmath>

#include "sim/traffic/lane_changes.hpp"

namespace everroad {
namespace {

constexpr float kPartedByM = 0.02F;
constexpr std::uint64_t kSpinOutS = 3;
// Parting a vehicle that is in two lanes can leave an overlap in the other, for another pass.
constexpr int kMostPasses = 16;

/// A row's weight in the blame for a crash with one that lies that `way` along its lane, +1 or -1.
float blame(const Traffic& traffic, Row row, float way) {
  constexpr float kEvenAtRest = 1e-3F;
  if (traffic.vehicles.status[row].role == Role::kObstacle || traffic.facing(row) != way) return 0;
  return std::abs(traffic.vehicles.speed_mps[row]) + kEvenAtRest;
}

/// Backs a vehicle up the way that it came, and slows it to the speed of what it hit.
void back_up(Traffic& traffic, const Road& road, Row row, float distance_m, float other_speed) {
  const Row body = traffic.body_of(row);
  Vehicles& vehicles = traffic.vehicles;
  vehicles.along_m[body] -= traffic.facing(body) * distance_m;
  traffic.set_speed(body, lesser(std::abs(vehicles.speed_mps[body]), greater(other_speed, 0)));
  const std::uint32_t change = vehicles.status[body].change;
  if (change != kNoChange) bring_shadow_abreast(traffic, road, traffic.changes[change]);
}

Impact collide(Traffic& traffic, const Road& road, Row rear, const Neighbour& front) {
  const Vehicles& vehicles = traffic.vehicles;
  const float rear_speed = vehicles.speed_mps[rear];
  const float rear_blame = blame(traffic, rear, +1);
  const float front_blame = blame(traffic, front.row, -1);
  const float overlap_m = kPartedByM - front.gap_m;
  const auto share_m = [&](float own) { return overlap_m * own / (rear_blame + front_blame); };
  if (rear_blame > 0) back_up(traffic, road, rear, share_m(rear_blame), front.speed_mps);
  if (front_blame > 0) back_up(traffic, road, front.row, share_m(front_blame), -rear_speed);

  const Row striker = traffic.body_of(front_blame > rear_blame ? front.row : rear);
  const Row struck = traffic.body_of(front_blame > rear_blame ? rear : front.row);
  for (const Row body : {striker, struck}) {
    if (vehicles.status[body].role != Role::kBody) continue;
    traffic.set_spun_out(body, traffic.tick + kSpinOutS * traffic.rules.ticks_per_second);
  }
  return {vehicles.details[striker].id, vehicles.details[struck].id,
          std::abs(rear_speed - front.speed_mps)};
}

/// True if it found any to part.
bool part_all(Traffic& traffic, const Road& road, std::vector<Impact>& impacts) {
  const std::size_t before = impacts.size();
  const LaneOrder& order = traffic.order;
  for (Row first = 0; first < traffic.vehicles.rows(); ++first) {
    // Backing one up can put it into the next behind.
    for (Row row = first; row != kNoRow && order.gap_m(traffic.vehicles, row) < 0;) {
      impacts.push_back(collide(traffic, road, row, order.ahead_of(traffic.vehicles, row)));
      row = order.behind_of(road, traffic.vehicles, row).row;
      if (row == first) break;
    }
  }
  return impacts.size() > before;
}

}  // namespace

std::vector<Impact> resolve_collisions(Traffic& traffic, const Road& road) {
  std::vector<Impact> impacts;
  for (int pass = 0; pass < kMostPasses; ++pass) {
    if (!part_all(traffic, road, impacts)) break;
  }
  // A pair counts once, at the speed of its first impact.
  const auto pair = [](const Impact& impact) {
    return std::pair<VehicleId, VehicleId>(std::minmax(impact.vehicle, impact.other));
  };
  std::ranges::stable_sort(impacts, {}, pair);
  impacts.erase(std::ranges::unique(impacts, {}, pair).begin(), impacts.end());
  traffic.collisions += impacts.size();
  return impacts;
}

}  // namespace everroad
