#include "sim/world/world.hpp"

#include <algorithm>

#include "sim/traffic/following.hpp"
#include "sim/traffic/footprints.hpp"
#include "sim/traffic/lane_changes.hpp"
#include "sim/traffic/motion.hpp"
#include "sim/traffic/planning.hpp"
#include "sim/traffic/spin_out.hpp"

namespace everroad {

void World::step(std::span<const Command> commands) {
  events_.clear();
  if (!commands.empty() || script_done_ < script_order_.size()) run_commands(commands);

  ++traffic_.tick;
  if (highway_) turn_treadmill();
  const bool open_ends = spline_ && !road().form().loop;
  if (open_ends) send_players_round();

  plan_ahead(traffic_, road());
  drive_players();
  if (!traffic_.loose.empty()) recover_spin_outs();
  follow_leaders(traffic_, road());

  const bool braked_fully = move_vehicles(traffic_);
  advance_lane_changes(traffic_, road());
  if (braked_fully || collisions_.on_alert()) collisions_.find_overlaps(traffic_, road());
  cross_seams(traffic_, road());
  if (collisions_.are_possible(traffic_)) collide();
  finish_lane_changes(traffic_, road());

  keep_score();
  if (race_) run_race();
  if (open_ends) spawner_->let_traffic_in(traffic_, road());
  if (highway_) {
    if (!traffic_.loose.empty() || highway_->treadmill.has_pins()) keep_road_under_spin_outs();
    spawner_->let_traffic_in(traffic_, road());
    follow_foci();
  }
}

void World::drive_players() {
  for (std::size_t index = 0; index < players_.size(); ++index) {
    Player& player = players_[index];
    if (player.gives_up()) respawn(index, index);
    if (const auto stage = player.drive(traffic_, road())) {
      emit(Overtake{id_of(player), player.overtaken(), *stage});
    }
  }
}

void World::recover_spin_outs() {
  for (const VehicleId removed : recover(traffic_, road())) emit(VehicleRemoved{removed});
}

void World::collide() {
  for (const Collision& collision : collisions_.resolve(traffic_, road())) {
    emit(collision);
    const auto charge = [this](VehicleId id, VehicleId other, float damage) {
      const std::optional<std::size_t> index = player_index(id);
      if (!index || players_[*index].pace_car) return;
      Player& player = players_[*index];
      player.damage = lesser(player.damage + damage, 1);
      player.scorer.count_crash(other);
    };
    charge(collision.vehicle, collision.other, collision.damage);
    charge(collision.other, collision.vehicle, collision.other_damage);
  }
  for (const LooseBody& body : traffic_.loose) lay_footprints(traffic_, road(), body);
}

void World::keep_score() {
  for (Player& player : players_) {
    if (player.pace_car) continue;
    player.scorer.watch(traffic_, road(), player.row(), feats_);
    for (const Feat& feat : feats_) std::visit([this](const auto& one) { emit(one); }, feat);
    feats_.clear();
  }
}

}  // namespace everroad
