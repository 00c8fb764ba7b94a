#include "sim/traffic/reseating.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/traffic/lane_changes.hpp"
#include "sim/traffic/planning.hpp"
#include "sim/traffic/spacing.hpp"

namespace everroad {

Reseating::Reseating(Traffic& traffic, const Road& road, std::span<const SegmentSlot> slots,
                     bool only_loose)
    : traffic_(traffic) {
  traffic.lift_footprints(road);
  for (const LaneChange& change : traffic.changes) {
    shadow_lanes_.push_back(road.lane(traffic.vehicles.lane[change.shadow]).index);
    traffic.order.remove(road, traffic.vehicles, change.shadow);
  }
  lift_loose(road, slots);
  if (only_loose) return;
  const LaneSettings& section = road.cross_section();
  for (int index = 0; index < section.count(); ++index) {
    for (std::size_t i = 0; i < slots.size(); ++i) {
      const SegmentSlot slot = slots[index < section.forward ? i : slots.size() - 1 - i];
      const LaneId lane = road.first_lane(slot) + index;
      for (Row row = traffic.order.rear(lane); row != kNoRow; row = traffic.order.rear(lane)) {
        in_lanes_.push_back({row, old_place(road, row)});
        traffic.order.remove(road, traffic.vehicles, row);
      }
    }
  }
}

OldPlace Reseating::old_place(const Road& road, Row row) const {
  const LanePlace place = traffic_.place_of(row);
  const Lane& lane = road.lane(place.lane);
  return {
      place, lane.index, lane.length_m,
      road.is_finite() ? road.at_m({lane.segment, road.spot_of(place.lane, place.along_m)}) : 0};
}

void Reseating::mend_seam(const Road& road, SegmentSlot slot) {
  traffic_.order.fit(road, traffic_.vehicles);
  for (int index = 0; index < road.cross_section().count(); ++index) {
    const LaneId lane = road.first_lane(slot) + index;
    traffic_.order.relink_through(road, traffic_.vehicles, lane);
    const Neighbour behind =
        traffic_.order.around(road, traffic_.vehicles, {lane, road.lane(lane).length_m}, 0).behind;
    if (behind) by_seams_.push_back(behind.row);
  }
}

void Reseating::put_down(const Road& road, const NewPlace& new_place, bool mirrored,
                         bool players_collide) {
  traffic_.order.fit(road, traffic_.vehicles);
  for (const auto& [row, from] : in_lanes_) set_down(road, row, new_place(from));
  for (const auto& [row, from] : loose_) {
    const LanePlace place = new_place(from);
    traffic_.vehicles.lane[row] = place.lane;
    traffic_.vehicles.along_m[row] = place.along_m;
  }
  const std::vector<Row> pushed = part_with_loose(road);
  put_shadows_back(road);
  slow_for_safety(road);
  put_loose_down(road, pushed, mirrored, players_collide);
}

void Reseating::set_down(const Road& road, Row row, LanePlace place) {
  Vehicles& vehicles = traffic_.vehicles;
  Details& details = vehicles.details[row];
  const float gained_m = place.along_m - vehicles.along_m[row];
  details.lane_distance_base_m -= traffic_.facing(row) * double{gained_m};
  details.stretch_start_m =
      vehicles.status[row].wrong_way
          ? std::clamp(details.stretch_start_m, place.along_m, road.lane(place.lane).length_m)
          : lesser(details.stretch_start_m, place.along_m);
  vehicles.lane[row] = place.lane;
  vehicles.along_m[row] = place.along_m;
  traffic_.order.insert(road, vehicles, row);
  moved_.push_back(row);
}

std::vector<Row> Reseating::part_with_loose(const Road& road) {
  for (const Row row : loose_in_lanes_) traffic_.order.insert(road, traffic_.vehicles, row);
  part_lanes(road);
  for (const Row row : loose_in_lanes_) traffic_.order.remove(road, traffic_.vehicles, row);
  const auto pushed = std::ranges::stable_partition(
      moved_, [this](Row row) { return !traffic_.vehicles.is_loose(row); });
  std::vector<Row> rows(pushed.begin(), pushed.end());
  moved_.resize(moved_.size() - rows.size());
  return rows;
}

void Reseating::part_lanes(const Road& road) {
  std::vector<bool> parted;
  std::vector<Row> suspects = moved_;
  for (const Lifted& one : loose_) {
    if (std::ranges::binary_search(loose_in_lanes_, one.row)) suspects.push_back(one.row);
  }
  suspects.insert(suspects.end(), by_seams_.begin(), by_seams_.end());
  for (const Row row : suspects) {
    const LaneId lane = traffic_.vehicles.lane[row];
    if (!parted.empty() && parted[lane]) continue;
    const auto [ahead, behind] = traffic_.neighbours(road, row);
    if (lesser(ahead.gap_m, behind.gap_m) >= kLeastSpacingM) continue;
    const LaneChain chain(road, lane);
    parted.resize(road.lane_pool_size());
    for (const LaneId member : chain.lanes) parted[member] = true;
    const std::vector<Shift> shifts = shifts_to_part(traffic_, road, chain);
    for (const Shift& shift : shifts) traffic_.order.remove(road, traffic_.vehicles, shift.row);
    for (const Shift& shift : shifts) set_down(road, shift.row, shift.to);
  }
}

void Reseating::put_shadows_back(const Road& road) {
  Vehicles& vehicles = traffic_.vehicles;
  for (std::size_t i = 0; i < traffic_.changes.size(); ++i) {
    const LaneChange& change = traffic_.changes[i];
    vehicles.lane[change.shadow] =
        road.segment_of(vehicles.lane[change.body]).first_lane + shadow_lanes_[i];
    bring_shadow_abreast(traffic_, road, change);
    traffic_.order.insert(road, vehicles, change.shadow);
  }
  // One that goes may have hidden a long vehicle from another, so this goes round again.
  for (std::size_t count = 0;
       std::exchange(count, traffic_.changes.size()) != traffic_.changes.size();) {
    // Backward, since ending a change moves the last one into its place.
    for (std::size_t i = count; i-- > 0;) {
      const LaneChange change = traffic_.changes[i];
      const auto [ahead, behind] = traffic_.neighbours(road, change.shadow);
      if (lesser(ahead.gap_m, behind.gap_m) < kLeastSpacingM / 2)
        traffic_.end_change(road, change.body);
    }
  }
}

void Reseating::slow_for_safety(const Road& road) {
  const Vehicles& vehicles = traffic_.vehicles;
  std::vector<Row> unchecked;
  const auto check_with_neighbours = [&](Row body) {
    for (const Row row : {body, traffic_.shadow_of(body)}) {
      if (row == kNoRow) continue;
      const auto [ahead, behind] = traffic_.neighbours(road, row);
      if (behind) unchecked.push_back(behind.row);
      if (ahead.speed_mps < 0) unchecked.push_back(ahead.row);
      unchecked.push_back(row);
    }
  };
  for (const Row row : moved_) {
    if (vehicles.status[row].role == Role::kBody) plan_speed(traffic_, road, row);
    check_with_neighbours(row);
  }
  std::ranges::for_each(by_seams_, check_with_neighbours);
  for (const LaneChange& change : traffic_.changes) check_with_neighbours(change.body);
  while (!unchecked.empty()) {
    const Row row = unchecked.back();
    unchecked.pop_back();
    const Neighbour ahead = vehicles.status[row].wrong_way ? traffic_.neighbours(road, row).ahead
                                                           : traffic_.order.ahead_of(vehicles, row);
    const float room_m = ahead.gap_m - lesser(vehicles.driver_min_gap_m[row], ahead.gap_m) / 2 +
                         stopping_distance(ahead.speed_mps);
    const float speed = std::abs(vehicles.speed_mps[row]);
    if (speed == 0 || stopping_distance(speed) <= room_m) continue;
    // With a little in hand, so that this ends.
    const Row body = traffic_.body_of(row);
    traffic_.set_speed(body, 0.99F * std::sqrt(2 * kFullBrakingMps2 * greater(room_m, 0)));
    check_with_neighbours(body);
  }
}

}  // namespace everroad
