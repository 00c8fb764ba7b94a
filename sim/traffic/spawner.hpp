#pragma once

// Traffic for a road with open ends. New road comes with its traffic, and once a second the strip
// at each lane's open start is filled as if it had just come in from beyond.
//
// Gaps are a safe minimum plus an exponential. An exponential has no memory, so each fill can start
// from the nearest vehicle that there is, and the pieces join into one stream with nothing carried
// from one to the next.

#include <cstdint>

#include "sim/math/random.hpp"
#include "sim/traffic/fleet.hpp"
#include "sim/traffic/traffic.hpp"

namespace everroad {

class Spawner {
 public:
  Spawner(const Fleet& fleet, std::uint64_t seed, double density_per_lane_km);

  void set_density(double per_lane_km);
  /// Fills a new segment, working `toward` one end from the road that it joins at the other.
  void fill_segment(Traffic& traffic, const Road& road, SegmentSlot slot, Direction toward);
  /// Call this every tick.
  void let_traffic_in(Traffic& traffic, const Road& road);

  static void fields(auto& self, auto&& visit) {
    visit("density_per_lane_km", self.density_per_lane_km_);
    visit("vehicles", self.vehicles_);
    visit("gaps", self.gaps_);
    visit("ticks_to_entry", self.ticks_to_entry_);
  }

 private:
  /// Works from `start` for `length_m`, with the lane's direction or against it.
  void fill(Traffic& traffic, const Road& road, LanePlace start, float length_m, bool downstream);

  Fleet fleet_;
  double density_per_lane_km_ = 0;
  Random vehicles_;
  Random gaps_;
  std::uint32_t ticks_to_entry_ = 0;

  // These follow from the density.
  float speed_share_ = 1;  ///< Of their desired speeds, at which vehicles flow.
  float flow_speed_mps_ = 0;
  float mean_slack_m_ = 0;  ///< The exponential's mean.
};

}  // namespace everroad
