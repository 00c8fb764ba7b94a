#include "sim/world/world.hpp"

#include "sim/traffic/collisions.hpp"
#include "sim/traffic/following.hpp"
#include "sim/traffic/lane_changes.hpp"
#include "sim/traffic/motion.hpp"
#include "sim/traffic/planning.hpp"
#include "sim/traffic/poses.hpp"

namespace everroad {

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
    shift_origins();
  }
}

void World::turn_treadmill() {
  Treadmill& treadmill = highway_->treadmill;
  for (std::size_t index = 0; index < players_.size(); ++index) {
    const Player& player = players_[index];
    const Window& window = treadmill.window(index);
    if (treadmill.track(index, player.z)) emit(WindowTurned{id_of(player), window.direction});
    if (!treadmill.recycle_is_due(index, player.z)) continue;

    const Treadmill::Recycle recycle = treadmill.recycle(own_road(), index);
    if (recycle.retired != kNoSegment) traffic_.segment_retired(road(), recycle.retired);
    if (recycle.laid != kNoSegment) {
      traffic_.segment_laid(road(), recycle.laid);
      highway_->spawner.fill_segment(traffic_, road(), recycle.laid, window.direction);
    }
    emit(SegmentRecycled{id_of(player), pool_slot(recycle.to, window.segment_count), recycle.from,
                         recycle.to});
  }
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
  }
}

void World::shift_origins() {
  for (std::size_t index = 0; index < players_.size(); ++index) {
    Player& player = players_[index];
    player.z = position_of(traffic_, road(), player.row).z;
    if (const auto shift = highway_->treadmill.shift_origin(index, player.z)) {
      emit(OriginShifted{id_of(player), *shift, highway_->treadmill.origin(index)});
    }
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
