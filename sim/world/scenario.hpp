#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/highway/highway_settings.hpp"
#include "sim/road/lane_settings.hpp"
#include "sim/spline/ring_settings.hpp"
#include "sim/spline/spline_settings.hpp"
#include "sim/traffic/traffic_settings.hpp"
#include "sim/traffic/vehicle_class.hpp"
#include "sim/world/commands.hpp"
#include "sim/world/player_state.hpp"
#include "sim/world/race_state.hpp"

namespace everroad {

/// `[[players]]`. Players get the first vehicle ids, in the order in which they are listed.
struct PlayerSettings {
  std::string name;  ///< Else "player N".
  /// Without it the car is under lane assist, and stands until it is given a speed.
  bool autopilot = true;
  std::optional<double> cruise_speed_mps;  ///< Else the limit on autopilot, and 0 without.
  std::optional<double> start_m;           ///< Else the first free place from 0 on.
  std::optional<int> lane;                 ///< Else the first forward lane that is free there.
  std::optional<std::string> vehicle_class;
  std::vector<Property> properties;
  /// It is not scored, and does not race. A highway that lists no players gets one.
  bool pace_car = false;

  static void fields(auto& self, auto&& visit) {
    visit("name", self.name, kPlayerNameRange);
    visit("autopilot", self.autopilot);
    visit("cruise_speed_mps", self.cruise_speed_mps, kSpeedRange);
    visit("start_m", self.start_m, kStartRange);
    visit("lane", self.lane, kLaneIndexRange);
    visit("vehicle_class", self.vehicle_class, kClassNameRange);
    visit("properties", self.properties, kPropertiesRange);
    visit("pace_car", self.pace_car);
  }
};

/// `[[script]]`: a command that is applied when the world has run `tick` ticks, before the next.
struct TimedCommand {
  std::uint64_t tick = 0;
  Command command;

  static void fields(auto& self, auto&& visit) {
    visit("tick", self.tick);
    visit("command", self.command);
  }
};

/// All that a world is made from. A default Scenario is the two-lane endless highway.
struct Scenario {
  static constexpr double kDefaultFrameRateHz = 20;

  std::optional<std::uint64_t> seed;  ///< The core takes 0 for none; a server draws one.
  double tick_rate_hz = 60;
  std::optional<double> frame_rate_hz;
  bool left_hand_traffic = false;
  double search_radius_m = 250;
  bool player_collisions = true;  ///< Whether players hit each other. They always hit traffic.
  LaneSettings lanes;
  std::optional<HighwaySettings> highway;  ///< With no road named, a default highway.
  std::optional<RingSettings> ring;
  std::optional<SplineSettings> spline;
  TrafficSettings traffic;
  std::vector<VehicleClass> vehicle_classes;
  std::optional<RaceSettings> race;
  std::vector<PlayerSettings> players;
  std::vector<PlaceVehicle> vehicles;    ///< They get the ids after the players'.
  std::vector<PlaceObstacle> obstacles;  ///< And these the ids after those.
  std::vector<TimedCommand> script;

  [[nodiscard]] bool has_finite_road() const { return ring || spline; }
  [[nodiscard]] double frame_rate() const {
    return frame_rate_hz.value_or(std::min(kDefaultFrameRateHz, tick_rate_hz));
  }

  static void fields(auto& self, auto&& visit) {
    visit("seed", self.seed);
    visit("tick_rate_hz", self.tick_rate_hz, Range{5, 1000});
    visit("frame_rate_hz", self.frame_rate_hz, Range{0.1, 1000});
    visit("left_hand_traffic", self.left_hand_traffic);
    visit("search_radius_m", self.search_radius_m, Range{1, 5000});
    visit("player_collisions", self.player_collisions);
    visit("lanes", self.lanes);
    visit("highway", self.highway);
    visit("ring", self.ring);
    visit("spline", self.spline);
    visit("traffic", self.traffic);
    visit("vehicle_classes", self.vehicle_classes, Range{0, 64});
    visit("race", self.race);
    visit("players", self.players, Range{0, kMaxPlayers});
    visit("vehicles", self.vehicles, Range{0, 10'000});
    visit("obstacles", self.obstacles, Range{0, 10'000});
    visit("script", self.script, Range{0, 10'000});
  }
};

/// Throws InvalidInput for a value out of range, or settings that do not go together.
void validate(const Scenario& scenario);

}  // namespace everroad
