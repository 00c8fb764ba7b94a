// What a race does to the cars.

#include <algorithm>
#include <cmath>

#include "sim/math/invalid_input.hpp"
#include "sim/traffic/poses.hpp"
#include "sim/world/world.hpp"

namespace everroad {

void World::run(const std::string& /*key*/, const StartRace& /*command*/) {
  start_countdown();
}

void World::run_race() {
  const RaceSettings& settings = *scenario_->race;
  const RaceStatus before = race_->status();
  const bool over = before.phase == RacePhase::kFinished;
  const bool next_is_due = over && before.end_tick && tick() >= *before.end_tick;
  if ((before.phase == RacePhase::kWaiting || next_is_due) &&
      player_count() >= settings.min_players) {
    start_countdown();
  } else if (next_is_due || (over && player_count() == 0) ||
             (before.phase != RacePhase::kWaiting && !over && race_->racers().empty())) {
    race_->reset(tick(), events_);
  } else if (before.phase == RacePhase::kRunning) {
    const double line_m = start_line_m();
    const double lap_m = road().length_m();
    for (std::size_t i = 0; i < race_->racers().size(); ++i) {
      const Standing& standing = race_->racers()[i].standing;
      if (standing.time_s) continue;
      Player& racer = players_[index_of("racer", standing.player)];
      racer.set_way(Direction::kForward);
      race_->note(i, at_m(racer.row()) - line_m, lap_m, traffic_);
    }
  }

  const bool counting = race_->status().phase == RacePhase::kCountdown;
  race_->advance(traffic_, events_);
  if (counting && race_->status().phase != RacePhase::kCountdown) {
    for (Player& player : players_) player.set_on_grid(traffic_, false);
  }
}

void World::start_countdown() {
  race_->count_down(traffic_, events_);
  for (Player& player : players_) player.set_on_grid(traffic_, false);
  for (std::size_t index = 0; index < players_.size(); ++index) {
    if (players_[index].pace_car) clear_grid_of(index);
  }
  for (std::size_t index = 0; index < players_.size(); ++index) {
    if (players_[index].pace_car) continue;
    const std::optional<GridSlot> slot =
        free_grid_slot(fleet().player(players_[index].car().build()));
    if (!slot) continue;
    lift(index, slot->gap);
    players_[index].damage = 0;
    enter_race(index, *slot);
  }
}

void World::clear_grid_of(std::size_t pace_car) {
  // From further back, it can stop behind the grid.
  constexpr double kApproachM = 200;
  constexpr float kClearM = 30;
  const Player& player = players_[pace_car];
  const double start_m = scenario_->race->start_m;
  const double past_m = at_m(player.row()) - start_m;
  if (!highway_ || past_m > kClearM || past_m < -kApproachM) return;
  const GapSearch search{.spec = fleet().player(player.car().build()),
                         .around = lay_road_at("race.start_m", start_m + kClearM, 0),
                         .any_lane = true,
                         .ahead_m = kClearM,
                         .speed_mps = player.cruise_speed_mps(),
                         .overlooks = [&](Row body) { return body == player.row(); }};
  if (const auto gap = find_gap(traffic_, road(), search)) lift(pace_car, *gap);
}

void World::enter_race(std::size_t index, const GridSlot& slot) {
  players_[index].set_on_grid(traffic_, true);
  race_->enter(id_of(players_[index]), slot.number, -slot.behind_m);
}

std::optional<World::GridSlot> World::free_grid_slot(const VehicleSpec& spec) {
  const double row_m = grid_row_m(*scenario_);
  std::vector<int> taken;
  for (const Race::Racer& racer : race_->racers()) taken.push_back(racer.slot);
  std::ranges::sort(taken);

  const int lanes = scenario_->lanes.forward;
  for (int number = 0;; ++number) {
    if (std::ranges::binary_search(taken, number)) continue;
    const int grid_row = number / lanes;
    // The noses of a row are level, whatever their lengths.
    const double behind_m = 1 + grid_row * row_m + spec.length_m / 2;
    double place_m = start_line_m() - behind_m;
    if (road().form().loop) {
      if (behind_m + row_m > road().length_m()) return std::nullopt;
      if (place_m < 0) place_m += road().length_m();
    } else if (spline_ && place_m < 0) {
      return std::nullopt;
    }
    const GapSearch search{.spec = spec,
                           .around = lay_road_at("race.start_m", place_m, number % lanes),
                           // Each has yet to be moved, or is in a slot of its own.
                           .overlooks = [this](Row body) {
                             const auto index = player_index(traffic_.vehicles.details[body].id);
                             return index && !players_[*index].pace_car;
                           }};
    if (auto gap = find_gap(traffic_, road(), search)) return GridSlot{number, behind_m, *gap};
  }
}

double World::start_line_m() const {
  if (!scenario_->race) return 0;
  const RaceSettings& race = *scenario_->race;
  if (!spline_) return race.start_m;
  if (road().form().loop) return std::min(race.start_m, road().length_m());
  const double rows = std::ceil(static_cast<double>(race.max_players) / scenario_->lanes.forward);
  return std::min(std::max(race.start_m, 1 + rows * grid_row_m(*scenario_)), road().length_m());
}

double World::at_m(Row body) const {
  if (highway_) return position_of(traffic_, road(), body).z;
  const auto [lane, along_m] = traffic_.place_of(body);
  return road().at_m({road().lane(lane).segment, road().spot_of(lane, along_m)});
}

}  // namespace everroad
