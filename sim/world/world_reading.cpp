#include <algorithm>
#include <cmath>

#include "sim/math/hash.hpp"
#include "sim/math/invalid_input.hpp"
#include "sim/spline/spline.hpp"
#include "sim/traffic/poses.hpp"
#include "sim/world/room.hpp"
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
    if (vehicles.status[row].role == Role::kBody || vehicles.is_loose(row)) {
      total_mps += std::abs(vehicles.speed_mps[row]);
    }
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

int World::player_count() const {
  return static_cast<int>(std::ranges::count(players_, false, &Player::pace_car));
}

int World::max_players() const {
  return std::min(scenario_->race ? scenario_->race->max_players : kMaxPlayers,
                  room_for_players(*scenario_));
}

Focus World::focus(VehicleId id) const {
  const std::size_t index = index_of("focus", id);
  const Player& player = players_[index];
  Focus found{.vehicle = id,
              .profile = player.profile,
              .vehicle_class = player.car().build().index,
              .pace_car = player.pace_car,
              .mode = player.mode(),
              .held = player.held(tick()),
              .cruise_speed_mps = player.cruise_speed_mps(),
              .damage = player.damage,
              .score = player.scorer.score()};
  if (highway_) {
    found.origin = highway_->treadmill.origin(index);
    found.window = highway_->treadmill.window(index);
  }
  return found;
}

Handling World::handling(VehicleId player) const {
  const Player& found = players_[index_of("player", player)];
  return found.car().handling(road(), motion_of(traffic_, road(), found.row()));
}

VehicleState World::vehicle(VehicleId id) const {
  return state_of(traffic_, road(), row_of(id));
}

std::vector<VehicleState> World::vehicles() const {
  std::vector<VehicleState> states;
  states.reserve(traffic_.count);
  traffic_.ids.for_each(traffic_.vehicles,
                        [&](Row row) { states.push_back(state_of(traffic_, road(), row)); });
  return states;
}

void World::vehicles_on(const Segment& segment, std::vector<VehicleState>& out) const {
  const auto append = [&](Row row) { out.push_back(state_of(traffic_, road(), row)); };
  for_each_in_lanes(traffic_, segment, append);
  for (const LooseBody& body : traffic_.loose_on(road().find(segment.id))) append(body.row);
}

void World::poses_on(const Segment& segment, std::vector<VehiclePose>& out) const {
  append_poses(traffic_, road(), segment, out);
}

std::optional<RaceStatus> World::race() const {
  return race_ ? std::optional(race_->status()) : std::nullopt;
}

std::vector<Standing> World::standings() const {
  return race_ ? race_->standings() : std::vector<Standing>{};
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
