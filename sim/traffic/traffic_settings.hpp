#pragma once

#include <optional>

#include "sim/math/fields.hpp"

namespace everroad {

inline constexpr Range kDensityRange{0, 400};
inline constexpr Range kSpeedRange{0, 100};
inline constexpr Range kCarLengthRange{2, 20};
inline constexpr double kDefaultDensityPerLaneKm = 5;
inline constexpr double kDefaultTruckShare = 0.1;
inline constexpr int kMaxVehicles = 4'000'000;

/// How a car is driven: `[traffic.driver]`. Trucks and players derive theirs from it.
struct DriverSettings {
  double time_headway_s = 1.4;
  double min_gap_m = 2;
  double acceleration_mps2 = 1.4;
  double braking_mps2 = 2;
  double length_m = 4.5;
  double cornering_mps2 = 3;
  double politeness = 0.25;
  double safe_braking_mps2 = 4;
  double change_threshold_mps2 = 0.2;
  double slow_side_bias_mps2 = 0.3;
  double lane_change_s = 3;

  static void fields(auto& self, auto&& visit) {
    visit("time_headway_s", self.time_headway_s, Range{0.1, 10});
    visit("min_gap_m", self.min_gap_m, Range{0.5, 50});
    visit("acceleration_mps2", self.acceleration_mps2, Range{0.1, 6});
    visit("braking_mps2", self.braking_mps2, Range{0.1, 9});
    visit("length_m", self.length_m, kCarLengthRange);
    visit("cornering_mps2", self.cornering_mps2, Range{0.5, 20});
    visit("politeness", self.politeness, Range{0, 1});
    visit("safe_braking_mps2", self.safe_braking_mps2, Range{0.1, 9});
    visit("change_threshold_mps2", self.change_threshold_mps2, Range{0, 10});
    visit("slow_side_bias_mps2", self.slow_side_bias_mps2, Range{0, 10});
    visit("lane_change_s", self.lane_change_s, Range{1, 10});
  }
};

/// `[traffic]`. At most one of the density and the count is set.
struct TrafficSettings {
  std::optional<double> density_per_lane_km;
  std::optional<int> count;
  std::optional<double> truck_share;  ///< Else the default, or none on a spline too tight for them.
  double speed_spread = 0.1;
  DriverSettings driver;

  [[nodiscard]] double trucks() const { return truck_share.value_or(kDefaultTruckShare); }
  [[nodiscard]] double density() const {
    return density_per_lane_km.value_or(kDefaultDensityPerLaneKm);
  }

  static void fields(auto& self, auto&& visit) {
    visit("density_per_lane_km", self.density_per_lane_km, kDensityRange);
    visit("count", self.count, Range{0, kMaxVehicles});
    visit("truck_share", self.truck_share, Range{0, 1});
    visit("speed_spread", self.speed_spread, Range{0, 0.5});
    visit("driver", self.driver);
  }
};

}  // namespace everroad
