#pragma once

// Collisions are between oriented boxes, swept over the tick, so that nothing passes through
// anything. Only suspects are tested: loose bodies, and rows that have run into the one ahead.
// Traffic never does that by itself, but a player or a staged scene can leave it no room to stop.

#include <cstdint>
#include <span>
#include <vector>

#include "sim/math/box.hpp"
#include "sim/traffic/impulse.hpp"
#include "sim/traffic/traffic.hpp"

namespace everroad {

/// Two boxes have met. Within a second, the same two count again only for a hard blow.
struct Collision {
  VehicleId vehicle;  ///< The one that was moving faster toward the other.
  VehicleId other;    ///< 0 for the fence.
  float closing_speed_mps;
  float impulse_ns;
  float damage;  ///< What it costs each, where 1 is a wreck. Only players keep count.
  float other_damage;
  SegmentId segment;    ///< The one that it is on or beside.
  glm::dvec3 position;  ///< Where they touched. Absolute.
};

class Collisions {
 public:
  explicit Collisions(bool between_players) : between_players_(between_players) {}

  /// Rows come to overlap in a lane only under full braking, or soon after other trouble.
  [[nodiscard]] bool on_alert() const { return on_alert_; }
  /// After the move, and before rows cross seams: notes those that overlap in a lane.
  void find_overlaps(Traffic& traffic, const Road& road);
  [[nodiscard]] bool are_possible(const Traffic& traffic) const {
    return !traffic.loose.empty() || !overlapping_.empty();
  }
  /// Once rows have crossed, and while no footprints are laid: parts all that have met, and knocks
  /// them loose. What it gives lasts until the next call.
  std::span<const Collision> resolve(Traffic& traffic, const Road& road);

  static void fields(auto& self, auto&& visit) {
    visit("on_alert", self.on_alert_);
    visit("recent", self.recent_);
  }

 private:
  struct Recent {
    VehicleId lower;
    VehicleId higher;
    std::uint64_t tick;

    static void fields(auto& self, auto&& visit) {
      visit("lower", self.lower);
      visit("higher", self.higher);
      visit("tick", self.tick);
    }
  };

  void restore_order(Traffic& traffic, const Road& road);
  void hit_nearest(Traffic& traffic, const Road& road, Row suspect);
  void hit_fence(Traffic& traffic, const Road& road, Row suspect);
  void hit_wall(Traffic& traffic, const Road& road, LooseBody& body, const Planar& outward,
                double depth_m);
  void hit(Traffic& traffic, const Road& road, Row first, Row second, const Contact& contact);
  Blow push_apart(const Colliding& first, const Colliding& second, const Planar& normal,
                  double depth_m);
  void count(Traffic& traffic, const Road& road, const Colliding& striker, const Colliding& struck,
             const Blow& blow);

  bool between_players_;
  bool on_alert_ = false;
  std::vector<Recent> recent_;  ///< By rising ids.
  // Within a tick only. They are members so as to keep their memory.
  std::vector<Row> overlapping_;
  std::vector<Row> suspects_;
  std::vector<Row> pushed_;  ///< The suspects of the next pass.
  int pass_ = 0;
  std::vector<Collision> found_;
};

}  // namespace everroad
