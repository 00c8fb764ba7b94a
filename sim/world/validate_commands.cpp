// What a command must meet whatever the state of the world, and so must a scenario's own players,
// vehicles and obstacles.

#include "sim/math/check_ranges.hpp"
#include "sim/world/room.hpp"
#include "sim/world/validate.hpp"
#include "sim/world/vehicle_classes.hpp"

namespace everroad {
namespace {

void check(const std::string& key, const PlaceVehicle& place, const Scenario& scenario) {
  check_place(key + ".at_m", place.at_m, scenario);
  check_lane(key + ".lane", place.lane, scenario);
  const Build build = build_of(scenario, place.truck ? "truck" : "car");
  if (scenario.lanes.width_m < build.width_m + kLeastClearanceM) {
    throw InvalidInput(key + ".truck = true: needs lanes.width_m of at least " +
                       to_text(build.width_m + kLeastClearanceM));
  }
  const Size size{place.length_m.value_or(build.length_m), build.width_m};
  check_size(key, size, size.width_m, scenario);
}

void check(const std::string& key, const PlaceObstacle& place, const Scenario& scenario) {
  check_place(key + ".at_m", place.at_m, scenario);
  check_lane(key + ".lane", place.lane, scenario);
  check_range(key + ".width_m", place.width_m, {kWidthRange.min, scenario.lanes.width_m});
  check_size(key, {place.length_m, place.width_m}, largest_vehicle(scenario).width_m, scenario);
}

void check(const std::string& key, const MoveVehicle& move, const Scenario& scenario) {
  if (move.at_m) check_place(key + ".at_m", *move.at_m, scenario);
  if (move.lane) check_lane(key + ".lane", *move.lane, scenario);
}

void check(const std::string& key, const ChangeLane& change, const Scenario& scenario) {
  check_lane(key + ".lane", change.lane, scenario);
}

void check(const std::string& key, const SetDensity& set, const Scenario& scenario) {
  check_density(key + ".density_per_lane_km", set.density_per_lane_km, scenario);
}

/// For a player in a scenario, or one that joins.
void check_start(const std::string& key, const auto& player, const Scenario& scenario) {
  if (player.start_m) check_place(key + ".start_m", *player.start_m, scenario);
  if (player.lane) check_lane(key + ".lane", *player.lane, scenario);
  check_class(key + ".vehicle_class", player.vehicle_class, scenario);
}

void check(const std::string& key, const JoinPlayer& join, const Scenario& scenario) {
  if (join.near_player && join.start_m)
    refuse(key + ".start_m", *join.start_m, "give either this or near_player");
  check_start(key, join, scenario);
}

void check(const std::string& key, const StartRace& /*start*/, const Scenario& scenario) {
  if (!scenario.race) throw InvalidInput(key + ": this world's scenario has no [race]");
}

void check(const std::string& key, const EditSpline& /*edit*/, const Scenario& scenario) {
  if (!scenario.spline) throw InvalidInput(key + ": this world's road is not a [spline]");
}

/// As `check_ranges`, but a refusal also names the point that was to be edited.
void check_edits(const std::string& key, const EditSpline& command) {
  for (std::size_t i = 0; i < command.edits.size(); ++i) {
    try {
      check_ranges(element_key(key + ".edits", i), command.edits[i]);
    } catch (const InvalidInput& refusal) {
      const auto index_of = [](const auto& edit) -> std::optional<int> {
        if constexpr (requires { edit.index; }) return edit.index;
        return std::nullopt;
      };
      const std::optional<int> index = std::visit(index_of, command.edits[i].edit);
      if (!index || *index < 0) throw;
      throw InvalidInput(std::string(refusal.what()).append(", for ") +
                         element_key("spline.points", *index));
    }
  }
}

}  // namespace

void check_place(const std::string& key, double at_m, const Scenario& scenario) {
  if (scenario.ring) check_range(key, at_m, {0, scenario.ring->length_m});
  if (scenario.spline && at_m < 0) refuse(key, at_m, "must be from 0 to the road's length");
}

void check_lane(const std::string& key, int lane, const Scenario& scenario) {
  check_range(key, lane, {0, scenario.lanes.count() - 1.0});
}

void validate(const std::string& parent, const Command& command, const Scenario& scenario) {
  if (const auto* edit = std::get_if<EditSpline>(&command)) {
    check_edits(std::string(parent).append(EditSpline::kName), *edit);
  }
  std::visit(
      [&](const auto& one) {
        const std::string key = std::string(parent).append(one.kName);
        check_ranges(key, one);
        if constexpr (requires { check(key, one, scenario); }) check(key, one, scenario);
      },
      command);
}

void validate_cast(const Scenario& scenario) {
  for (std::size_t i = 0; i < scenario.players.size(); ++i) {
    check_start(element_key("players", i), scenario.players[i], scenario);
  }
  for (std::size_t i = 0; i < scenario.vehicles.size(); ++i) {
    check(element_key("vehicles", i), scenario.vehicles[i], scenario);
  }
  for (std::size_t i = 0; i < scenario.obstacles.size(); ++i) {
    check(element_key("obstacles", i), scenario.obstacles[i], scenario);
  }
  for (std::size_t i = 0; i < scenario.script.size(); ++i) {
    validate(element_key("script", i) + ".", scenario.script[i].command, scenario);
  }
}

}  // namespace everroad
