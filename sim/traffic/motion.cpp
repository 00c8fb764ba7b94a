#include "sim/traffic/motion.hpp"

#include <cstdint>

namespace everroad {
namespace {

// Below this a braking vehicle has stopped, rather than creeping on through ever smaller floats.
constexpr float kStandstillMps = 1e-4F;

bool advance_all(Vehicles& vehicles, float tick_s) {
  const std::size_t rows = vehicles.rows();
  const float per_tick = 1 / tick_s;
  std::uint32_t alarm = 0;
#pragma omp simd reduction(| : alarm)
  for (std::size_t row = 0; row < rows; ++row) {
    const float speed = vehicles.speed_mps[row];
    const float acceleration = vehicles.acceleration_mps2[row];
    const float next_speed = speed + acceleration * tick_s;
    const bool stops = (next_speed < kStandstillMps) & (acceleration < 0);
    const float moving_s = lesser(speed / greater(-acceleration, 1e-9F), tick_s);
    vehicles.along_m[row] += stops ? speed * moving_s / 2 : (speed + next_speed) * (tick_s / 2);
    vehicles.speed_mps[row] = stops ? 0 : next_speed;
    vehicles.acceleration_mps2[row] = stops ? 0 - speed * per_tick : acceleration;
    alarm |= acceleration == -kFullBrakingMps2 ? 1U : 0U;
  }
  return alarm != 0;
}

/// Mirrors the rows that face against their lanes, so that the one loop can move them too.
void mirror_wrong_way_rows(Traffic& traffic) {
  for (const Row row : traffic.wrong_way_rows) {
    traffic.vehicles.along_m[row] = 0 - traffic.vehicles.along_m[row];
    traffic.vehicles.speed_mps[row] = 0 - traffic.vehicles.speed_mps[row];
  }
}

/// Vehicles in one lane cross in order, however many do so in one tick.
void cross_lane_end(Traffic& traffic, const Road& road, LaneId from) {
  Vehicles& vehicles = traffic.vehicles;
  const Lane& lane = road.lane(from);
  for (Row row = traffic.order.front(from); row != kNoRow && vehicles.along_m[row] > lane.length_m;
       row = traffic.order.front(from)) {
    if (lane.next == kNoLane) {
      traffic.remove(road, row);
      continue;
    }
    vehicles.lane[row] = lane.next;
    vehicles.along_m[row] -= lane.length_m;
    vehicles.details[row].lane_distance_base_m += lane.length_m;
    vehicles.details[row].stretch_start_m = 0;
    traffic.order.advance(road, vehicles, row, from);
    if (vehicles.along_m[row] > traffic.order.lane_end_m[row])
      cross_lane_end(traffic, road, lane.next);
  }
}

void cross_lane_start(Traffic& traffic, const Road& road, Row row) {
  Vehicles& vehicles = traffic.vehicles;
  while (vehicles.along_m[row] < 0) {
    const LaneId previous = road.lane(vehicles.lane[row]).previous;
    if (previous == kNoLane) {
      // Only players go the wrong way, and their windows keep road ahead of them.
      vehicles.along_m[row] = 0;
      return;
    }
    const float length_m = road.lane(previous).length_m;
    traffic.order.remove(road, vehicles, row);
    vehicles.lane[row] = previous;
    vehicles.along_m[row] += length_m;
    vehicles.details[row].lane_distance_base_m += length_m;
    vehicles.details[row].stretch_start_m = length_m;
    traffic.order.insert(road, vehicles, row);
  }
}

}  // namespace

bool move_vehicles(Traffic& traffic) {
  mirror_wrong_way_rows(traffic);
  const bool alarm = advance_all(traffic.vehicles, traffic.rules.tick_s);
  mirror_wrong_way_rows(traffic);
  traffic.updates += traffic.count;
  return alarm;
}

void cross_seams(Traffic& traffic, const Road& road) {
  for (const Row row : traffic.wrong_way_rows) cross_lane_start(traffic, road, row);

  const std::vector<float>& along_m = traffic.vehicles.along_m;
  const std::vector<float>& lane_end_m = traffic.order.lane_end_m;
  const std::size_t rows = along_m.size();
  for (std::size_t first = 0; first < rows; first += Vehicles::kRowsPerBlock) {
    std::uint32_t any = 0;
#pragma omp simd reduction(| : any)
    for (std::size_t i = 0; i < Vehicles::kRowsPerBlock; ++i) {
      any |= along_m[first + i] > lane_end_m[first + i] ? ~0U : 0U;
    }
    if (any == 0) continue;
    for (std::size_t row = first; row < first + Vehicles::kRowsPerBlock; ++row) {
      if (along_m[row] > lane_end_m[row]) cross_lane_end(traffic, road, traffic.vehicles.lane[row]);
    }
  }
}

}  // namespace everroad
