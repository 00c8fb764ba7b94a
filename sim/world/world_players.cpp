// Players' commands, and putting their cars down. Like all commands, each checks what it can refuse
// before it changes anything.

#include <algorithm>
#include <cmath>

#include "sim/math/check_ranges.hpp"
#include "sim/math/invalid_input.hpp"
#include "sim/traffic/footprints.hpp"
#include "sim/traffic/planning.hpp"
#include "sim/traffic/poses.hpp"
#include "sim/world/vehicle_classes.hpp"
#include "sim/world/world.hpp"

namespace everroad {
namespace {

/// Less than a margin, so that there is live road to search around any player.
constexpr float kSearchM = 280;
/// Of the limit: gently enough to get one's bearings.
constexpr double kRespawnSpeedShare = 0.5;

/// Not so far round a small ring as to come from the other side.
float search_m(const Road& road) {
  return lesser(kSearchM, road.loop_m() / 3);
}

/// Abreast of a vehicle, in the nearest lane that goes that way.
LanePlace place_by(const Traffic& traffic, const Road& road, Row body, Direction way) {
  const Footing footing = footing_of(traffic, road, body);
  const LaneId lane = nearest_lane(road, footing, way);
  return {lane, road.along_lane(lane, RoadFrame(road, footing).spot)};
}

/// Keeps a racer from gaining speed or ground by a respawn.
void allow_no_gain(GapSearch& search, const Traffic& traffic, const Road& road, Row body,
                   bool along_z) {
  const Footing footing = footing_of(traffic, road, body);
  const Planar forward = RoadFrame(road, footing).forward;
  // In a bend, a lane that is abreast of it may be further along Z.
  const double across_m = std::abs(footing.offset_m) + road.cross_section().carriageway_m() / 2;
  const double back_m = along_z ? across_m * std::abs(forward.x / forward.y) : 0;
  const LanePlace abreast = place_by(traffic, road, body, Direction::kForward);
  search.around = further_along(road, abreast, static_cast<float>(-back_m)).value_or(abreast);
  search.ahead_m = 0;
  search.speed_mps = std::clamp(outline_of(traffic, road, body).speed_mps, 0.0F, search.speed_mps);
}

Profile changed(const std::string& key, Profile profile, const std::vector<Property>& properties) {
  profile.merge(properties);
  check_range("the number of " + key + ".properties, with those that the player has",
              static_cast<double>(profile.properties.size()), kPropertiesRange);
  return profile;
}

[[noreturn]] void refuse_for_room(const std::string& key) {
  throw InvalidInput(key + ": players and staged vehicles leave no safe gap near there");
}

}  // namespace

void World::run(const std::string& key, const JoinPlayer& command) {
  if (player_count() >= max_players()) {
    throw InvalidInput(key + ": the world is full, with " + std::to_string(player_count()) +
                       " players");
  }
  const Build build = build_of(*scenario_, command.vehicle_class, key + ".vehicle_class");
  VehicleSpec spec = fleet().player(build);
  spec.desired_speed_mps =
      lesser(static_cast<float>(command.cruise_speed_mps.value_or(spec.desired_speed_mps)),
             Car(build).top_speed_mps());
  if (command.near_player) (void)index_of(key + ".near_player", *command.near_player);

  std::optional<GridSlot> slot;
  if (race_ && race_->status().phase == RacePhase::kCountdown) slot = free_grid_slot(spec);
  const Gap gap = slot ? slot->gap : gap_to_join(key, command, spec);

  evict(gap);
  const Row row = traffic_.add(road(), spec, gap.place, gap.speed_mps);
  plan_speed(traffic_, road(), row);
  Profile profile{command.name.empty() ? "player " + std::to_string(traffic_.last_id)
                                       : command.name};
  profile.merge(command.properties);
  const Player& player = seat(row, build, command.mode, std::move(profile));
  emit(PlayerJoined{id_of(player), player.profile, build.index});
  if (highway_) {
    highway_->trackers.emplace_back();
    open_window(players_.size() - 1);
  }
  if (slot) enter_race(players_.size() - 1, *slot);
}

Gap World::gap_to_join(const std::string& key, const JoinPlayer& command, const VehicleSpec& spec) {
  GapSearch search{.spec = spec,
                   .any_lane = !command.lane,
                   .behind_m = search_m(road()),
                   .ahead_m = search_m(road()),
                   .speed_mps = spec.desired_speed_mps};
  if (command.start_m || players_.empty()) {
    search.around = lay_road_at(key + ".start_m", command.start_m.value_or(0), 0);
  } else {
    const Player& by = command.near_player
                           ? players_[index_of(key + ".near_player", *command.near_player)]
                           : players_.back();
    search.around =
        place_by(traffic_, road(), by.row(), command.near_player ? by.way() : Direction::kForward);
  }
  if (command.lane) {
    const auto [lane, along_m] = search.around;
    search.around = road().lane_place({road().lane(lane).segment, road().spot_of(lane, along_m)},
                                      *command.lane);
  }
  std::optional<Gap> gap = find_gap(traffic_, road(), search);
  if (!gap) refuse_for_room(key);
  return *gap;
}

void World::run(const std::string& key, const RemovePlayer& command) {
  const std::size_t index = index_of(key + ".player", command.player);
  if (highway_ && players_.size() == 1) {
    refuse(key + ".player", static_cast<double>(command.player),
           "is the only focus, and the highway is laid around it");
  }
  emit(PlayerLeft{command.player, players_[index].scorer.score()});
  if (race_) race_->withdraw(command.player);
  traffic_.remove(road(), players_[index].row());
  players_.erase(players_.begin() + static_cast<std::ptrdiff_t>(index));
  if (highway_) close_window(index);
}

void World::run(const std::string& key, const Drive& command) {
  Player& player = players_[index_of(key + ".player", command.player)];
  if (command.mode) player.set_mode(traffic_, *command.mode);
  // Even the shortest hold lasts for the tick that follows.
  const std::uint64_t last_tick =
      command.hold_s ? tick() + std::max<std::uint64_t>(traffic_.rules.ticks_in(*command.hold_s), 1)
                     : Player::kForEver;
  player.set_controls({static_cast<float>(command.steering), static_cast<float>(command.throttle),
                       static_cast<float>(command.brake), command.reverse},
                      last_tick);
  if (command.speed_mps && static_cast<float>(*command.speed_mps) != player.cruise_speed_mps()) {
    player.set_cruise_speed(
        traffic_, lesser(static_cast<float>(*command.speed_mps), player.car().top_speed_mps()));
  }
  player.ask(command.manoeuvre, traffic_);
}

void World::run(const std::string& key, const Respawn& command) {
  const std::size_t index = index_of(key + ".player", command.player);
  const std::size_t by =
      command.near_player ? index_of(key + ".near_player", *command.near_player) : index;
  if (by != index && race_ && race_->is_racing(command.player)) {
    refuse(key + ".near_player", static_cast<double>(*command.near_player),
           "is not allowed during a race");
  }
  if (!players_[index].on_grid() && !respawn(index, by)) refuse_for_room(key);
  players_[index].damage = 0;
}

bool World::respawn(std::size_t index, std::size_t by) {
  const Player& player = players_[index];
  const double limit_mps =
      scenario_->lanes.speed_limit_mps * (by == index ? kRespawnSpeedShare : 1);
  GapSearch search{.spec = fleet().player(player.car().build()),
                   .around = place_by(traffic_, road(), players_[by].row(), players_[by].way()),
                   .any_lane = true,
                   .behind_m = search_m(road()),
                   .ahead_m = search_m(road()),
                   .speed_mps = lesser(static_cast<float>(limit_mps), player.car().top_speed_mps()),
                   .overlooks = [&](Row body) { return body == player.row(); }};
  if (player.held(tick())) search.speed_mps = 0;
  if (race_ && race_->is_racing(id_of(player)))
    allow_no_gain(search, traffic_, road(), player.row(), highway_.has_value());
  const std::optional<Gap> gap = find_gap(traffic_, road(), search);
  if (gap) lift(index, *gap);
  return gap.has_value();
}

void World::send_players_round() {
  const Vehicles& vehicles = traffic_.vehicles;
  const LaneSettings& section = road().cross_section();
  for (std::size_t index = 0; index < players_.size(); ++index) {
    const Player& player = players_[index];
    const Row row = player.row();
    const bool forward = player.way() == Direction::kForward;
    const float speed_mps =
        outline_of(traffic_, road(), row).speed_mps * static_cast<float>(sign(player.way()));
    const bool wants_on = vehicles.is_loose(row) ? speed_mps > 0 : !vehicles.status[row].halted;
    if (!wants_on || direction_of(traffic_, road(), row) != player.way() ||
        (!forward && section.oncoming == 0))
      continue;
    const float reach_m = vehicles.half_length_m[row] + 2 * speed_mps * traffic_.rules.tick_s;
    if (further_along(road(), traffic_.place_of(row), traffic_.facing(row) * reach_m)) continue;

    const LaneId lane = nearest_lane(road(), footing_of(traffic_, road(), row), player.way());
    const SegmentSlot start = forward ? road().live().front() : road().live().back();
    GapSearch search{.spec = fleet().player(player.car().build()),
                     .around = {road().first_lane(start) + road().lane(lane).index, 0},
                     .any_lane = true,
                     .ahead_m = lesser(kSearchM, static_cast<float>(road().length_m() * 2 / 3)),
                     .speed_mps = speed_mps,
                     .overlooks = [&](Row body) { return body == row; }};
    std::optional<Gap> gap = find_gap(traffic_, road(), search);
    if (!gap) {
      search.speed_mps = 0;
      gap = find_gap(traffic_, road(), search);
    }
    if (gap) lift(index, *gap);
  }
}

void World::run(const std::string& key, const SetProfile& command) {
  Player& player = players_[index_of(key + ".player", command.player)];
  Profile profile = changed(key, *player.profile, command.properties);
  if (command.name) {
    profile.name =
        command.name->empty() ? "player " + std::to_string(command.player) : *command.name;
  }
  player.profile = std::make_shared<const Profile>(std::move(profile));
  emit(ProfileChanged{command.player, player.profile});
}

Player& World::seat(Row row, const Build& build, DrivingMode mode, Profile profile) {
  Player& player = players_.emplace_back(traffic_, road(), row, build, mode);
  player.profile = std::make_shared<const Profile>(std::move(profile));
  return player;
}

void World::lift(std::size_t index, const Gap& gap) {
  const Row row = players_[index].row();
  evict(gap);
  traffic_.relocate(road(), row, gap.place, false);
  traffic_.set_speed(row, gap.speed_mps);
  traffic_.vehicles.acceleration_mps2[row] = 0;
  plan_speed(traffic_, road(), row);
  emit(Respawned{id_of(players_[index])});
  note_lifted(row);
}

void World::note_lifted(Row body) {
  const VehicleId id = traffic_.vehicles.details[body].id;
  for (Player& player : players_) player.scorer.forget(id);
  const std::optional<std::size_t> index = player_index(id);
  if (!index) return;
  players_[*index].note_lifted(traffic_, road());
  if (highway_) bring_window_along(*index);
}

void World::evict(const Gap& gap) {
  for (const Row row : gap.evicted) {
    emit(VehicleRemoved{traffic_.vehicles.details[row].id});
    traffic_.remove(road(), row);
  }
}

std::size_t World::index_of(const std::string& key, VehicleId player) const {
  const std::optional<std::size_t> index = player_index(player);
  if (!index) throw NotFound(key + " = " + std::to_string(player) + ": no player has that id");
  return *index;
}

}  // namespace everroad
