#pragma once

// Carries traffic across a change of the road: it is lifted off the segments that are to go, and
// put down on those that have come. Each vehicle keeps its row, its lane's index, its lane change
// and its place in the order. Those that would overlap are parted, and any that could then not stop
// in time are slowed, so that the guard against collisions holds as before.

#include <functional>
#include <span>
#include <vector>

#include "sim/traffic/traffic.hpp"

namespace everroad {

/// Where a vehicle was, on the old road. A loose one counts as in its nearest lane.
struct OldPlace : LanePlace {
  int index = 0;  ///< These two are its lane's.
  float lane_length_m = 0;
  double at_m = 0;  ///< Along the centre line, if the road is finite.
};

class Reseating {
 public:
  using NewPlace = std::function<LanePlace(const OldPlace&)>;

  /// Lifts what is on these segments, which are in order along the road. If their lanes are to keep
  /// their ids and lengths, `only_loose` will do.
  Reseating(Traffic& traffic, const Road& road, std::span<const SegmentSlot> slots,
            bool only_loose = false);

  /// Call this for the segments on both sides of each seam that the change has made or broken.
  void mend_seam(const Road& road, SegmentSlot slot);
  /// With `mirrored`, left and right change places. Unless `players_collide`, they may overlap.
  void put_down(const Road& road, const NewPlace& new_place, bool mirrored, bool players_collide);

 private:
  struct Lifted {
    Row row;
    OldPlace from;
  };

  [[nodiscard]] OldPlace old_place(const Road& road, Row row) const;
  void set_down(const Road& road, Row row, LanePlace place);
  /// Gives the loose rows that it has pushed along their lanes.
  std::vector<Row> part_with_loose(const Road& road);
  void part_lanes(const Road& road);
  void put_shadows_back(const Road& road);
  void slow_for_safety(const Road& road);

  // reseating_loose.cpp
  void lift_loose(const Road& road, std::span<const SegmentSlot> slots);
  void put_loose_down(const Road& road, const std::vector<Row>& pushed, bool mirrored,
                      bool players_collide);
  void part_loose(const Road& road, LooseBody& body, bool players_collide);

  Traffic& traffic_;
  std::vector<Lifted> in_lanes_;  ///< In each lane, the rearmost first.
  std::vector<Lifted> loose_;  ///< Until they are put down, their vectors are in the road's frame.
  std::vector<int> shadow_lanes_;    ///< The index of each, in the order of `Traffic::changes`.
  std::vector<Row> loose_in_lanes_;  ///< In order. While lanes are parted, they are in them.
  std::vector<Row> moved_;
  std::vector<Row> by_seams_;  ///< They have not moved, but what is ahead of them may be nearer.
};

}  // namespace everroad
