#include "sim/traffic/traffic.hpp"

#include <cmath>

namespace everroad {

TrafficRules::TrafficRules(const DriverSettings& driver, double tick_rate_hz,
                           double widest_vehicle_m)
    : rate_hz(tick_rate_hz),
      tick_s(static_cast<float>(1 / tick_rate_hz)),
      ticks_per_second(static_cast<std::uint32_t>(tick_rate_hz)),
      cornering_mps2(static_cast<float>(driver.cornering_mps2)),
      politeness(static_cast<float>(driver.politeness)),
      safe_braking_mps2(static_cast<float>(driver.safe_braking_mps2)),
      change_threshold_mps2(static_cast<float>(driver.change_threshold_mps2)),
      slow_side_bias_mps2(static_cast<float>(driver.slow_side_bias_mps2)),
      lane_change_s(static_cast<float>(driver.lane_change_s)),
      swept_half_width_m(static_cast<float>(widest_vehicle_m / 2 + 0.15)) {}

Row Traffic::add(const Road& road, const VehicleSpec& spec, LanePlace place, float speed_mps) {
  const bool obstacle = spec.kind == VehicleKind::kObstacle;
  const Row row = claim_row(road);
  vehicles.status[row] = {.role = obstacle ? Role::kObstacle : Role::kBody,
                          .keeps_lane = spec.keeps_lane,
                          .selfish = spec.kind == VehicleKind::kPlayer};
  vehicles.details[row] = {.id = ++last_id,
                           .kind = spec.kind,
                           .staged = spec.staged,
                           .vehicle_class = spec.vehicle_class,
                           .width_m = spec.width_m,
                           .mass_kg = spec.mass_kg,
                           .grip = spec.grip};
  ids.add(vehicles, row);
  vehicles.half_length_m[row] = spec.length_m / 2;
  vehicles.speed_mps[row] = speed_mps;
  vehicles.set_driver(row, spec.driver);
  vehicles.speed_cap_mps[row] = kNoLimit;
  set_desired_speed(row, spec.desired_speed_mps);
  enter_lane(road, row, place, false);
  restart_lane_counters(row);
  if (!obstacle) ++count;
  if (is_expendable(row)) ++generated;
  return row;
}

void Traffic::remove(const Road& road, Row row) {
  const Row body = body_of(row);
  take_out(road, body);
  if (vehicles.status[body].role == Role::kBody) --count;
  if (is_expendable(body)) --generated;
  vehicles.release(body);
}

void Traffic::relocate(const Road& road, Row body, LanePlace place, bool wrong_way) {
  take_out(road, body);
  enter_lane(road, body, place, wrong_way);
  set_speed(body, std::abs(vehicles.speed_mps[body]));
  restart_lane_counters(body);
}

void Traffic::segment_retired(const Road& road, SegmentSlot slot) {
  order.fit(road, vehicles);
  const Segment& segment = road.segment(slot);
  for (LaneId lane = segment.first_lane; lane < segment.first_lane + segment.lane_count; ++lane) {
    while (order.front(lane) != kNoRow) remove(road, order.front(lane));
    order.relink_behind(road, vehicles, lane);
  }
}

void Traffic::segment_laid(const Road& road, SegmentSlot slot) {
  order.fit(road, vehicles);
  const Segment& segment = road.segment(slot);
  for (LaneId lane = segment.first_lane; lane < segment.first_lane + segment.lane_count; ++lane) {
    order.relink_behind(road, vehicles, lane);
  }
}

void Traffic::begin_change(const Road& road, Row body, LaneId to, float duration_s) {
  const Row shadow = claim_row(road);
  const LaneId from = vehicles.lane[body];
  const bool against = road.lane(from).direction != road.lane(to).direction;
  vehicles.status[body].change = static_cast<std::uint32_t>(changes.size());
  vehicles.status[shadow] = {.change = vehicles.status[body].change, .role = Role::kShadow};
  changes.push_back({body, shadow, 0, rules.tick_s / duration_s});

  vehicles.half_length_m[shadow] = vehicles.half_length_m[body];
  vehicles.pace_spm[shadow] = vehicles.pace_spm[body];
  vehicles.speed_cap_mps[shadow] = kNoLimit;
  vehicles.set_driver(shadow, vehicles.driver(body));
  enter_lane(road, shadow, {to, road.abreast(from, vehicles.along_m[body], to)},
             vehicles.status[body].wrong_way != against);
  set_speed(body, std::abs(vehicles.speed_mps[body]));
}

void Traffic::end_change(const Road& road, Row body) {
  const std::uint32_t index = vehicles.status[body].change;
  if (index == kNoChange) return;
  const Row shadow = changes[index].shadow;
  changes[index] = changes.back();
  vehicles.status[changes[index].body].change = index;
  vehicles.status[changes[index].shadow].change = index;
  changes.pop_back();
  vehicles.status[body].change = kNoChange;
  leave_lane(road, shadow);
  vehicles.release(shadow);
}

void Traffic::set_speed(Row body, float speed_mps) {
  if (vehicles.is_loose(body)) {
    loose_body(body).velocity = loose_body(body).facing * double{speed_mps};
    vehicles.speed_mps[body] = speed_mps;
    return;
  }
  for (const Row row : {body, shadow_of(body)}) {
    if (row != kNoRow) vehicles.speed_mps[row] = facing(row) * speed_mps;
  }
}

void Traffic::set_desired_speed(Row body, float speed_mps) {
  constexpr float kCrawlMps = 0.01F;
  vehicles.details[body].desired_speed_mps = speed_mps;
  const bool halted = speed_mps < kCrawlMps;
  if (halted || vehicles.status[body].halted) vehicles.speed_cap_mps[body] = halted ? 0 : kNoLimit;
  vehicles.status[body].halted = halted;
  for (const Row row : {body, shadow_of(body)}) {
    if (row != kNoRow) vehicles.pace_spm[row] = 1 / (halted ? kCrawlMps : speed_mps);
  }
}

void Traffic::set_driver(Row body, const Driver& driver) {
  for (const Row row : {body, shadow_of(body)}) {
    if (row != kNoRow) vehicles.set_driver(row, driver);
  }
}

Neighbours Traffic::neighbours(const Road& road, Row row) const {
  const Neighbours found{order.ahead_of(vehicles, row), order.behind_of(road, vehicles, row)};
  return vehicles.status[row].wrong_way ? found.turned_round() : found;
}

Row Traffic::claim_row(const Road& road) {
  const Row row = vehicles.claim();
  order.fit(road, vehicles);
  return row;
}

void Traffic::enter_lane(const Road& road, Row row, LanePlace place, bool wrong_way) {
  vehicles.lane[row] = place.lane;
  vehicles.along_m[row] = place.along_m;
  vehicles.status[row].wrong_way = wrong_way;
  order.insert(road, vehicles, row);
  if (wrong_way) wrong_way_rows.push_back(row);
}

void Traffic::leave_lane(const Road& road, Row row) {
  order.remove(road, vehicles, row);
  if (vehicles.status[row].wrong_way) std::erase(wrong_way_rows, row);
}

void Traffic::restart_lane_counters(Row body) {
  Details& details = vehicles.details[body];
  details.lane_entry_tick = tick;
  details.stretch_start_m = vehicles.along_m[body];
  details.lane_distance_base_m = -facing(body) * vehicles.along_m[body];
}

void Traffic::take_out(const Road& road, Row body) {
  if (!vehicles.is_loose(body)) {
    end_change(road, body);
    leave_lane(road, body);
    return;
  }
  lift_footprints(road, body);
  Details& details = vehicles.details[body];
  loose.erase(loose.begin() + details.link);
  number_loose();
  details.link = 0;
  details.recovery_tick = 0;
  vehicles.status[body].role = Role::kBody;
}

}  // namespace everroad
