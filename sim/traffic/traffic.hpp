#pragma once

// All that is on the road. This is data, with the few edits that must keep its parts in step; the
// phases of a tick are free functions, each in its own file, to which the road is const.

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/road/road.hpp"
#include "sim/traffic/fleet.hpp"
#include "sim/traffic/id_index.hpp"
#include "sim/traffic/lane_order.hpp"
#include "sim/traffic/loose_body.hpp"
#include "sim/traffic/traffic_settings.hpp"
#include "sim/traffic/vehicles.hpp"

namespace everroad {

/// The settings that are the same for all drivers, as the loops use them.
struct TrafficRules {
  TrafficRules(const DriverSettings& driver, double tick_rate_hz, double widest_vehicle_m);

  /// To the nearest.
  [[nodiscard]] std::uint64_t ticks_in(double seconds) const {
    return static_cast<std::uint64_t>(std::floor(seconds * rate_hz + 0.5));
  }

  double rate_hz;
  float tick_s;
  std::uint32_t ticks_per_second;  ///< Rounded down.
  float cornering_mps2;
  float politeness;
  float safe_braking_mps2;
  float change_threshold_mps2;
  float slow_side_bias_mps2;
  float lane_change_s;
  float swept_half_width_m;  ///< A loose body this near a lane's middle is in its way.
};

struct LaneChange {
  Row body;
  Row shadow;
  float progress;
  float progress_per_tick;  ///< Negative once it is given up.

  static void fields(auto& self, auto&& visit) {
    visit("body", self.body);
    visit("shadow", self.shadow);
    visit("progress", self.progress);
    visit("progress_per_tick", self.progress_per_tick);
  }
};

struct Traffic {
  explicit Traffic(const TrafficRules& traffic_rules) : rules(traffic_rules) {}

  Row add(const Road& road, const VehicleSpec& spec, LanePlace place, float speed_mps);
  /// Removes a vehicle, given any of its rows, or an obstacle.
  void remove(const Road& road, Row row);
  /// Puts a vehicle in a lane, facing its way or against it. That ends a lane change or a spin-out.
  void relocate(const Road& road, Row body, LanePlace place, bool wrong_way);
  /// Removes what was on a segment that has just been retired, and mends the links across it.
  void segment_retired(const Road& road, SegmentSlot slot);
  void segment_laid(const Road& road, SegmentSlot slot);

  /// Gives a vehicle its shadow, abreast of it in another lane of the same segment.
  void begin_change(const Road& road, Row body, LaneId to, float duration_s);
  /// Takes the shadow away.
  void end_change(const Road& road, Row body);

  /// Takes a vehicle out of its lanes. It has no footprints until they are laid.
  void loosen(const Road& road, const LooseBody& body);
  /// Call this when loose bodies may have changed segment.
  void sort_loose();
  void add_footprint(const Road& road, Row body, LanePlace place, float half_length_m,
                     float speed_mps);
  /// Those of one body, or of all.
  void lift_footprints(const Road& road, Row body = kNoRow);

  // These take a body's row, and keep its shadow the same.
  void set_speed(Row body, float speed_mps);
  void set_desired_speed(Row body, float speed_mps);
  void set_driver(Row body, const Driver& driver);

