#pragma once

// Everything that changes a world from outside. `at_m` is along Z on the highway, and along the
// centre line on the ring. A lane is given by its index.

#include <optional>
#include <string_view>
#include <variant>

#include "sim/math/fields.hpp"
#include "sim/road/lane_settings.hpp"
#include "sim/traffic/traffic_settings.hpp"
#include "sim/traffic/vehicle_state.hpp"

namespace everroad {

inline constexpr Range kPlaceRange{-1.1e10, 1.1e10};
inline constexpr Range kLengthRange{0.2, 25};
inline constexpr Range kWidthRange{0.2, 10};

/// Puts a car or a truck on the live road.
struct PlaceVehicle {
  static constexpr std::string_view kName = "place_vehicle";
  double at_m = 0;
  int lane = 0;
  bool truck = false;
  std::optional<double> speed_mps;          ///< Else as fast as it wants and safely can.
  std::optional<double> desired_speed_mps;  ///< Else `speed_mps`, else the lane's limit.
  std::optional<double> length_m;
  bool keep_lane = false;

  static void fields(auto& self, auto&& visit) {
    visit("at_m", self.at_m, kPlaceRange);
    visit("lane", self.lane, kLaneIndexRange);
    visit("truck", self.truck);
    visit("speed_mps", self.speed_mps, kSpeedRange);
    visit("desired_speed_mps", self.desired_speed_mps, kSpeedRange);
    visit("length_m", self.length_m, kLengthRange);
    visit("keep_lane", self.keep_lane);
  }
};

/// Blocks a lane. An obstacle has a vehicle id, by which it can be moved and removed.
struct PlaceObstacle {
  static constexpr std::string_view kName = "place_obstacle";
  double at_m = 0;
  int lane = 0;
  double length_m = 1;
  double width_m = 2;

  static void fields(auto& self, auto&& visit) {
    visit("at_m", self.at_m, kPlaceRange);
    visit("lane", self.lane, kLaneIndexRange);
    visit("length_m", self.length_m, kLengthRange);
    visit("width_m", self.width_m, kWidthRange);
  }
};

/// Removes a car, a truck or an obstacle.
struct RemoveVehicle {
  static constexpr std::string_view kName = "remove_vehicle";
  VehicleId vehicle = 0;

  static void fields(auto& self, auto&& visit) { visit("vehicle", self.vehicle); }
};

/// Lifts a vehicle to another place or lane, facing that lane's way. What is left out stays.
struct MoveVehicle {
  static constexpr std::string_view kName = "move_vehicle";
  VehicleId vehicle = 0;
  std::optional<double> at_m;
  std::optional<int> lane;

  static void fields(auto& self, auto&& visit) {
    visit("vehicle", self.vehicle);
    visit("at_m", self.at_m, kPlaceRange);
    visit("lane", self.lane, kLaneIndexRange);
  }
};

/// Sets the speed that a vehicle wants, and with `at_once` also the speed that it has.
struct SetSpeed {
  static constexpr std::string_view kName = "set_speed";
  VehicleId vehicle = 0;
  double speed_mps = 0;
  bool at_once = false;

  static void fields(auto& self, auto&& visit) {
    visit("vehicle", self.vehicle);
    visit("speed_mps", self.speed_mps, kSpeedRange);
    visit("at_once", self.at_once);
  }
};

/// Begins a change into the next lane of the same direction, if there is room. Naming the lane
/// that a vehicle is leaving gives its change up.
struct ChangeLane {
  static constexpr std::string_view kName = "change_lane";
  VehicleId vehicle = 0;
  int lane = 0;

  static void fields(auto& self, auto&& visit) {
    visit("vehicle", self.vehicle);
    visit("lane", self.lane, kLaneIndexRange);
  }
};

/// On the highway, traffic arrives at the new density from now on. On the ring, it is laid afresh.
struct SetDensity {
  static constexpr std::string_view kName = "set_density";
  double density_per_lane_km = 0;

  static void fields(auto& self, auto&& visit) {
    visit("density_per_lane_km", self.density_per_lane_km, kDensityRange);
  }
};

using Command = std::variant<PlaceVehicle, PlaceObstacle, RemoveVehicle, MoveVehicle, SetSpeed,
                             ChangeLane, SetDensity>;

}  // namespace everroad
