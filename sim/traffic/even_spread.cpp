#include "sim/traffic/even_spread.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

namespace everroad {
namespace {

// A nudge is at most this share of the room to spare, and at most this far.
constexpr double kNudgeShare = 0.2;
constexpr double kMostNudgeM = 1;

/// Free road in one lane. Distances run from the start of `first_lane`.
struct Stretch {
  LaneId first_lane;
  double start_m;
  double length_m;
  std::size_t count = 0;
  double taken_m = 0;  ///< By its vehicles, each with its minimum gap.
};

/// `kept` is what is taken, from where to where, in order.
void add_between(const std::vector<std::pair<double, double>>& kept, LaneId first_lane,
                 double free_from_m, std::vector<Stretch>& stretches) {
  for (const auto& [from_m, to_m] : kept) {
    if (from_m > free_from_m) stretches.push_back({first_lane, free_from_m, from_m - free_from_m});
    free_from_m = std::max(free_from_m, to_m);
  }
}

/// The stretches of one lane, all along the road, between the vehicles that are to stay.
void add_free_stretches(const Traffic& traffic, const Road& road, LaneId first_lane,
                        double min_gap_m, std::vector<Stretch>& stretches) {
  const Vehicles& vehicles = traffic.vehicles;
  std::vector<std::pair<double, double>> kept;
  double loop_m = 0;
  LaneId lane = first_lane;
  do {
    for (Row row = traffic.order.front(lane); row != kNoRow; row = traffic.order.next_behind(row)) {
      if (traffic.is_expendable(row)) continue;
      const double centre_m = loop_m + vehicles.along_m[row];
      const double clear_m = vehicles.half_length_m[row] + min_gap_m / 2;
      const double to_stop_m = comfortable_gap(
          vehicles.driver(row), std::abs(vehicles.speed_mps[row]), 0, traffic.rules.tick_s);
      const bool wrong_way = vehicles.status[row].wrong_way;
      kept.emplace_back(centre_m - clear_m - (wrong_way ? to_stop_m : 0),
                        centre_m + clear_m + (wrong_way ? 0 : to_stop_m));
    }
    loop_m += road.lane(lane).length_m;
    lane = road.lane(lane).next;
  } while (lane != first_lane && lane != kNoLane);
  // Nobody stands across the ends of an open road, and nothing reaches round from one to the other.
  if (lane == kNoLane) {
    kept.emplace_back(loop_m, loop_m);
    std::ranges::sort(kept);
    add_between(kept, first_lane, 0, stretches);
    return;
  }

  if (kept.empty()) {
    stretches.push_back({first_lane, 0, loop_m});
    return;
  }
  std::ranges::sort(kept);
  kept.emplace_back(kept.front().first + loop_m, 0);
  // A long stopping distance may reach over others, and round past the start.
  double free_from_m = kept.front().first;
  for (const auto& taken : kept) free_from_m = std::max(free_from_m, taken.second - loop_m);
  add_between(kept, first_lane, free_from_m, stretches);
}

/// Deals the vehicles out, each to the stretch that leaves its vehicles the widest gaps. Gives the
/// stretch of each, or nothing if one does not fit.
std::optional<std::vector<std::uint32_t>> deal(std::vector<Stretch>& stretches, const Fleet& fleet,
                                               Random random, std::size_t count) {
  const auto room = [&](std::uint32_t index) {
    const Stretch& stretch = stretches[index];
    return (stretch.length_m - stretch.taken_m) / static_cast<double>(stretch.count + 1);
  };
  const auto less_room = [&](std::uint32_t a, std::uint32_t b) {
    return room(a) != room(b) ? room(a) < room(b) : a > b;
  };
  std::vector<std::uint32_t> heap(stretches.size());
  std::iota(heap.begin(), heap.end(), 0U);
  std::ranges::make_heap(heap, less_room);

  std::vector<std::uint32_t> dealt;
  while (dealt.size() < count) {
    const VehicleSpec spec = fleet.draw(random);
    const double needs_m = spec.length_m + spec.driver.min_gap_m;
    for (;; heap.pop_back()) {
      if (heap.empty()) return std::nullopt;
      std::ranges::pop_heap(heap, less_room);
      if (stretches[heap.back()].taken_m + needs_m <= stretches[heap.back()].length_m) break;
    }
    stretches[heap.back()].taken_m += needs_m;
    ++stretches[heap.back()].count;
    dealt.push_back(heap.back());
    std::ranges::push_heap(heap, less_room);
  }
  return dealt;
}

/// Walks along a stretch, setting vehicles down.
class Cursor {
 public:
  /// `stagger`, from 0 to 1, keeps lanes from starting in rows abreast.
  Cursor(const Stretch& stretch, double stagger)
      : lane_(stretch.first_lane),
        spare_m_((stretch.length_m - stretch.taken_m) /
                 static_cast<double>(std::max<std::size_t>(stretch.count, 1))),
        along_m_(stretch.start_m + spare_m_ * (kNudgeShare + (1 - 2 * kNudgeShare) * stagger)) {}