  /// Null unless it is changing lane.
  [[nodiscard]] const LaneChange* change_of(Row row) const {
    const std::uint32_t change = vehicles.status[row].change;
    return change == kNoChange ? nullptr : &changes[change];
  }
  /// kNoRow unless it is changing lane.
  [[nodiscard]] Row shadow_of(Row row) const {
    const std::uint32_t change = vehicles.status[row].change;
    return change == kNoChange ? kNoRow : changes[change].shadow;
  }
  [[nodiscard]] Row body_of(Row row) const {
    const Status status = vehicles.status[row];
    if (status.role == Role::kFootprint) return vehicles.details[row].link;
    return status.change == kNoChange ? row : changes[status.change].body;
  }
  /// 0 if there is none.
  [[nodiscard]] VehicleId id_of(const Neighbour& neighbour) const {
    return neighbour ? vehicles.details[body_of(neighbour.row)].id : 0;
  }
  [[nodiscard]] LooseBody& loose_body(Row row) { return loose[vehicles.details[row].link]; }
  [[nodiscard]] const LooseBody& loose_body(Row row) const {
    return loose[vehicles.details[row].link];
  }
  [[nodiscard]] std::span<const LooseBody> loose_on(SegmentSlot slot) const;
  /// Whether a row belongs to ordinary traffic, which may be taken away to make room.
  [[nodiscard]] bool is_expendable(Row row) const {
    const Row body = body_of(row);
    return vehicles.status[body].role == Role::kBody && !vehicles.details[body].staged;
  }
  [[nodiscard]] LanePlace place_of(Row row) const {
    return {vehicles.lane[row], vehicles.along_m[row]};
  }
  /// +1 for a row that faces its lane's way, else -1.
  [[nodiscard]] float facing(Row row) const { return vehicles.status[row].wrong_way ? -1 : 1; }
  /// The row's neighbours in its own lane, as it faces.
  [[nodiscard]] Neighbours neighbours(const Road& road, Row row) const;

  /// Who would be next to something at `place`, but for the bodies that `overlooks` is true of.
  [[nodiscard]] Neighbours neighbours_at(const Road& road, LanePlace place, float half_length_m,
                                         const auto& overlooks) const {
    Neighbours found = order.around(road, vehicles, place, half_length_m);
    for (const bool ahead : {true, false}) {
      Neighbour& one = ahead ? found.ahead : found.behind;
      for (const Row first = one.row; one && overlooks(body_of(one.row));) {
        one = order.beyond(road, vehicles, one, ahead);
        if (one.row == first || one.gap_m > kSightM) one = {};
      }
    }
    return found;
  }

  TrafficRules rules;
  std::uint64_t tick = 0;
  std::uint32_t planning_turn = 0;  ///< The tick within the second.
  Vehicles vehicles;
  LaneOrder order;
  IdIndex ids;
  std::vector<LaneChange> changes;
  std::vector<Row> wrong_way_rows;
  std::vector<LooseBody> loose;  ///< By segment slot, and then by row.
  std::vector<Row> footprints;
  /// Within a tick only: the most that these rows may accelerate, for a footprint ahead or for
  /// want of power.
  std::vector<std::pair<Row, float>> acceleration_caps;
  float exit_speed_mps = kNoLimit;  ///< At which traffic may leave an open end of the road.
  VehicleId last_id = 0;
  std::uint64_t count = 0;      ///< Of vehicles, without obstacles.
  std::uint64_t generated = 0;  ///< Of those, the ones that are neither staged nor players.
  std::uint64_t updates = 0;
  std::uint64_t lane_changes = 0;
  std::uint64_t collisions = 0;

  static void fields(auto& self, auto&& visit) {
    visit("tick", self.tick);
    visit("planning_turn", self.planning_turn);
    visit("vehicles", self.vehicles);
    visit("changes", self.changes);
    visit("wrong_way_rows", self.wrong_way_rows);
    visit("loose", self.loose);
    visit("footprints", self.footprints);
    visit("exit_speed_mps", self.exit_speed_mps);
    visit("last_id", self.last_id);
    visit("count", self.count);
    visit("generated", self.generated);
    visit("updates", self.updates);
    visit("lane_changes", self.lane_changes);
    visit("collisions", self.collisions);
  }

 private:
  Row claim_row(const Road& road);
  void enter_lane(const Road& road, Row row, LanePlace place, bool wrong_way);
  void leave_lane(const Road& road, Row row);
  void restart_lane_counters(Row body);
  /// From its lanes, or from among the loose.
  void take_out(const Road& road, Row body);
  void number_loose();
};

}  // namespace everroad
