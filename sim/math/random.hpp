#pragma once

#include <algorithm>
#include <cstdint>

#include "sim/math/elementary.hpp"

namespace everroad {

/// Each use of chance has its own stream, so that one more draw in one place moves no other.
enum class Purpose : std::uint8_t { kBends, kHills, kStyles, kVehicles, kGaps, kNudges, kMinds };

/// SplitMix64. Never draw twice in one argument list: compilers order arguments differently.
class Random {
 public:
  /// Any `index` gives its own stream at once.
  Random(std::uint64_t seed, Purpose purpose, std::int64_t index = 0)
      : state_(mix(mix(mix(seed + kStep) + static_cast<std::uint64_t>(purpose)) +
                   static_cast<std::uint64_t>(index))) {}

  /// From 0 up to but not including 1.
  double uniform() { return static_cast<double>(mix(state_ += kStep) >> 11) * 0x1p-53; }
  double between(double low, double high) { return low + (high - low) * uniform(); }
  bool chance(double probability) { return uniform() < probability; }
  /// Exponential with that mean, or `limit` if it would be more.
  double exponential(double mean, double limit) {
    const double draw = uniform();
    // -log(1 - x) is at least x, which spares the logarithm when the limit is far below the mean.
    return mean * draw >= limit ? limit : std::min(-mean * math::log(1 - draw), limit);
  }

  /// Bell-shaped, with mean 0 and standard deviation 1, and never beyond 3.
  double bell() {
    double sum = 0;
    for (int i = 0; i < 3; ++i) sum += between(-1, 1);
    return sum;
  }

  static void fields(auto& self, auto&& visit) { visit("state", self.state_); }

 private:
  static constexpr std::uint64_t kStep = 0x9e3779b97f4a7c15;

  static std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  std::uint64_t state_;
};

}  // namespace everroad