  LanePlace next(const Road& road, const VehicleSpec& spec, double nudge) {
    const double needs_m = spec.length_m + spec.driver.min_gap_m;
    const double nudge_m = nudge * std::min(kNudgeShare * spare_m_, kMostNudgeM);
    along_m_ += needs_m / 2 + nudge_m;
    while (along_m_ < 0) {
      lane_ = road.lane(lane_).previous;
      along_m_ += road.lane(lane_).length_m;
    }
    for (; along_m_ > road.lane(lane_).length_m; lane_ = road.lane(lane_).next) {
      along_m_ -= road.lane(lane_).length_m;
    }
    const LanePlace place{lane_, static_cast<float>(along_m_)};
    along_m_ += needs_m / 2 - nudge_m + spare_m_;
    return place;
  }

 private:
  LaneId lane_;
  double spare_m_;
  double along_m_;
};

}  // namespace

bool spread_evenly(Traffic& traffic, const Road& road, const Fleet& fleet, std::uint64_t seed,
                   std::size_t count) {
  const Segment& start = road.segment(road.live().front());
  const double min_gap_m = fleet.usual(VehicleKind::kCar).driver.min_gap_m;
  std::vector<Stretch> stretches;
  for (int index = 0; index < start.lane_count; ++index) {
    const bool from_far_end = !road.form().loop && index >= road.cross_section().forward;
    const LaneId first_lane =
        (from_far_end ? road.first_lane(road.live().back()) : start.first_lane) + index;
    add_free_stretches(traffic, road, first_lane, min_gap_m, stretches);
  }
  Random kinds(seed, Purpose::kVehicles, static_cast<std::int64_t>(traffic.tick));
  const auto dealt = deal(stretches, fleet, kinds, count);
  if (!dealt) return false;

  // Backward, so that rows are used again in rising order, and neighbours stay close in memory.
  for (Row row = traffic.vehicles.rows(); row-- > 0;) {
    if (traffic.vehicles.is_solid(row) && traffic.is_expendable(row)) traffic.remove(road, row);
  }
  traffic.vehicles.reserve(traffic.count + count + count / 8);

  std::vector<Cursor> cursors;
  cursors.reserve(stretches.size());
  for (const Stretch& stretch : stretches) {
    cursors.emplace_back(stretch, (road.lane(stretch.first_lane).index + 0.5) / start.lane_count);
  }
  Random nudges(seed, Purpose::kNudges, static_cast<std::int64_t>(traffic.tick));
  for (const std::uint32_t stretch : *dealt) {
    const VehicleSpec spec = fleet.draw(kinds);
    traffic.add(road, spec, cursors[stretch].next(road, spec, nudges.between(-1, 1)), 0);
  }
  return true;
}

}  // namespace everroad
