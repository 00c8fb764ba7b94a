#pragma once

#include <optional>

#include "sim/traffic/traffic.hpp"

namespace everroad {

/// How long an overtaker takes to cross into the oncoming lane, and to cross back.
inline constexpr float kOvertakeCrossingS = 1.5F;
/// The most braking that cutting back in may ask of it, or of the vehicle that it has passed.
inline constexpr float kCutInBrakingMps2 = 3.5F;

/// What an overtaker sees, as it faces.
struct OvertakeView {
  Driver driver;
  float length_m;
  float speed_mps;
  float desired_speed_mps;
  float bend_speed_mps;
  /// The first vehicle of its own lane that it has yet to clear, and how much it must gain for its
  /// tail to be level with that vehicle's nose.
  Row first_to_pass;
  float gain_needed_m;
  float oncoming_gap_m;
  float oncoming_speed_mps;  ///< Toward it.
  float tick_s;
};

/// The room that an overtaker leaves in front of a vehicle when it cuts back in.
float cut_in_gap(float passed_speed_mps);

/// Plays the overtake forward, past as many vehicles as it takes to reach a gap, with the others
/// holding their speeds. If it can be back in its lane with `spare_s` in hand, gives the speed
/// that it must not now exceed.
std::optional<float> plan_overtake(const Traffic& traffic, const OvertakeView& view, float spare_s);

}  // namespace everroad
