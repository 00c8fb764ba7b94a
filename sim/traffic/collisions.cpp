#include "sim/traffic/collisions.hpp"

#include <cmath>

#include "sim/traffic/lane_changes.hpp"

namespace everroad {
namespace {

constexpr float kPartedByM = 0.02F;
constexpr std::uint32_t kSpinOutS = 3;

/// Backs a row up, the way that it came, and slows it.
void back_up(Traffic& traffic, const Road& road, Row row, float distance_m, float speed_mps) {
  const Row body = traffic.body_of(row);
  traffic.vehicles.along_m[body] -= traffic.facing(body) * distance_m;
  traffic.set_speed(body,
                    lesser(std::abs(traffic.vehicles.speed_mps[body]), greater(speed_mps, 0)));
  const std::uint32_t change = traffic.vehicles.status[body].change;
  if (change != kNoChange) bring_shadow_abreast(traffic, road, traffic.changes[change]);
}

Impact collide(Traffic& traffic, const Road& road, Row rear, const Neighbour& front) {
  const Vehicles& vehicles = traffic.vehicles;
  const float rear_speed = vehicles.speed_mps[rear];
  // Each backs up by its share of the approach.
  const float rear_part = greater(rear_speed, 0);
  const float front_part = greater(-front.speed_mps, 0);
  const float front_share = front_part > 0 ? front_part / (rear_part + front_part) : 0;
  const float overlap_m = kPartedByM - front.gap_m;
  if (front_share < 1) {
    back_up(traffic, road, rear, traffic.facing(rear) * overlap_m * (1 - front_share),
            front.speed_mps);
  }
  if (front_share > 0) back_up(traffic, road, front.row, overlap_m * front_share, -rear_speed);

  const Row striker = traffic.body_of(front_share > 0.5F ? front.row : rear);
  const Row struck = traffic.body_of(front_share > 0.5F ? rear : front.row);
  for (const Row body : {striker, struck}) {
    if (vehicles.status[body].role != Role::kBody) continue;
    traffic.set_spun_out(body,
                         traffic.tick + std::uint64_t{kSpinOutS} * traffic.rules.ticks_per_second);
  }
  return {vehicles.details[striker].id, vehicles.details[struck].id,
          std::abs(rear_speed - front.speed_mps)};
}

}  // namespace

std::vector<Impact> resolve_collisions(Traffic& traffic, const Road& road) {
  std::vector<Impact> impacts;
  for (Row first = 0; first < traffic.vehicles.rows(); ++first) {
    // Backing one up can put it into the next behind.
    for (Row row = first; row != kNoRow && traffic.order.gap_m(traffic.vehicles, row) < 0;
         row = traffic.order.behind_of(road, traffic.vehicles, row).row) {
      impacts.push_back(collide(traffic, road, row, traffic.order.ahead_of(traffic.vehicles, row)));
    }
  }
  traffic.collisions += impacts.size();
  return impacts;
}

}  // namespace everroad
