#include "sim/traffic/fleet.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "sim/road/lane_settings.hpp"

namespace everroad {
namespace {

// A truck's driver, as a share of a car's.
constexpr double kTruckSpeed = 0.85;
constexpr double kTruckSpread = 0.5;
constexpr double kTruckAcceleration = 0.6;
constexpr double kTruckHeadway = 1.2;

// In the default car. Other classes go by their power for each kilogram.
constexpr double kPlayerLeastAccelerationMps2 = 2.5;
constexpr Range kPlayerAccelerationRange{0.3, 6};
constexpr double kLeastSpeedShare = 0.2;

VehicleSpec spec_of(VehicleKind kind, const Build& build) {
  return {.kind = kind,
          .vehicle_class = build.index,
          .length_m = static_cast<float>(build.length_m),
          .width_m = static_cast<float>(build.width_m),
          .mass_kg = static_cast<float>(build.mass_kg),
          .grip = static_cast<float>(build.grip)};
}

}  // namespace

Fleet::Fleet(const TrafficSettings& settings, double speed_limit_mps, const Build& car,
             const Build& truck)
    : settings_(settings), speed_limit_mps_(speed_limit_mps), car_(car), truck_(truck) {}

VehicleSpec Fleet::usual(VehicleKind kind) const {
  if (kind == VehicleKind::kObstacle) return {.kind = kind};
  return blend(kind, kind == VehicleKind::kTruck ? 1 : 0);
}

VehicleSpec Fleet::player(const Build& build) const {
  const DriverSettings& car = settings_.driver;
  const double vigour =
      (build.power_kw / build.mass_kg) / (kDefaultCar.power_kw / kDefaultCar.mass_kg);
  const double acceleration_mps2 =
      std::clamp(std::max(car.acceleration_mps2, kPlayerLeastAccelerationMps2) * vigour,
                 kPlayerAccelerationRange.min, kPlayerAccelerationRange.max);
  VehicleSpec spec = spec_of(VehicleKind::kPlayer, build);
  spec.desired_speed_mps = static_cast<float>(speed_limit_mps_);
  spec.driver =
      Driver::with(acceleration_mps2, car.braking_mps2, car.time_headway_s, car.min_gap_m);
  spec.staged = true;
  return spec;
}

VehicleSpec Fleet::draw(Random& random, int rank, int lanes) const {
  std::array<std::pair<float, VehicleKind>, kMaxLanesEachWay> draws{};
  for (int i = 0; i < lanes; ++i) {
    const VehicleKind kind =
        random.chance(settings_.trucks()) ? VehicleKind::kTruck : VehicleKind::kCar;
    draws[i] = {draw_speed(kind, random), kind};
  }
  std::nth_element(draws.begin(), draws.begin() + rank, draws.begin() + lanes);
  VehicleSpec spec = usual(draws[rank].second);
  spec.desired_speed_mps = draws[rank].first;
  return spec;
}

float Fleet::draw_speed(VehicleKind kind, Random& random) const {
  const bool truck = kind == VehicleKind::kTruck;
  const double spread = settings_.speed_spread * (truck ? kTruckSpread : 1);
  const double share = std::max(kLeastSpeedShare, 1 + spread * random.bell());
  return static_cast<float>(
      std::min(speed_limit_mps_ * (truck ? kTruckSpeed : 1) * share, kSpeedRange.max));
}

VehicleSpec Fleet::mean() const {
  return blend(VehicleKind::kCar, settings_.trucks());
}

double Fleet::jam_spacing_m() const {
  return mean().length_m + settings_.driver.min_gap_m;
}

VehicleSpec Fleet::blend(VehicleKind kind, double truckness) const {
  const DriverSettings& car = settings_.driver;
  const auto mix = [&](double of_car, double of_truck) {
    return of_car * (1 - truckness) + of_truck * truckness;
  };
  VehicleSpec spec = spec_of(kind, kind == VehicleKind::kTruck ? truck_ : car_);
  spec.length_m = static_cast<float>(mix(car_.length_m, truck_.length_m));
  spec.desired_speed_mps = static_cast<float>(speed_limit_mps_ * mix(1, kTruckSpeed));
  spec.driver = Driver::with(car.acceleration_mps2 * mix(1, kTruckAcceleration), car.braking_mps2,
                             car.time_headway_s * mix(1, kTruckHeadway), car.min_gap_m);
  return spec;
}

}  // namespace everroad
