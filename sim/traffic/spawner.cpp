#include "sim/traffic/spawner.hpp"

#include <algorithm>

#include "sim/traffic/planning.hpp"

namespace everroad {

Spawner::Spawner(const Fleet& fleet, std::uint64_t seed, double density_per_lane_km)
    : fleet_(fleet), vehicles_(seed, Purpose::kVehicles), gaps_(seed, Purpose::kGaps) {
  set_density(density_per_lane_km);
}

void Spawner::set_density(double per_lane_km) {
  density_per_lane_km_ = per_lane_km;
  if (per_lane_km == 0) return;
  const VehicleSpec car = fleet_.usual(VehicleKind::kCar);
  const auto mean_gap_m =
      static_cast<float>(std::min<double>(1000 / per_lane_km, kFarM) - fleet_.mean_length_m());
  flow_speed_mps_ = highest_speed(car.desired_speed_mps, [&](float speed) {
    return pressure(car.driver, speed, mean_gap_m, speed) <=
           free_acceleration(car.driver, speed / car.desired_speed_mps);
  });
  speed_share_ = flow_speed_mps_ / car.desired_speed_mps;
  mean_slack_m_ =
      greater(mean_gap_m - comfortable_gap(car.driver, flow_speed_mps_, flow_speed_mps_, 0), 0);
}

void Spawner::fill_segment(Traffic& traffic, const Road& road, SegmentSlot slot, Direction toward) {
  const Segment& segment = road.segment(slot);
  for (LaneId id = segment.first_lane; id < segment.first_lane + segment.lane_count; ++id) {
    const Lane& lane = road.lane(id);
    const bool downstream = lane.direction == toward;
    fill(traffic, road, {id, downstream ? 0 : lane.length_m}, lane.length_m, downstream);
  }
}

void Spawner::let_traffic_in(Traffic& traffic, const Road& road) {
  if (ticks_to_entry_-- > 0) return;
  // Seldom, but before the flow has gone further than the shortest lane is long.
  const float tick_m = flow_speed_mps_ * traffic.rules.tick_s;
  const float shortest_m = road.segment(road.live().front()).centre.length_m() / 2;
  const auto ticks =
      static_cast<std::uint32_t>(std::clamp(shortest_m / greater(tick_m, 1e-3F), 1.0F,
                                            static_cast<float>(traffic.rules.ticks_per_second)));
  ticks_to_entry_ = ticks - 1;

  for (const SegmentSlot slot : road.live()) {
    const Segment& segment = road.segment(slot);
    if (segment.next != kNoSegment && segment.previous != kNoSegment) continue;
    for (LaneId id = segment.first_lane; id < segment.first_lane + segment.lane_count; ++id) {
      if (road.lane(id).previous != kNoLane) continue;
      const float strip_m = lesser(tick_m * static_cast<float>(ticks), road.lane(id).length_m);
      fill(traffic, road, {id, strip_m}, strip_m, false);
    }
  }
}

void Spawner::fill(Traffic& traffic, const Road& road, LanePlace start, float length_m,
                   bool downstream) {
  // Keeps rounding from failing a gap that was made to measure.
  constexpr float kAllowanceM = 0.01F;
  if (density_per_lane_km_ == 0) return;
  const Vehicles& vehicles = traffic.vehicles;
  const float tick_s = traffic.rules.tick_s;
  const auto place_at = [&](float done_m) {
    return LanePlace{start.lane, start.along_m + (downstream ? done_m : -done_m)};
  };

  for (float done_m = 0;;) {
    // The draw stands until that vehicle is placed, or short and slow ones would be favoured.
    Random after_draw = vehicles_;
    const VehicleSpec spec = fleet_.draw(after_draw);
    float speed = spec.desired_speed_mps * speed_share_;

    // How much too close it would be to the vehicle ahead, and to the one behind.
    const auto shortfalls = [&](LanePlace place) {
      const auto [ahead, behind] = traffic.order.around(road, vehicles, place, spec.length_m / 2);
      const float behind_needs_m =
          behind ? comfortable_gap(vehicles.driver(behind.row), greater(behind.speed_mps, 0), speed,
                                   tick_s)
                 : 0;
      return std::pair{comfortable_gap(spec.driver, speed, ahead.speed_mps, tick_s) - ahead.gap_m,
                       behind_needs_m - behind.gap_m};
    };

    const auto [ahead_m, behind_m] = shortfalls(place_at(done_m));
    done_m += greater(downstream ? behind_m : ahead_m, 0) + kAllowanceM;
    done_m += static_cast<float>(gaps_.exponential(mean_slack_m_));
    if (done_m >= length_m) return;

    const LanePlace place = place_at(done_m);
    speed = lesser(speed,
                   bend_speed(road, traffic.rules, spec.driver, 1 / spec.desired_speed_mps, place));
    if (const auto [front_m, rear_m] = shortfalls(place); front_m > 0 || rear_m > 0) {
      done_m += spec.length_m;
      continue;
    }
    traffic.add(road, spec, place, speed);
    vehicles_ = after_draw;
  }
}

}  // namespace everroad
