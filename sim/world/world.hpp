#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/highway/treadmill.hpp"
#include "sim/player/autopilot.hpp"
#include "sim/road/road.hpp"
#include "sim/traffic/spawner.hpp"
#include "sim/traffic/traffic.hpp"
#include "sim/world/commands.hpp"
#include "sim/world/events.hpp"
#include "sim/world/scenario.hpp"

namespace everroad {

/// With a scenario and its commands, this fixes every state hash. It goes up when they change.
inline constexpr int kRulesVersion = 1;

/// A player's car, or the pace car: what the highway is laid around.
struct Focus {
  VehicleId vehicle = 0;
  std::string name;
  bool autopilot = false;
  glm::dvec3 origin{};           ///< Its floating origin. On the ring, always zero.
  std::optional<Window> window;  ///< On the highway.
};

/// Obstacles count in none of these.
struct Statistics {
  std::uint64_t vehicles = 0;
  std::uint64_t vehicle_updates = 0;  ///< The number of vehicles, summed over all ticks.
  double mean_speed_mps = 0;          ///< Of the vehicles that there are now.
  std::uint64_t lane_changes = 0;     ///< Completed ones.
  std::uint64_t collisions = 0;
};

/// A road with its traffic and players. It is a value: a copy is cheap, and runs on by itself.
class World {
 public:
  /// Throws InvalidInput.
  explicit World(Scenario scenario);

  /// Runs one tick. A command that cannot be applied gives a CommandRefused event.
  void step(std::span<const Command> commands = {});
  /// Applies commands now, with the same outcome as at the start of the next step. If one is
  /// refused, this throws InvalidInput and none is applied.
  void apply(std::span<const Command> commands);
  /// What the constructor, `step` or `apply` did, whichever came last, in order.
  [[nodiscard]] std::span<const Event> events() const { return events_; }

  [[nodiscard]] std::uint64_t tick() const { return traffic_.tick; }
  [[nodiscard]] double time_s() const;
  /// Of all state. This and `statistics` take time in proportion to the number of vehicles.
  [[nodiscard]] std::uint64_t hash() const;
  [[nodiscard]] Statistics statistics() const;
  /// As given, but with the defaults filled in and the pace car among the players.
  [[nodiscard]] const Scenario& scenario() const { return *scenario_; }
  [[nodiscard]] const Road& road() const { return *road_; }
  [[nodiscard]] const Traffic& traffic() const { return traffic_; }

  [[nodiscard]] std::vector<Focus> foci() const;
  /// These two throw NotFound.
  [[nodiscard]] Focus focus(VehicleId id) const;
  [[nodiscard]] VehicleState vehicle(VehicleId id) const;
  /// Every vehicle and obstacle, the margins' too, by rising id.
  [[nodiscard]] std::vector<VehicleState> vehicles() const;
  /// Appends those whose centres are on one segment, lane by lane.
  void vehicles_on(const Segment& segment, std::vector<VehicleState>& out) const;

  /// Its row in `traffic()`. Throws NotFound, beginning with `key`.
  [[nodiscard]] Row row_of(VehicleId id, std::string_view key = "vehicle") const;

  /// The state. All else follows from it and the scenario.
  static void fields(auto& self, auto&& visit) {
    visit("road", *self.road_);
    visit("highway", self.highway_);
    visit("traffic", self.traffic_);
    visit("players", self.players_);
    visit("script_done", self.script_done_);
  }

 private:
  struct Player {
    Row row = kNoRow;
    double z = 0;  ///< Where its window and origin last saw it.
    /// How much further it can drive before they need look again. Poses are dear, so most ticks
    /// compute none.
    double leeway_m = 0;
    std::optional<Autopilot> autopilot;

    static void fields(auto& self, auto&& visit) {
      visit("row", self.row);
      visit("z", self.z);
      visit("leeway_m", self.leeway_m);
      visit("autopilot", self.autopilot);
    }
  };

  /// Window N belongs to player N.
  struct Highway {
    Treadmill treadmill;
    Spawner spawner;

    static void fields(auto& self, auto&& visit) {
      visit("treadmill", self.treadmill);
      visit("spawner", self.spawner);
    }
  };

  // world_setup.cpp
  void lay_road();
  void set_the_scene();
  Row add_player(const PlayerSettings& settings);
  void add_traffic();

  // world.cpp: the phases of a tick.
  void turn_treadmill();
  void recycle(std::size_t index);
  void drive_autopilots();
  void collide();
  void follow_foci();
  /// Turns its window and shifts its origin, if where it now is calls for that.
  void follow_focus(std::size_t index);
  /// The road, first copied if another world shares it.
  Road& own_road();

  // world_commands.cpp. A `key` is what a refusal begins with.
  void run_commands(std::span<const Command> commands);
  void run_command(const std::string& parent, const Command& command);
  void run(const std::string& key, const PlaceVehicle& command);
  void run(const std::string& key, const PlaceObstacle& command);
  void run(const std::string& key, const RemoveVehicle& command);
  void run(const std::string& key, const MoveVehicle& command);
  void run(const std::string& key, const SetSpeed& command);
  void run(const std::string& key, const ChangeLane& command);
  void run(const std::string& key, const SetDensity& command);
  [[nodiscard]] Row driven_row(const std::string& key, VehicleId id) const;
  Row stage(const std::string& key, const VehicleSpec& spec, double at_m, int lane);
  [[nodiscard]] RoadPlace road_place(const std::string& key, double at_m) const;
  void populate_ring(const std::string& key, double density, std::optional<int> count);

  [[nodiscard]] std::optional<std::size_t> player_index(VehicleId id) const;
  [[nodiscard]] VehicleId id_of(const Player& player) const {
    return traffic_.vehicles.details[player.row].id;
  }
  [[nodiscard]] Fleet fleet() const {
    return {scenario_->traffic, scenario_->lanes.speed_limit_mps};
  }
  void emit(decltype(Event::what) what) { events_.push_back({tick(), std::move(what)}); }

  std::shared_ptr<const Scenario> scenario_;
  std::shared_ptr<Road> road_;
  std::optional<Highway> highway_;
  Traffic traffic_;
  std::vector<Player> players_;              ///< By rising vehicle id.
  std::vector<std::uint32_t> script_order_;  ///< The entries of the script, by rising tick.
  std::uint64_t script_done_ = 0;
  std::vector<Event> events_;
};

}  // namespace everroad
