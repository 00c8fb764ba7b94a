#include <algorithm>
#include <cmath>

#include "sim/math/hash.hpp"
#include "sim/math/invalid_input.hpp"
#include "sim/traffic/poses.hpp"
#include "sim/world/world.hpp"

namespace everroad {

double World::time_s() const {
  return static_cast<double>(tick()) / scenario_->tick_rate_hz;
}

std::uint64_t World::hash() const {
  Hasher hasher;
  hasher.add(*this);
  return hasher.finish();
}

Statistics World::statistics() const {
  const Vehicles& vehicles = traffic_.vehicles;
  double total_mps = 0;
  for (Row row = 0; row < vehicles.rows(); ++row) {
    if (vehicles.status[row].role == Role::kBody) total_mps += std::abs(vehicles.speed_mps[row]);
  }
  return {
      .vehicles = traffic_.count,
      .vehicle_updates = traffic_.updates,
      .mean_speed_mps = total_mps / static_cast<double>(std::max<std::uint64_t>(traffic_.count, 1)),
      .lane_changes = traffic_.lane_changes,
      .collisions = traffic_.collisions};
}

std::vector<Focus> World::foci() const {
  std::vector<Focus> all;
  all.reserve(players_.size());
  for (const Player& player : players_) all.push_back(focus(id_of(player)));
  return all;
}

Focus World::focus(VehicleId id) const {
  const std::optional<std::size_t> index = player_index(id);
  if (!index) {
    throw NotFound("focus = " + std::to_string(id) + ": " +
                   (players_.empty() ? "this world has no players"
                                     : "must be a player's vehicle id, from 1 to " +
                                           std::to_string(players_.size())));
  }
  Focus found{.vehicle = id,
              .name = scenario_->players[*index].name,
              .autopilot = players_[*index].autopilot.has_value()};
  if (highway_) {
    found.origin = highway_->treadmill.origin(*index);
    found.window = highway_->treadmill.window(*index);
  }
  return found;
}

VehicleState World::vehicle(VehicleId id) const {
  return state_of(traffic_, road(), row_of(id), scenario_->tick_rate_hz);
}

std::vector<VehicleState> World::vehicles() const {
  std::vector<VehicleState> states;
  states.reserve(traffic_.count);
  traffic_.ids.for_each(traffic_.vehicles, [&](Row row) {
    states.push_back(state_of(traffic_, road(), row, scenario_->tick_rate_hz));
  });
  return states;
}

void World::vehicles_on(const Segment& segment, std::vector<VehicleState>& out) const {
  const LaneOrder& order = traffic_.order;
  for (LaneId lane = segment.first_lane; lane < segment.first_lane + segment.lane_count; ++lane) {
    for (Row row = order.front(lane); row != kNoRow; row = order.next_behind(row)) {
      if (!traffic_.vehicles.is_solid(row)) continue;
      out.push_back(state_of(traffic_, road(), row, scenario_->tick_rate_hz));
    }
  }
}

Row World::row_of(VehicleId id, std::string_view key) const {
  const Row row = traffic_.ids.find(traffic_.vehicles, id);
  if (row == kNoRow) {
    throw NotFound(std::string(key) + " = " + std::to_string(id) + ": " +
                   (id != 0 && id <= traffic_.last_id ? "that vehicle has left the world"
                                                      : "no vehicle has had that id"));
  }
  return row;
}

std::optional<std::size_t> World::player_index(VehicleId id) const {
  const auto found = std::ranges::partition_point(
      players_, [&](const Player& player) { return id_of(player) < id; });
  if (found == players_.end() || id_of(*found) != id) return std::nullopt;
  return found - players_.begin();
}

}  // namespace everroad
