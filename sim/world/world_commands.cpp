// Each command checks all that it can refuse before it changes anything.

#include <algorithm>
#include <cmath>

#include "sim/math/invalid_input.hpp"
#include "sim/traffic/even_spread.hpp"
#include "sim/traffic/poses.hpp"
#include "sim/world/room.hpp"
#include "sim/world/staging.hpp"
#include "sim/world/validate.hpp"
#include "sim/world/world.hpp"

namespace everroad {

void World::apply(std::span<const Command> commands) {
  events_.clear();
  if (commands.size() == 1) {
    run_command("", commands.front());
    return;
  }
  // Each lays a finite road's traffic afresh, and only the last would count.
  const auto densities = std::ranges::count_if(
      commands, [](const Command& one) { return std::holds_alternative<SetDensity>(one); });
  if (densities > 1)
    refuse("the number of set_density commands", static_cast<double>(densities),
           "must be at most 1");
  World trial = *this;
  for (std::size_t i = 0; i < commands.size(); ++i) {
    trial.run_command(element_key("commands", i) + ".", commands[i]);
  }
  *this = std::move(trial);
}

void World::run_commands(std::span<const Command> commands) {
  const auto attempt = [this](const std::string& parent, const Command& command) {
    try {
      run_command(parent, command);
    } catch (const InvalidInput& refusal) {
      emit(CommandRefused{refusal.what()});
    }
  };
  // The script comes last, as it does after commands given to `apply`.
  for (const Command& command : commands) attempt("", command);
  const std::vector<TimedCommand>& script = scenario_->script;
  for (; script_done_ < script_order_.size(); ++script_done_) {
    const std::uint32_t entry = script_order_[script_done_];
    if (script[entry].tick > tick()) break;
    attempt(element_key("script", entry) + ".", script[entry].command);
  }
}

void World::run_command(const std::string& parent, const Command& command) {
  validate(parent, command, *scenario_);
  std::visit([&, this](const auto& one) { this->run(std::string(parent).append(one.kName), one); },
             command);
}

void World::run(const std::string& key, const PlaceVehicle& command) {
  const Row row = stage(key + ".at_m", spec_of(command, fleet()), command.at_m, command.lane);
  if (command.speed_mps) {
    traffic_.set_speed(row, static_cast<float>(*command.speed_mps));
  } else {
    start_rolling(traffic_, road(), row);
  }
  emit(VehiclePlaced{traffic_.last_id});
}

void World::run(const std::string& key, const PlaceObstacle& command) {
  stage(key + ".at_m", spec_of(command, fleet()), command.at_m, command.lane);
  emit(VehiclePlaced{traffic_.last_id});
}

void World::run(const std::string& key, const RemoveVehicle& command) {
  const Row row = row_of(command.vehicle, key + ".vehicle");
  if (player_index(command.vehicle)) {
    refuse(key + ".vehicle", static_cast<double>(command.vehicle),
           "is a player; only a car, a truck or an obstacle can be removed this way. Use "
           "remove_player");
  }
  traffic_.remove(road(), row);
  emit(VehicleRemoved{command.vehicle});
}

void World::run(const std::string& key, const MoveVehicle& command) {
  const Row row = row_of(command.vehicle, key + ".vehicle");
  const std::optional<std::size_t> player = player_index(command.vehicle);
  const LanePlace from = traffic_.place_of(row);
  const RoadPlace at = command.at_m ? road_place(key + ".at_m", *command.at_m)
                                    : RoadPlace{road().lane(from.lane).segment,
                                                road().spot_of(from.lane, from.along_m)};
  const LaneId own_lane = traffic_.vehicles.status[row].wrong_way
                              ? nearest_lane(road(), footing_of(traffic_, road(), row),
                                             direction_of(traffic_, road(), row))
                              : from.lane;
  const LanePlace to = road().lane_place(at, command.lane.value_or(road().lane(own_lane).index));
  check_free(key, traffic_, road(), to, traffic_.vehicles.half_length_m[row], row);

  if (player && highway_) follow_focus(*player);
  traffic_.relocate(road(), row, to, false);
  note_lifted(row);
  emit(VehiclePlaced{command.vehicle});
}

void World::run(const std::string& key, const SetSpeed& command) {
  const Row row = driven_row(key, command.vehicle);
  const auto speed_mps = static_cast<float>(command.speed_mps);
  if (const auto player = player_index(command.vehicle)) {
    players_[*player].set_cruise_speed(traffic_, speed_mps);
  } else {
    traffic_.set_desired_speed(row, speed_mps);
  }
  traffic_.vehicles.details[row].speed_ordered = true;
  if (command.at_once) traffic_.set_speed(row, speed_mps);
}

void World::run(const std::string& key, const ChangeLane& command) {
  order_lane_change(key + ".lane", traffic_, road(), driven_row(key, command.vehicle),
                    command.lane);
}

void World::run(const std::string& key, const SetDensity& command) {
  if (!highway_) populate(key + ".density_per_lane_km", command.density_per_lane_km, std::nullopt);
  if (spawner_) spawner_->set_density(traffic_, command.density_per_lane_km);
}

Row World::driven_row(const std::string& key, VehicleId id) const {
  const Row row = row_of(id, key + ".vehicle");
  if (traffic_.vehicles.status[row].role == Role::kObstacle) {
    refuse(key + ".vehicle", static_cast<double>(id),
           "is an obstacle; must be a car, a truck or a player");
  }
  return row;
}

Row World::stage(const std::string& key, const VehicleSpec& spec, double at_m, int lane) {
  const LanePlace place = road().lane_place(road_place(key, at_m), lane);
  check_free(key + " = " + to_text(at_m), traffic_, road(), place, spec.length_m / 2);
  return traffic_.add(road(), spec, place, 0);
}

RoadPlace World::road_place(const std::string& key, double at_m) const {
  constexpr double kRoundingM = 1e-3;
  if (spline_ && (at_m < 0 || at_m > road().length_m() + kRoundingM)) {
    refuse(key, at_m,
           "must be from 0 to the road's length, which is " + rounded_down(road().length_m()));
  }
  if (!highway_) return road().place_at(at_m);
  if (const auto place = highway_->treadmill.place_at(road(), at_m)) return *place;
  const Range live = highway_->treadmill.live_stretch_near(road(), at_m);
  refuse(key, at_m,
         "must be on the live road, which nearest to there runs from " + to_text(live.min) +
             " to " + to_text(live.max));
}

void World::populate(const std::string& key, double density, std::optional<int> count) {
  const double length_m = scenario_->ring ? scenario_->ring->length_m : road().length_m();
  if (!count) check_vehicle_count(key, density, length_m, *scenario_);
  const double lane_m = length_m * scenario_->lanes.count();
  const auto wanted =
      static_cast<std::size_t>(count ? *count : std::floor(density * lane_m / 1000 + 0.5));
  if (spread_evenly(traffic_, road(), fleet(), *scenario_->seed, wanted)) return;

  const double most = lane_m / fleet().jam_spacing_m();
  refuse(key, count ? *count : density,
         std::to_string(wanted) +
             " vehicles and their minimum gaps cannot fit; the road holds about " +
             to_text(std::floor(most)) + ", less the room that players and staged vehicles take");
}

}  // namespace everroad
