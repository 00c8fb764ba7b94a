#include "sim/traffic/fleet.hpp"

#include <algorithm>

namespace everroad {
namespace {

// A truck's driver, as a share of a car's.
constexpr double kTruckSpeed = 0.85;
constexpr double kTruckAcceleration = 0.6;
constexpr double kTruckHeadway = 1.2;

constexpr double kPlayerLeastAccelerationMps2 = 2.5;
constexpr double kLeastSpeedShare = 0.2;

}  // namespace

Fleet::Fleet(const TrafficSettings& settings, double speed_limit_mps)
    : settings_(settings), speed_limit_mps_(speed_limit_mps) {}

VehicleSpec Fleet::usual(VehicleKind kind) const {
  if (kind == VehicleKind::kObstacle) return {.kind = kind};
  const DriverSettings& car = settings_.driver;
  const bool truck = kind == VehicleKind::kTruck;
  double acceleration_mps2 = car.acceleration_mps2 * (truck ? kTruckAcceleration : 1);
  if (kind == VehicleKind::kPlayer) {
    acceleration_mps2 = std::max(acceleration_mps2, kPlayerLeastAccelerationMps2);
  }
  return {
      .kind = kind,
      .length_m = static_cast<float>(truck ? kTruckLengthM : car.length_m),
      .width_m = static_cast<float>(truck ? kTruckWidthM : kCarWidthM),
      .desired_speed_mps = static_cast<float>(speed_limit_mps_ * (truck ? kTruckSpeed : 1)),
      .driver = Driver::with(acceleration_mps2, car.braking_mps2,
                             car.time_headway_s * (truck ? kTruckHeadway : 1), car.min_gap_m),
  };
}

VehicleSpec Fleet::draw(Random& random) const {
  VehicleSpec spec =
      usual(random.chance(settings_.truck_share) ? VehicleKind::kTruck : VehicleKind::kCar);
  const double share = std::max(kLeastSpeedShare, 1 + settings_.speed_spread * random.bell());
  spec.desired_speed_mps =
      static_cast<float>(std::min(spec.desired_speed_mps * share, kSpeedRange.max));
  return spec;
}

double Fleet::mean_length_m() const {
  return settings_.truck_share * kTruckLengthM +
         (1 - settings_.truck_share) * settings_.driver.length_m;
}

}  // namespace everroad
