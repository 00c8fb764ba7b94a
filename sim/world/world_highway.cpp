// Keeps the treadmill, the traffic and the players in step.

#include <algorithm>
#include <cmath>

#include "sim/traffic/poses.hpp"
#include "sim/world/world.hpp"

namespace everroad {
namespace {

/// A bound on how far a vehicle can have moved in the last tick: along its lane, and in a lane
/// change of the shortest time, which peaks at 1.5 lanes a second.
double most_moved_m(const Traffic& traffic, const Road& road, Row row) {
  constexpr double kSpare = 1.1;
  if (traffic.vehicles.is_loose(row)) return kFarM;
  const double tick_s = traffic.rules.tick_s;
  const double fastest_mps = std::abs(traffic.vehicles.speed_mps[row]) + kFullBrakingMps2 * tick_s;
  return kSpare * (fastest_mps + 1.5 * road.cross_section().width_m) * tick_s;
}

bool is_recovering(const Traffic& traffic, const LooseBody& body) {
  return traffic.vehicles.details[body.row].recovery_tick != 0;
}

}  // namespace

void World::turn_treadmill() {
  const Treadmill& treadmill = highway_->treadmill;
  for (std::size_t index = 0; index < players_.size(); ++index) {
    Tracker& tracker = highway_->trackers[index];
    if (tracker.leeway_m > 0) continue;
    if (treadmill.recycle_is_due(index, tracker.z)) recycle(index);
    tracker.leeway_m = treadmill.leeway_m(index, tracker.z);
  }
}

void World::recycle(std::size_t index) {
  const Treadmill::Recycle done = highway_->treadmill.recycle(own_road(), index);
  const Window& window = highway_->treadmill.window(index);
  if (done.retired != kNoSegment) traffic_.segment_retired(road(), done.retired);
  furnish(done.laid, window.direction);
  emit(SegmentRecycled{id_of(players_[index]), pool_slot(done.to, window.segment_count), done.from,
                       done.to});
}

void World::furnish(SegmentSlot laid, Direction toward) {
  if (laid == kNoSegment) return;
  traffic_.segment_laid(road(), laid);
  spawner_->fill_segment(traffic_, road(), laid, toward);
}

void World::follow_foci() {
  for (std::size_t index = 0; index < players_.size(); ++index) {
    double& leeway_m = highway_->trackers[index].leeway_m;
    leeway_m -= most_moved_m(traffic_, road(), players_[index].row());
    if (leeway_m <= 0) follow_focus(index);
  }
}

void World::follow_focus(std::size_t index) {
  Treadmill& treadmill = highway_->treadmill;
  const Player& player = players_[index];
  const double z = position_of(traffic_, road(), player.row()).z;
  highway_->trackers[index] = {.z = z};
  if (treadmill.track(index, z))
    emit(WindowTurned{id_of(player), treadmill.window(index).direction});
  while (const auto shift = treadmill.shift_origin(index, z)) {
    emit(OriginShifted{id_of(player), *shift, treadmill.origin(index)});
  }
}

void World::open_window(std::size_t index) {
  Treadmill& treadmill = highway_->treadmill;
  const double z = position_of(traffic_, road(), players_[index].row()).z;
  const std::vector<SegmentSlot> laid = treadmill.open_window(own_road(), z, players_[index].way());
  for (const SegmentSlot slot : laid) traffic_.segment_laid(road(), slot);
  for (const SegmentSlot slot : laid) {
    spawner_->fill_segment(traffic_, road(), slot, Direction::kForward);
  }
  if (treadmill.window_count() > players_.size()) {
    treadmill.replace_window(own_road(), index, on_retired());
  }
  highway_->trackers[index] = {.z = z};
  announce_window(index);
}

void World::announce_window(std::size_t index) {
  const Window& window = highway_->treadmill.window(index);
  emit(WindowLaid{id_of(players_[index]), window.first_segment, window.segment_count,
                  highway_->treadmill.origin(index)});
}

void World::close_window(std::size_t index) {
  highway_->trackers.erase(highway_->trackers.begin() + static_cast<std::ptrdiff_t>(index));
  highway_->treadmill.close_window(own_road(), index, on_retired());
}

void World::bring_window_along(std::size_t index) {
  const double z = position_of(traffic_, road(), players_[index].row()).z;
  if (highway_->treadmill.suits(index, z, players_[index].way())) {
    follow_focus(index);
  } else {
    open_window(index);
  }
}

LanePlace World::lay_road_at(const std::string& key, double at_m, int lane) {
  if (highway_ && !highway_->treadmill.place_at(road(), at_m)) {
    furnish(highway_->treadmill.pin(own_road(), highway_->treadmill.segment_at(at_m)),
            Direction::kForward);
  }
  return road().lane_place(road_place(key, at_m), lane);
}

void World::keep_road_under_spin_outs() {
  Treadmill& treadmill = highway_->treadmill;
  for (const LooseBody& body : traffic_.loose) {
    const SegmentId id = road().segment(body.footing.segment).id;
    if (is_recovering(traffic_, body)) treadmill.pin(own_road(), id);
  }
  if (!treadmill.has_pins()) return;
  const auto needed = [this](SegmentSlot slot) {
    return std::ranges::any_of(traffic_.loose_on(slot), [this](const LooseBody& body) {
      return is_recovering(traffic_, body);
    });
  };
  treadmill.unpin(own_road(), needed, on_retired());
}

Treadmill::OnRetired World::on_retired() {
  return [this](SegmentSlot slot) { traffic_.segment_retired(road(), slot); };
}

}  // namespace everroad
