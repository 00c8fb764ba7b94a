#pragma once

// Making room in lanes that have changed under their vehicles.

#include <functional>
#include <optional>
#include <vector>

#include "sim/traffic/traffic.hpp"

namespace everroad {

/// Vehicles that have come closer than this are parted.
inline constexpr float kLeastSpacingM = 0.5F;

/// A lane with its predecessors and successors: from one open end to the other, or right round.
struct LaneChain {
  LaneChain(const Road& road, LaneId member);

  /// Beyond an open end, that end.
  [[nodiscard]] LanePlace place_at(const Road& road, double along_m) const;
  [[nodiscard]] double length_m() const { return starts_m.back(); }

  std::vector<LaneId> lanes;
  std::vector<double> starts_m{0};  ///< With the end of the last.
  bool loop = false;
};

/// Whether a row is solid, or is loose but mostly in its nearest lane.
bool takes_up_a_lane(const Traffic& traffic, const Road& road, Row row);

/// What the vehicles of one lane chain need, bumper to bumper.
class Demand {
 public:
  void add(float length_m);
  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] double needed_m(bool loop, double spacing_m = kLeastSpacingM) const;

 private:
  std::size_t count_ = 0;
  double taken_m_ = 0;
  double shortest_m_ = kFarM;
};

/// By the number, below `chains`, that `chain_of` gives to each lane.
std::vector<Demand> demands(const Traffic& traffic, const Road& road, std::size_t chains,
                            const std::function<std::size_t(LaneId)>& chain_of);

struct Shift {
  Row row;
  LanePlace to;
};

/// The moves, least in the sum of their squares, that part all in a chain and keep their order.
/// They are rearmost first. The chain has no shadows or footprints in it, and room for its demand.
std::vector<Shift> shifts_to_part(const Traffic& traffic, const Road& road, const LaneChain& chain);

}  // namespace everroad
