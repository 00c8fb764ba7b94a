#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/highway/treadmill.hpp"
#include "sim/player/player.hpp"
#include "sim/road/edge.hpp"
#include "sim/road/mesh.hpp"
#include "sim/road/road.hpp"
#include "sim/traffic/collisions.hpp"
#include "sim/traffic/safe_gap.hpp"
#include "sim/traffic/spawner.hpp"
#include "sim/traffic/traffic.hpp"
#include "sim/world/commands.hpp"
#include "sim/world/events.hpp"
#include "sim/world/race.hpp"
#include "sim/world/scenario.hpp"
#include "sim/world/vehicle_classes.hpp"

namespace everroad {

/// With a scenario and its commands, this fixes every state hash. It goes up when they change.
inline constexpr int kRulesVersion = 3;

class Spline;
struct SplinePlan;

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
  /// Of all state. This and `statistics` take time in proportion to the number of vehicles, and
  /// this also to the size of the road.
  [[nodiscard]] std::uint64_t hash() const;
  [[nodiscard]] Statistics statistics() const;
  /// As given, but with the defaults filled in, the pace car among the players, and "car" and
  /// "truck" first among the classes.
  [[nodiscard]] const Scenario& scenario() const { return *scenario_; }
  /// As given, but with its seed, the road as it has since been edited, and the handedness of now.
  [[nodiscard]] Scenario current_scenario() const;
  /// Null unless the road is one.
  [[nodiscard]] const Spline* spline() const { return spline_.get(); }
  [[nodiscard]] Edge edge() const;
  /// The surface of one segment. Its V goes on from that of the segment before, so any edit of a
  /// spline can change it. The rest stays while the segment's revision does.
  [[nodiscard]] Mesh mesh(const Segment& segment) const;
  /// The V of that mesh at its start and its end, in a small part of the time.
  [[nodiscard]] Range v_range(const Segment& segment) const;
  [[nodiscard]] const Road& road() const { return *road_; }
  [[nodiscard]] const Traffic& traffic() const { return traffic_; }

  /// By rising id.
  [[nodiscard]] std::vector<Focus> foci() const;
  [[nodiscard]] bool has_focus(VehicleId id) const { return player_index(id).has_value(); }
  /// Without the pace car.
  [[nodiscard]] int player_count() const;
  [[nodiscard]] int max_players() const;
  /// These three throw NotFound.
  [[nodiscard]] Focus focus(VehicleId id) const;
  [[nodiscard]] Handling handling(VehicleId player) const;
  [[nodiscard]] VehicleState vehicle(VehicleId id) const;
  /// Every vehicle and obstacle, the margins' too, by rising id.
  [[nodiscard]] std::vector<VehicleState> vehicles() const;
  /// Each appends those whose centres are on or beside one segment: lane by lane, and then those
  /// that keep to no lane.
  void vehicles_on(const Segment& segment, std::vector<VehicleState>& out) const;
  void poses_on(const Segment& segment, std::vector<VehiclePose>& out) const;

  /// None if the scenario has no race.
  [[nodiscard]] std::optional<RaceStatus> race() const;
  /// Where a race starts: at `race.start_m`, unless a spline leaves no room for that.
  [[nodiscard]] double start_line_m() const;
  /// The leader first. Once the race is over, its result.
  [[nodiscard]] std::vector<Standing> standings() const;

  /// Its row in `traffic()`. Throws NotFound, beginning with `key`.
  [[nodiscard]] Row row_of(VehicleId id, std::string_view key = "vehicle") const;

  /// The state. All else follows from it and the scenario.
  static void fields(auto& self, auto&& visit) {
    visit("road", *self.road_);
    visit("highway", self.highway_);
    visit("spline", self.spline_);
    visit("spawner", self.spawner_);
    visit("traffic", self.traffic_);
    visit("collisions", self.collisions_);
    visit("players", self.players_);
    visit("race", self.race_);
    visit("script_done", self.script_done_);
  }

 private:
  struct Tracker {
    double z = 0;  ///< Where its window and origin last saw a focus.
    /// How much further it can drive before they need look again. Poses are dear, so most ticks
    /// compute none.
    double leeway_m = 0;

    static void fields(auto& self, auto&& visit) {
      visit("z", self.z);
      visit("leeway_m", self.leeway_m);
    }
  };

  /// Window N and tracker N belong to player N.
  struct Highway {
    Treadmill treadmill;
    std::vector<Tracker> trackers;

    static void fields(auto& self, auto&& visit) {
      visit("treadmill", self.treadmill);
      visit("trackers", self.trackers);
    }
  };

