#include "sim/traffic/spacing.hpp"

#include <algorithm>
#include <cmath>

namespace everroad {
namespace {

/// A little over the least, so that rounding does not call for parting them again.
constexpr double kPartedSpacingM = kLeastSpacingM + 0.01;

struct Occupant {
  Row row;
  double at_m;
  double packed_m = 0;  ///< Where it would be if all stood as close as they may, from 0 on.
};

std::vector<Occupant> occupants(const Traffic& traffic, const LaneChain& chain) {
  std::vector<Occupant> all;
  for (std::size_t i = chain.lanes.size(); i-- > 0;) {
    for (Row row = traffic.order.front(chain.lanes[i]); row != kNoRow;
         row = traffic.order.next_behind(row)) {
      all.push_back({row, chain.starts_m[i] + traffic.vehicles.along_m[row]});
    }
  }
  std::ranges::reverse(all);
  return all;
}

/// Cuts a loop where that matters least.
void begin_after_widest_gap(std::vector<Occupant>& all, double loop_m) {
  std::size_t first = 0;
  double widest_m = all.front().at_m + loop_m - all.back().at_m;
  for (std::size_t i = 1; i < all.size(); ++i) {
    if (all[i].at_m - all[i - 1].at_m <= widest_m) continue;
    widest_m = all[i].at_m - all[i - 1].at_m;
    first = i;
  }
  for (std::size_t i = 0; i < first; ++i) all[i].at_m += loop_m;
  std::ranges::rotate(all, all.begin() + static_cast<std::ptrdiff_t>(first));
}

/// Vehicles that stand bumper to bumper, and so are all equally far from where they would be
/// packed.
struct Platoon {
  double sum_m;
  std::size_t count;

  [[nodiscard]] double lead_m() const { return sum_m / static_cast<double>(count); }
};

/// Nobody overlaps if the leads never fall. So this pools neighbours until they do not.
std::vector<Platoon> platoons(const std::vector<Occupant>& all) {
  std::vector<Platoon> pooled;
  for (const Occupant& one : all) {
    Platoon last{one.at_m - one.packed_m, 1};
    for (; !pooled.empty() && pooled.back().lead_m() > last.lead_m(); pooled.pop_back()) {
      last = {last.sum_m + pooled.back().sum_m, last.count + pooled.back().count};
    }
    pooled.push_back(last);
  }
  return pooled;
}

}  // namespace

LaneChain::LaneChain(const Road& road, LaneId member) {
  LaneId first = member;
  while (road.lane(first).previous != kNoLane && !loop) {
    first = road.lane(first).previous;
    loop = first == member;
  }
  for (LaneId lane = first; lane != kNoLane && (lanes.empty() || lane != first);
       lane = road.lane(lane).next) {
    lanes.push_back(lane);
    starts_m.push_back(starts_m.back() + road.lane(lane).length_m);
  }
}

LanePlace LaneChain::place_at(const Road& road, double along_m) const {
  if (loop) along_m -= length_m() * std::floor(along_m / length_m());
  const auto index =
      std::upper_bound(starts_m.begin() + 1, starts_m.end() - 1, along_m) - starts_m.begin() - 1;
  return {lanes[index], std::clamp(static_cast<float>(along_m - starts_m[index]), 0.0F,
                                   road.lane(lanes[index]).length_m)};
}

bool takes_up_a_lane(const Traffic& traffic, const Road& road, Row row) {
  if (!traffic.vehicles.is_loose(row)) return traffic.vehicles.is_solid(row);
  const Lane& lane = road.lane(traffic.vehicles.lane[row]);
  return std::abs(traffic.loose_body(row).footing.offset_m - lane.offset_m) < lane.width_m / 2;
}

void Demand::add(float length_m) {
  ++count_;
  taken_m_ += length_m + kPartedSpacingM;
  shortest_m_ = std::min<double>(shortest_m_, length_m);
}

double Demand::needed_m(bool loop, double spacing_m) const {
  if (loop) return taken_m_ + static_cast<double>(count_) * (spacing_m - kLeastSpacingM);
  // At an open end, half of a vehicle may overhang.
  return count_ == 0 ? 0 : taken_m_ - shortest_m_ - kPartedSpacingM;
}

std::vector<Demand> demands(const Traffic& traffic, const Road& road, std::size_t chains,
                            const std::function<std::size_t(LaneId)>& chain_of) {
  const Vehicles& vehicles = traffic.vehicles;
  std::vector<Demand> all(chains);
  for (Row row = 0; row < vehicles.rows(); ++row) {
    if (takes_up_a_lane(traffic, road, row))
      all[chain_of(vehicles.lane[row])].add(2 * vehicles.half_length_m[row]);
  }
  return all;
}

std::vector<Shift> shifts_to_part(const Traffic& traffic, const Road& road,
                                  const LaneChain& chain) {
  std::vector<Occupant> all = occupants(traffic, chain);
  if (all.empty()) return {};
  if (chain.loop) begin_after_widest_gap(all, chain.length_m());
  const auto spacing_m = [&](const Occupant& behind, const Occupant& ahead) {
    return traffic.vehicles.half_length_m[behind.row] + traffic.vehicles.half_length_m[ahead.row] +
           kPartedSpacingM;
  };
  for (std::size_t i = 1; i < all.size(); ++i)
    all[i].packed_m = all[i - 1].packed_m + spacing_m(all[i - 1], all[i]);
  const std::vector<Platoon> pooled = platoons(all);

  double spare_m = chain.length_m() - all.back().packed_m;
  double least_lead_m = 0;
  if (chain.loop) {
    spare_m -= spacing_m(all.back(), all.front());
    least_lead_m = (pooled.front().lead_m() + pooled.back().lead_m() - spare_m) / 2;
  }

  constexpr double kUnmovedM = 1e-4;
  std::vector<Shift> shifts;
  auto one = all.begin();
  for (const Platoon& platoon : pooled) {
    const double lead_m =
        std::max(std::min(platoon.lead_m(), least_lead_m + spare_m), least_lead_m);
    for (std::size_t member = 0; member < platoon.count; ++member, ++one) {
      const double to_m = one->packed_m + lead_m;
      if (std::abs(to_m - one->at_m) > kUnmovedM)
        shifts.push_back({one->row, chain.place_at(road, to_m)});
    }
  }
  return shifts;
}

}  // namespace everroad
