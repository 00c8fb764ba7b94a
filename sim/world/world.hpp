#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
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

  [[nodiscard]] std::uint64_t tick() const { return tick_; }
  [[nodiscard]] double time_s() const;
  /// Of all state. This and `statistics` take time in proportion to the number of vehicles.
  [[nodiscard]] std::uint64_t hash() const;
  [[nodiscard]] Statistics statistics() const;
  /// As given, but with the seed, the road, and the players' names filled in, and the pace car
  /// among the players.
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

 private:
  std::shared_ptr<const Scenario> scenario_;
  std::shared_ptr<Road> road_;
  std::uint64_t tick_ = 0;
  Traffic traffic_;
  std::vector<Event> events_;
};

}  // namespace everroad
