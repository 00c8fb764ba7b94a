#include "sim/world/world.hpp"

#include <cmath>

#include "sim/traffic/collisions.hpp"
#include "sim/traffic/following.hpp"
#include "sim/traffic/lane_changes.hpp"
#include "sim/traffic/motion.hpp"
#include "sim/traffic/planning.hpp"
#include "sim/traffic/poses.hpp"

namespace everroad {
namespace {

/// A bound on how far a vehicle can have moved in the last tick: along its lane, and in a lane
/// change of the shortest time, which peaks at 1.5 lanes a second.
double most_moved_m(const Traffic& traffic, const Road& road, Row row) {
  constexpr double kSpare = 1.1;
  const double tick_s = traffic.rules.tick_s;
  const double fastest_mps = std::abs(traffic.vehicles.speed_mps[row]) + kFullBrakingMps2 * tick_s;
  return kSpare * (fastest_mps + 1.5 * road.cross_section().width_m) * tick_s;
}

}  // namespace

void World::step(std::span<const Command> commands) {
  events_.clear();
  run_commands(commands);

  ++traffic_.tick;
  if (highway_) turn_treadmill();

  plan_ahead(traffic_, road());
  drive_autopilots();
  follow_leaders(traffic_, road());

  const bool braked_fully = move_vehicles(traffic_);
  advance_lane_changes(traffic_, road());
  if (braked_fully) collide();
  cross_seams(traffic_, road());
  finish_lane_changes(traffic_, road());

  if (highway_) {
    highway_->spawner.let_traffic_in(traffic_, road());
    follow_foci();
  }
}

void World::turn_treadmill() {
  Treadmill& treadmill = highway_->treadmill;
  for (std::size_t index = 0; index < players_.size(); ++index) {
    Player& player = players_[index];
    if (player.leeway_m > 0) continue;
    if (treadmill.recycle_is_due(index, player.z)) recycle(index);
    player.leeway_m = treadmill.leeway_m(index, player.z);
  }
}

void World::recycle(std::size_t index) {
  const Treadmill::Recycle done = highway_->treadmill.recycle(own_road(), index);
  const Window& window = highway_->treadmill.window(index);
  if (done.retired != kNoSegment) traffic_.segment_retired(road(), done.retired);
  if (done.laid != kNoSegment) {
    traffic_.segment_laid(road(), done.laid);
    highway_->spawner.fill_segment(traffic_, road(), done.laid, window.direction);
  }
  emit(SegmentRecycled{id_of(players_[index]), pool_slot(done.to, window.segment_count), done.from,
                       done.to});
}

void World::drive_autopilots() {
  for (Player& player : players_) {
    if (!player.autopilot) continue;
    if (const auto stage = player.autopilot->drive(traffic_, road())) {
      emit(Overtake{id_of(player), player.autopilot->overtaken(), *stage});
    }
  }
}

void World::collide() {
  for (const Impact& impact : resolve_collisions(traffic_, road())) {
    emit(Collision{impact.vehicle, impact.other, impact.closing_speed_mps});
    // Its speed now says nothing of how far it has come.
    if (const auto index = player_index(impact.vehicle)) players_[*index].leeway_m = 0;
  }
}

void World::follow_foci() {
  for (std::size_t index = 0; index < players_.size(); ++index) {
    Player& player = players_[index];
    player.leeway_m -= most_moved_m(traffic_, road(), player.row);
    if (player.leeway_m <= 0) follow_focus(index);
  }
}

void World::follow_focus(std::size_t index) {
  if (!highway_) return;
  Treadmill& treadmill = highway_->treadmill;
  Player& player = players_[index];
  player.z = position_of(traffic_, road(), player.row).z;
  player.leeway_m = 0;
  if (treadmill.track(index, player.z))
    emit(WindowTurned{id_of(player), treadmill.window(index).direction});
  while (const auto shift = treadmill.shift_origin(index, player.z)) {
    emit(OriginShifted{id_of(player), *shift, treadmill.origin(index)});
  }
}

Road& World::own_road() {
  if (road_.use_count() > 1) {
    road_ = std::make_shared<Road>(*road_);
  } else {
    // use_count() orders nothing. Dropping a reference does, and so puts our writes after the
    // reads of a copy that another thread has just let go.
    std::shared_ptr<Road>(road_).reset();
  }
  return *road_;
}

}  // namespace everroad
