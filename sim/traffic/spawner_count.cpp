// The spawner's other way: a fixed number on a finite road.

#include <algorithm>

#include "sim/traffic/planning.hpp"
#include "sim/traffic/spawner.hpp"

namespace everroad {

void Spawner::make_up_count(Traffic& traffic, const Road& road) {
  // It may start this much slower than the one ahead, to fit a shorter gap.
  constexpr float kSlowestShare = 0.5F;
  const LaneSettings& section = road.cross_section();
  while (traffic.generated < *count_) {
    Random after_draw = vehicles_;
    const VehicleSpec spec = fleet_.draw(after_draw);
    LanePlace entry{};
    Neighbour leader{.gap_m = -kFarM};
    // Taking turns settles ties.
    for (int turn = 0; turn < section.count(); ++turn) {
      const auto index = static_cast<int>((traffic.last_id + turn) % section.count());
      const SegmentSlot slot = index < section.forward ? road.live().front() : road.live().back();
      const LanePlace place{road.first_lane(slot) + index, 0};
      const auto [ahead, behind] =
          traffic.order.around(road, traffic.vehicles, place, spec.length_m / 2);
      if (behind || ahead.gap_m <= leader.gap_m) continue;
      entry = place;
      leader = ahead;
    }
    const auto has_room = [&](float speed) {
      return leader.gap_m >=
             comfortable_gap(spec.driver, speed, leader.speed_mps, traffic.rules.tick_s);
    };
    if (!has_room(0)) return;
    const float top =
        lesser(spec.desired_speed_mps,
               speed_for_road(traffic, road, spec.driver, 1 / spec.desired_speed_mps, entry));
    if (!has_room(kSlowestShare * std::clamp(leader.speed_mps, 0.0F, top))) return;
    plan_speed(traffic, road, traffic.add(road, spec, entry, highest_speed(top, has_room)));
    vehicles_ = after_draw;
  }
}

}  // namespace everroad
