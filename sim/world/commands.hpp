#pragma once

// Everything that changes a world from outside. `at_m` is along Z on the highway, and along the
// centre line of a finite road, the way that it now runs. A lane is given by its index.

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "sim/math/fields.hpp"
#include "sim/player/controls.hpp"
#include "sim/player/profile.hpp"
#include "sim/road/lane_settings.hpp"
#include "sim/spline/edits.hpp"
#include "sim/traffic/traffic_settings.hpp"
#include "sim/traffic/vehicle_state.hpp"

namespace everroad {

inline constexpr Range kPlaceRange{-1.1e10, 1.1e10};
inline constexpr Range kStartRange{-1e10, 1e10};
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

/// On the highway, traffic arrives at the new density from now on. Elsewhere, it is laid afresh.
struct SetDensity {
  static constexpr std::string_view kName = "set_density";
  double density_per_lane_km = 0;

  static void fields(auto& self, auto&& visit) {
    visit("density_per_lane_km", self.density_per_lane_km, kDensityRange);
  }
};

/// Adds a player, in the safe gap nearest to the place that it asks for: by `near_player`, at
/// `start_m`, or else by the player who joined last. During a countdown, it goes onto the grid
/// instead.
struct JoinPlayer {
  static constexpr std::string_view kName = "join_player";
  std::string name;  ///< Else "player N", with its id.
  std::optional<std::string> vehicle_class;
  DrivingMode mode = DrivingMode::kAutopilot;
  std::optional<VehicleId> near_player;  ///< A player, or the pace car.
  std::optional<double> start_m;
  std::optional<int> lane;  ///< Else any that goes the way of `near_player`, or forward.
  std::optional<double> cruise_speed_mps;  ///< Else the limit.
  std::vector<Property> properties;

  static void fields(auto& self, auto&& visit) {
    visit("name", self.name, kPlayerNameRange);
    visit("vehicle_class", self.vehicle_class, kClassNameRange);
    visit("mode", self.mode);
    visit("near_player", self.near_player);
    visit("start_m", self.start_m, kStartRange);
    visit("lane", self.lane, kLaneIndexRange);
    visit("cruise_speed_mps", self.cruise_speed_mps, kSpeedRange);
    visit("properties", self.properties, kPropertiesRange);
  }
};

/// Removes a player. The last focus of a highway cannot be removed, since it holds the road.
struct RemovePlayer {
  static constexpr std::string_view kName = "remove_player";
  VehicleId player = 0;

  static void fields(auto& self, auto&& visit) { visit("player", self.player); }
};

/// A player's input. It stands until the next, or until `hold_s` runs out.
struct Drive {
  static constexpr std::string_view kName = "drive";
  VehicleId player = 0;
  std::optional<DrivingMode> mode;  ///< Else it stays.
  /// These four drive a free car. Steering is positive to the left.
  double steering = 0;
  double throttle = 0;
  double brake = 0;
  bool reverse = false;
  std::optional<double> speed_mps;  ///< For lane assist and the autopilot. Else it stays.
  /// Lane assist carries this out once, as soon as it is safe, or gives it up after 10 s.
  Manoeuvre manoeuvre = Manoeuvre::kNone;
  /// After this long with no further input, the car brakes to a halt, unless it is on autopilot.
  std::optional<double> hold_s;

  static void fields(auto& self, auto&& visit) {
    visit("player", self.player);
    visit("mode", self.mode);
    visit("steering", self.steering, Range{-1, 1});
    visit("throttle", self.throttle, Range{0, 1});
    visit("brake", self.brake, Range{0, 1});
    visit("reverse", self.reverse);
    visit("speed_mps", self.speed_mps, kSpeedRange);
    visit("manoeuvre", self.manoeuvre);
    visit("hold_s", self.hold_s, Range{0, 3600});
  }
};

/// Puts a player's car, mended, in a safe gap where it is, or by `near_player`. A racer gains
/// nothing: it cannot use `near_player`, and on the grid it stays put.
struct Respawn {
  static constexpr std::string_view kName = "respawn";
  VehicleId player = 0;
  std::optional<VehicleId> near_player;

  static void fields(auto& self, auto&& visit) {
    visit("player", self.player);
    visit("near_player", self.near_player);
  }
};

/// Changes what others see of a player. A property with an empty value is removed.
struct SetProfile {
  static constexpr std::string_view kName = "set_profile";
  VehicleId player = 0;
  std::optional<std::string> name;
  std::vector<Property> properties;

  static void fields(auto& self, auto&& visit) {
    visit("player", self.player);
    visit("name", self.name, kPlayerNameRange);
    visit("properties", self.properties, kPropertiesRange);
  }
};

/// Puts every player on the grid and begins the countdown, whatever the race was doing.
struct StartRace {
  static constexpr std::string_view kName = "start_race";

  static void fields(auto& /*self*/, auto&& /*visit*/) {}
};

/// Changes a spline road, with one rebuild. If any edit is refused, or the road that they leave,
/// none is applied. Vehicles move with the road.
struct EditSpline {
  static constexpr std::string_view kName = "edit_spline";

  std::vector<SplineEdit> edits;
  /// The spline's revision that the edits were made for. If it has moved on, they are refused.
  std::optional<std::uint64_t> revision;

  static void fields(auto& self, auto&& visit) {
    visit("edits", self.edits, Range{1, 10'000});
    visit("revision", self.revision);
  }
};

/// Changes the side that traffic drives on.
struct FlipHandedness {
  static constexpr std::string_view kName = "flip_handedness";

  /// Else the other side. If traffic already keeps to the side that is named, nothing happens.
  std::optional<bool> left_hand_traffic;

  static void fields(auto& self, auto&& visit) {
    visit("left_hand_traffic", self.left_hand_traffic);
  }
};

using Command = std::variant<PlaceVehicle, PlaceObstacle, RemoveVehicle, MoveVehicle, SetSpeed,
                             ChangeLane, SetDensity, JoinPlayer, RemovePlayer, Drive, Respawn,
                             SetProfile, StartRace, EditSpline, FlipHandedness>;

}  // namespace everroad