  struct GridSlot {
    int number;
    double behind_m;  ///< From the start line to the car's centre.
    Gap gap;
  };

  // world_setup.cpp
  void lay_road();
  void set_the_scene();
  Row add_player(const PlayerSettings& settings);
  void add_traffic();

  // world.cpp: the phases of a tick.
  void drive_players();
  void recover_spin_outs();
  void collide();
  void keep_score();

  // world_highway.cpp. An `index` is a player's.
  void turn_treadmill();
  void recycle(std::size_t index);
  /// Gives a new segment, if there is one, its traffic.
  void furnish(SegmentSlot laid, Direction toward);
  void follow_foci();
  /// Turns its window and shifts its origin, if where it now is calls for that.
  void follow_focus(std::size_t index);
  /// Lays a window round a player, in place of any that it has.
  void open_window(std::size_t index);
  void announce_window(std::size_t index);
  void close_window(std::size_t index);
  void bring_window_along(std::size_t index);
  /// Finds a place. If the highway is not live there, it lays a segment that lasts one tick.
  LanePlace lay_road_at(const std::string& key, double at_m, int lane);
  void keep_road_under_spin_outs();
  Treadmill::OnRetired on_retired();

  // world_road.cpp: changes of the road under the traffic.
  void run(const std::string& key, const EditSpline& command);
  void run(const std::string& key, const FlipHandedness& command);
  void check_room(const std::string& key, const SplinePlan& plan) const;
  void rebuild(const SplinePlan& plan);
  void lay_finite_road();
  [[nodiscard]] bool flips_with_handedness() const;
  void turn_round();
  void mirror_lanes(const std::string& key);
  void note_road_changed();
  /// Each is first copied if another world shares it.
  Road& own_road();
  Spline& own_spline();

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
  /// Lays a finite road's traffic afresh.
  void populate(const std::string& key, double density, std::optional<int> count);

  // world_players.cpp
  void run(const std::string& key, const JoinPlayer& command);
  void run(const std::string& key, const RemovePlayer& command);
  void run(const std::string& key, const Drive& command);
  void run(const std::string& key, const Respawn& command);
  void run(const std::string& key, const SetProfile& command);
  Gap gap_to_join(const std::string& key, const JoinPlayer& command, const VehicleSpec& spec);
  /// Puts a player down by another, or by itself. False if there is no room.
  bool respawn(std::size_t index, std::size_t by);
  /// Sends players who have come to an end of an open road back to where their lanes begin.
  void send_players_round();
  Player& seat(Row row, const Build& build, DrivingMode mode, Profile profile);
  void lift(std::size_t index, const Gap& gap);
  /// Call this when any vehicle has been put somewhere else.
  void note_lifted(Row body);
  void evict(const Gap& gap);
  /// Throws NotFound.
  [[nodiscard]] std::size_t index_of(const std::string& key, VehicleId player) const;

  // world_race.cpp
  void run(const std::string& key, const StartRace& command);
  void run_race();
  void start_countdown();
  void clear_grid_of(std::size_t pace_car);
  void enter_race(std::size_t index, const GridSlot& slot);
  /// The foremost. None if a finite road has no more.
  std::optional<GridSlot> free_grid_slot(const VehicleSpec& spec);
  [[nodiscard]] double at_m(Row body) const;

  [[nodiscard]] std::optional<std::size_t> player_index(VehicleId id) const;
  [[nodiscard]] VehicleId id_of(const Player& player) const {
    return traffic_.vehicles.details[player.row()].id;
  }
  [[nodiscard]] Fleet fleet() const { return fleet_of(*scenario_); }
  void emit(decltype(Event::what) what) { events_.push_back({tick(), std::move(what)}); }

  std::shared_ptr<const Scenario> given_;  ///< Without its spline.
  std::shared_ptr<const Scenario> scenario_;
  std::shared_ptr<Road> road_;
  std::optional<Highway> highway_;
  std::shared_ptr<Spline> spline_;
  std::optional<Spawner> spawner_;  ///< For a road that has open ends, or may come to.
  Traffic traffic_;
  Collisions collisions_;
  std::vector<Player> players_;  ///< By rising vehicle id.
  std::optional<Race> race_;
  std::vector<std::uint32_t> script_order_;  ///< The entries of the script, by rising tick.
  std::uint64_t script_done_ = 0;
  std::vector<Event> events_;
  std::vector<Feat> feats_;  ///< Within a tick only.
};

}  // namespace everroad
