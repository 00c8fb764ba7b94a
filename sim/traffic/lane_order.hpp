#pragma once

// Who is ahead of whom. The rows in a lane form a list from rear to front, and the front one's
// leader is the rear one of the next lane that has any. Links change only when a row enters or
// leaves a lane or the road changes, so a steady tick finds each gap with one look-up.
//
// All of this follows from the rows' lanes and positions: it is an index, not state.

#include <vector>

#include "sim/road/road.hpp"
#include "sim/traffic/vehicles.hpp"

namespace everroad {

/// Drivers see across this much empty road. It is more than two stopping distances at top speed.
inline constexpr float kSightM = 1500;

struct Neighbour {
  Row row = kNoRow;
  float gap_m = kFarM;  ///< Bumper to bumper; negative if they are abreast.
  float speed_mps = 0;

  explicit operator bool() const { return row != kNoRow; }
};

/// Ahead, behind and the sign of the speeds go by the lane's direction, unless turned round.
struct Neighbours {
  Neighbour ahead;
  Neighbour behind;

  [[nodiscard]] Neighbours turned_round() const {
    return {{behind.row, behind.gap_m, -behind.speed_mps},
            {ahead.row, ahead.gap_m, -ahead.speed_mps}};
  }
};

class LaneOrder {
 public:
  /// A row with no leader has itself for one, kFarM away.
  std::vector<Row> leader;
  /// The gap to the leader, less the difference of their `along_m`.
  std::vector<float> reach_m;
  /// The length of the row's lane, or kNoLimit for an unused row.
  std::vector<float> lane_end_m;

  /// Makes room for the road's lanes and the vehicles' rows.
  void fit(const Road& road, const Vehicles& vehicles);
  /// A row goes in at its `lane` and `along_m`.
  void insert(const Road& road, const Vehicles& vehicles, Row row);
  void remove(const Road& road, const Vehicles& vehicles, Row row);
  /// Moves a lane's front row to the rear of the next lane, to which its columns already point.
  void advance(const Road& road, const Vehicles& vehicles, Row row, LaneId from);
  /// Finds a new leader for whoever looks into, or across, this lane from behind.
  void relink_behind(const Road& road, const Vehicles& vehicles, LaneId lane);
  /// Likewise for whoever looks out of its far end: its own front row, if it has one.
  void relink_through(const Road& road, const Vehicles& vehicles, LaneId lane);

  [[nodiscard]] Row rear(LaneId lane) const { return ends_[lane].rear; }
  [[nodiscard]] Row front(LaneId lane) const { return ends_[lane].front; }
  [[nodiscard]] std::uint32_t count(LaneId lane) const { return ends_[lane].count; }
  /// The next row in the same lane, or kNoRow.
  [[nodiscard]] Row next_behind(Row row) const { return behind_[row]; }

  [[nodiscard]] float gap_m(const Vehicles& vehicles, Row row) const {
    return vehicles.along_m[leader[row]] - vehicles.along_m[row] + reach_m[row];
  }
  [[nodiscard]] Neighbour ahead_of(const Vehicles& vehicles, Row row) const {
    if (reach_m[row] == kFarM) return {};
    return {leader[row], gap_m(vehicles, row), vehicles.speed_mps[leader[row]]};
  }
  [[nodiscard]] Neighbour behind_of(const Road& road, const Vehicles& vehicles, Row row) const {
    const Row behind = behind_[row];
    if (behind != kNoRow) return {behind, gap_m(vehicles, behind), vehicles.speed_mps[behind]};
    return seen_behind(road, vehicles, {vehicles.lane[row], vehicles.along_m[row]},
                       vehicles.half_length_m[row]);
  }

  /// The one after a neighbour, ahead or behind, with the gap measured from the same place.
  [[nodiscard]] Neighbour beyond(const Road& road, const Vehicles& vehicles,
                                 const Neighbour& nearer, bool ahead) const {
    Neighbour next = ahead ? ahead_of(vehicles, nearer.row) : behind_of(road, vehicles, nearer.row);
    if (next) next.gap_m += nearer.gap_m + 2 * vehicles.half_length_m[nearer.row];
    return next;
  }

  /// Who would be next to something of that length at `place`.
  [[nodiscard]] Neighbours around(const Road& road, const Vehicles& vehicles, LanePlace place,
                                  float half_length_m) const {
    const auto [behind, ahead] = straddle(vehicles, place);
    const auto in_lane = [&](Row row, float distance_m) {
      return Neighbour{row, distance_m - half_length_m - vehicles.half_length_m[row],
                       vehicles.speed_mps[row]};
    };
    return {ahead == kNoRow ? seen_ahead(road, vehicles, place, half_length_m)
                            : in_lane(ahead, vehicles.along_m[ahead] - place.along_m),
            behind == kNoRow ? seen_behind(road, vehicles, place, half_length_m)
                             : in_lane(behind, place.along_m - vehicles.along_m[behind])};
  }

 private:
  struct Ends {
    Row rear = kNoRow;
    Row front = kNoRow;
    std::uint32_t count = 0;
  };

  struct Straddle {
    Row behind;
    Row ahead;
  };

  /// The nearest row in the lanes before or after one, and the length of the empty lanes between.
  struct Beyond {
    Row row = kNoRow;
    float between_m = 0;
  };

  /// The rows just behind and just ahead of a place, within its lane.
  [[nodiscard]] Straddle straddle(const Vehicles& vehicles, LanePlace place) const {
    Straddle found{ends_[place.lane].front, kNoRow};
    while (found.behind != kNoRow && vehicles.along_m[found.behind] > place.along_m) {
      found = {behind_[found.behind], found.behind};
    }
    return found;
  }

  [[nodiscard]] Beyond search(const Road& road, LaneId lane, LaneId Lane::*onward,
                              Row Ends::*nearest, float sight_m) const {
    Beyond found;
    for (LaneId id = road.lane(lane).*onward; id != kNoLane; id = road.lane(id).*onward) {
      found.row = ends_[id].*nearest;
      if (found.row != kNoRow) break;
      found.between_m += road.lane(id).length_m;
      if (found.between_m > sight_m) break;
    }
    return found;
  }

  [[nodiscard]] Neighbour seen_ahead(const Road& road, const Vehicles& vehicles, LanePlace place,
                                     float half_length_m) const {
    const auto [row, between_m] = search(road, place.lane, &Lane::next, &Ends::rear, kSightM);
    if (row == kNoRow) return {};
    const float distance_m =
        road.lane(place.lane).length_m - place.along_m + between_m + vehicles.along_m[row];
    return {row, distance_m - half_length_m - vehicles.half_length_m[row], vehicles.speed_mps[row]};
  }

  [[nodiscard]] Neighbour seen_behind(const Road& road, const Vehicles& vehicles, LanePlace place,
                                      float half_length_m) const {
    const auto [row, between_m] = search(road, place.lane, &Lane::previous, &Ends::front, kSightM);
    if (row == kNoRow) return {};
    const float distance_m = lane_end_m[row] - vehicles.along_m[row] + between_m + place.along_m;
    return {row, distance_m - half_length_m - vehicles.half_length_m[row], vehicles.speed_mps[row]};
  }

  void link(const Vehicles& vehicles, Row behind, Row ahead, float lanes_between_m);
  void link_front(const Road& road, const Vehicles& vehicles, Row row);

  std::vector<Row> behind_;
  std::vector<Ends> ends_;  ///< By lane.
};

}  // namespace everroad
