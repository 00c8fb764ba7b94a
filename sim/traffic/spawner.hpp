#pragma once

// Traffic for a road with open ends. New road comes with its traffic, and about once a second the
// strip at each lane's open start is filled as if it had just come in from beyond.
//
// Gaps are a safe minimum plus an exponential. An exponential has no memory, so each fill can start
// from the nearest vehicle that there is, and the pieces join into one stream with nothing carried
// from one to the next.
//
// Three things hold the density. Dense traffic leaves no faster than it flows, as it would if the
// road went on. Where the road near an end holds more or fewer vehicles than chance explains, as
// when a queue builds behind a player, fewer or more come in there. And what error remains in the
// windows is trimmed away, too slowly to show in the gaps.
//
// Drivers also draw a new desired speed every few minutes. Otherwise a player would end up behind
// the slowest that it ever met, in a platoon that never broke up.

#include <cstdint>
#include <optional>

#include "sim/math/random.hpp"
#include "sim/traffic/fleet.hpp"
#include "sim/traffic/traffic.hpp"

namespace everroad {

class Spawner {
 public:
  Spawner(const Fleet& fleet, std::uint64_t seed);

  void set_density(Traffic& traffic, double per_lane_km);
  /// After `set_density` and in its place, on a finite road: one comes in for each that has left.
  void set_count(std::uint64_t count) { count_ = count; }
  /// Fills all of a road that has no traffic yet.
  void fill_road(Traffic& traffic, const Road& road);
  /// Fills a new segment, working `toward` one end from the road that it joins at the other.
  void fill_segment(Traffic& traffic, const Road& road, SegmentSlot slot, Direction toward);
  /// Call this every tick.
  void let_traffic_in(Traffic& traffic, const Road& road) {
    if (!count_) {
      if (ticks_to_entry_-- == 0) fill_entries(traffic, road);
    } else if (traffic.generated < *count_) {
      make_up_count(traffic, road);
    }
  }

  static void fields(auto& self, auto&& visit) {
    visit("count", self.count_);
    visit("density_per_m", self.density_per_m_);
    visit("flow_speed_mps", self.flow_speed_mps_);
    visit("forward_trim", self.forward_trim_);
    visit("oncoming_trim", self.oncoming_trim_);
    visit("since_review_s", self.since_review_s_);
    visit("vehicles", self.vehicles_);
    visit("gaps", self.gaps_);
    visit("minds", self.minds_);
    visit("minds_due", self.minds_due_);
    visit("next_mind", self.next_mind_);
    visit("ticks_to_entry", self.ticks_to_entry_);
  }

 private:
  /// A stretch of one lane, in the order in which it is filled.
  struct Strip {
    LanePlace start;
    float length_m;
    bool downstream;
  };

  void fill_entries(Traffic& traffic, const Road& road);
  void fill_entry(Traffic& traffic, const Road& road, SegmentSlot slot, Direction lanes,
                  float strip_m);
  void make_up_count(Traffic& traffic, const Road& road);
  void trim(const Traffic& traffic, const Road& road, Direction lanes, float& factor) const;
  void change_minds(Traffic& traffic, float elapsed_s);
  /// The density at which to fill the lanes of one direction that lie beyond this `end` of a
  /// segment.
  [[nodiscard]] float density_wanted(const Traffic& traffic, const Road& road, SegmentSlot slot,
                                     Direction end, Direction lanes) const;
  void fill_lanes(Traffic& traffic, const Road& road, SegmentSlot slot, Direction lanes,
                  Direction toward, float density_per_m);
  void fill(Traffic& traffic, const Road& road, const Strip& strip, float density_per_m);

  Fleet fleet_;
  VehicleSpec mean_vehicle_;
  std::optional<std::uint64_t> count_;
  float density_per_m_ = 0;
  float flow_speed_mps_ = 0;
  float forward_trim_ = 1;  ///< Each a factor on the density that is aimed for.
  float oncoming_trim_ = 1;
  float since_review_s_ = 0;
  Random vehicles_;
  Random gaps_;
  Random minds_;
  float minds_due_ = 0;
  Row next_mind_ = 0;
  std::uint32_t ticks_to_entry_ = 0;
};

}  // namespace everroad
