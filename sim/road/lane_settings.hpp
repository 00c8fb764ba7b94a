#pragma once

#include "sim/math/fields.hpp"

namespace everroad {

inline constexpr int kMaxLanesEachWay = 8;

/// The road's cross-section: `[lanes]`.
struct LaneSettings {
  int forward = 1;
  int oncoming = 1;
  double width_m = 3.5;
  double speed_limit_mps = 30;
  double median_m = 0;
  double shoulder_m = 0;
  double verge_m = 12;  ///< Rough ground beyond each shoulder, which ends in a fence.

  [[nodiscard]] int count() const { return forward + oncoming; }
  /// From the outer edge of one outermost lane to that of the other.
  [[nodiscard]] double carriageway_m() const { return count() * width_m + median_m; }
  /// From the centre line to the outer edge of a shoulder.
  [[nodiscard]] double paved_m() const { return carriageway_m() / 2 + shoulder_m; }

  /// Of the middle of a lane from the centre line, positive to its left.
  [[nodiscard]] double offset_m(int index, bool left_hand_traffic) const {
    // Counted in lanes from the middle, so that a middle lane's offset is exactly zero.
    const double offset =
        (index - (count() - 1) / 2.0) * width_m + (index < forward ? -median_m : median_m) / 2;
    return left_hand_traffic ? 0 - offset : offset;
  }

  bool operator==(const LaneSettings&) const = default;

  static void fields(auto& self, auto&& visit) {
    visit("forward", self.forward, Range{1, kMaxLanesEachWay});
    visit("oncoming", self.oncoming, Range{0, kMaxLanesEachWay});
    visit("width_m", self.width_m, Range{2.2, 10});
    visit("speed_limit_mps", self.speed_limit_mps, Range{1, 100});
    visit("median_m", self.median_m, Range{0, 50});
    visit("shoulder_m", self.shoulder_m, Range{0, 10});
    visit("verge_m", self.verge_m, Range{0, 50});
  }
};

inline constexpr Range kLaneIndexRange{0, 2 * kMaxLanesEachWay - 1};
inline constexpr Range kWaypointSpacingRange{1, 200};
inline constexpr double kDefaultWaypointSpacingM = 10;

}  // namespace everroad
