#include "sim/traffic/motion.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "sim/math/wide_loops.hpp"

namespace everroad {
namespace {

// Below this a braking vehicle has stopped, rather than creeping on through ever smaller floats.
constexpr float kStandstillMps = 1e-4F;
constexpr std::size_t kRowsPerMask = 32;

EVERROAD_WIDE_LOOPS bool advance_all(Vehicles& vehicles, float tick_s) {
  float* along_m = vehicles.along_m.data();
  float* speed_mps = vehicles.speed_mps.data();
  float* acceleration_mps2 = vehicles.acceleration_mps2.data();
  const std::size_t rows = vehicles.rows_in_blocks();
  const float per_tick = 1 / tick_s;
  std::uint32_t braked_fully = 0;
#pragma omp simd reduction(| : braked_fully)
  for (std::size_t row = 0; row < rows; ++row) {
    const float speed = speed_mps[row];
    const float acceleration = acceleration_mps2[row];
    const float next_speed = speed + acceleration * tick_s;
    const bool stops = next_speed < (acceleration < 0 ? kStandstillMps : 0);
    const float moving_s = lesser(speed / greater(-acceleration, 1e-9F), tick_s);
    along_m[row] += (stops ? speed * moving_s : (speed + next_speed) * tick_s) / 2;
    speed_mps[row] = stops ? 0 : next_speed;
    acceleration_mps2[row] = stops ? 0 - speed * per_tick : acceleration;
    braked_fully |= acceleration == -kFullBrakingMps2 ? ~0U : 0U;
  }
  return braked_fully != 0;
}

/// A bit for each of up to 32 rows, set if it is beyond the end of its lane.
[[gnu::always_inline]] inline std::uint32_t beyond_end(const float* along_m,
                                                       const float* lane_end_m, std::size_t count) {
  static constexpr auto kBits = [] {
    std::array<std::uint32_t, kRowsPerMask> bits{};
    for (std::size_t i = 0; i < bits.size(); ++i) bits[i] = 1U << i;
    return bits;
  }();
  std::uint32_t mask = 0;
#pragma omp simd reduction(| : mask)
  for (std::size_t i = 0; i < count; ++i) {
    mask |= kBits[i] & (along_m[i] > lane_end_m[i] ? ~0U : 0U);
  }
  return mask;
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
      if (vehicles.details[traffic.body_of(row)].kind == VehicleKind::kPlayer) {
        // It waits here to be put somewhere else.
        vehicles.along_m[row] = lane.length_m;
        traffic.set_speed(traffic.body_of(row), 0);
      } else {
        traffic.remove(road, row);
      }
      continue;
    }
    vehicles.lane[row] = lane.next;
    vehicles.along_m[row] -= lane.length_m;
    vehicles.details[row].lane_distance_base_m += lane.length_m;
    vehicles.details[row].stretch_start_m = 0;
    traffic.order.advance(road, vehicles, row, from);
    if (vehicles.along_m[row] > traffic.order.lane_end_m[row]) {
      cross_lane_end(traffic, road, lane.next);
    }
  }
}

EVERROAD_WIDE_LOOPS void cross_lane_ends(Traffic& traffic, const Road& road) {
  const float* along_m = traffic.vehicles.along_m.data();
  const float* lane_end_m = traffic.order.lane_end_m.data();
  const std::size_t rows = traffic.vehicles.rows_in_blocks();
  for (std::size_t first = 0; first < rows; first += kRowsPerMask) {
    const std::size_t count = std::min(kRowsPerMask, rows - first);
    for (std::uint32_t mask = beyond_end(along_m + first, lane_end_m + first, count); mask != 0;
         mask &= mask - 1) {
      const std::size_t row = first + std::countr_zero(mask);
      // It may have been carried over already, along with another.
      if (along_m[row] > lane_end_m[row]) cross_lane_end(traffic, road, traffic.vehicles.lane[row]);
    }
  }
}

void cross_lane_start(Traffic& traffic, const Road& road, Row row) {
  Vehicles& vehicles = traffic.vehicles;
  while (vehicles.along_m[row] < 0) {
    const LaneId previous = road.lane(vehicles.lane[row]).previous;
    if (previous == kNoLane) {
      // Only players go the wrong way.
      vehicles.along_m[row] = 0;
      traffic.set_speed(traffic.body_of(row), 0);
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
  cross_lane_ends(traffic, road);
}

}  // namespace everroad
