#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "sim/math/invalid_input.hpp"
#include "sim/spline/spline.hpp"
#include "sim/traffic/poses.hpp"
#include "sim/world/room.hpp"
#include "sim/world/staging.hpp"
#include "sim/world/world.hpp"

namespace everroad {
namespace {

/// Gives each player the start and the lane that it leaves out, clear of all others.
void line_up(Scenario& scenario) {
  const DriverSettings& driver = scenario.traffic.driver;
  const double room_m = driver.length_m + driver.min_gap_m;
  const double row_m = room_m + 2 * driver.time_headway_s * scenario.lanes.speed_limit_mps;

  const Fleet fleet = fleet_of(scenario);

  struct Taken {
    double at_m;
    int lane;
    double length_m;
  };
  std::vector<Taken> taken;
  const auto take = [&](PlayerSettings& player, double at_m) {
    const double length_m = build_of(scenario, player.vehicle_class).length_m;
    const int last_lane = player.lane.value_or(scenario.lanes.forward - 1);
    for (int lane = player.lane.value_or(0); lane <= last_lane; ++lane) {
      const auto clashes = [&](Taken other) {
        return other.lane == lane &&
               std::abs(other.at_m - at_m) < (length_m + other.length_m) / 2 + driver.min_gap_m;
      };
      if (std::ranges::any_of(taken, clashes)) continue;
      taken.push_back({at_m, lane, length_m});
      player.start_m = at_m;
      player.lane = lane;
      return true;
    }
    return false;
  };

  // Those who leave least open choose first. Any clash that is left is refused when they are
  // placed.
  for (PlayerSettings& player : scenario.players) {
    if (!player.start_m || !player.lane) continue;
    taken.push_back(
        {*player.start_m, *player.lane, build_of(scenario, player.vehicle_class).length_m});
  }
  for (const PlaceVehicle& place : scenario.vehicles) {
    taken.push_back({place.at_m, place.lane, spec_of(place, fleet).length_m});
  }
  for (const PlaceObstacle& place : scenario.obstacles)
    taken.push_back({place.at_m, place.lane, place.length_m});
  for (PlayerSettings& player : scenario.players) {
    if (player.start_m && !player.lane && !take(player, *player.start_m)) player.lane = 0;
  }
  // On a finite road all start from rest, and so can stand close.
  const double step_m = scenario.has_finite_road() ? 2 * room_m : row_m;
  for (PlayerSettings& player : scenario.players) {
    for (int row = 0; !player.start_m; ++row) take(player, row * step_m);
    if (scenario.ring && *player.start_m > scenario.ring->length_m) {
      refuse("the number of players", static_cast<double>(scenario.players.size()),
             "more than can line up on this ring; give each a start_m, or lengthen the ring");
    }
  }
}

std::shared_ptr<const Scenario> completed(Scenario scenario) {
  validate(scenario);
  scenario.seed = scenario.seed.value_or(0);
  scenario.frame_rate_hz = scenario.frame_rate();
  if (!scenario.traffic.count) scenario.traffic.density_per_lane_km = scenario.traffic.density();
  if (!scenario.has_finite_road() && !scenario.highway) scenario.highway.emplace();
  if (scenario.highway && scenario.players.empty())
    scenario.players.push_back({.name = "pace car", .pace_car = true});
  for (std::size_t i = 0; i < scenario.players.size(); ++i) {
    PlayerSettings& player = scenario.players[i];
    if (player.name.empty()) player.name = "player " + std::to_string(i + 1);
    if (!player.cruise_speed_mps) {
      player.cruise_speed_mps = player.autopilot ? scenario.lanes.speed_limit_mps : 0;
    }
  }
  scenario.vehicle_classes = completed_classes(scenario);
  scenario.traffic.driver.length_m = *scenario.vehicle_classes[kCarClass].length_m;
  if (scenario.race) {
    RaceSettings& race = *scenario.race;
    if (!race.distance_m && !race.time_s) race.distance_m = RaceSettings::kDefaultDistanceM;
  }
  line_up(scenario);
  return std::make_shared<const Scenario>(std::move(scenario));
}

/// Unless they are asked for, trucks keep off a drawn road in whose bends they would overhang
/// others.
std::shared_ptr<const Scenario> with_default_trucks(Scenario scenario, const Road& road) {
  const bool fit =
      !scenario.spline || road.min_radius_m() >= least_lane_radius_m(scenario, road.cross_section(),
                                                                     largest_vehicle(scenario));
  scenario.traffic.truck_share = fit ? kDefaultTruckShare : 0;
  return std::make_shared<const Scenario>(std::move(scenario));
}

std::vector<std::uint32_t> in_order(const std::vector<TimedCommand>& script) {
  std::vector<std::uint32_t> order(script.size());
  std::iota(order.begin(), order.end(), 0U);
  std::ranges::stable_sort(order, {}, [&](std::uint32_t entry) { return script[entry].tick; });
  return order;
}

/// A spline's points are most of a scenario, and the world has them anyway.
std::shared_ptr<const Scenario> without_spline(Scenario& scenario) {
  std::optional<SplineSettings> spline = std::exchange(scenario.spline, std::nullopt);
  auto rest = std::make_shared<const Scenario>(scenario);
  scenario.spline = std::move(spline);
  return rest;
}

}  // namespace

World::World(Scenario scenario)
    : given_(without_spline(scenario)),
      scenario_(completed(std::move(scenario))),
      road_(std::make_shared<Road>(scenario_->lanes, scenario_->left_hand_traffic,
                                   waypoint_spacing_m(*scenario_))),
      traffic_(TrafficRules(scenario_->traffic.driver, scenario_->tick_rate_hz,
                            widest_class_m(*scenario_))),
      collisions_(scenario_->player_collisions),
      script_order_(in_order(scenario_->script)) {
  lay_road();
  if (!scenario_->traffic.truck_share) scenario_ = with_default_trucks(*scenario_, road());
  if (!scenario_->ring) spawner_.emplace(fleet(), *scenario_->seed);
  set_the_scene();
  add_traffic();
  if (scenario_->race) {
    race_.emplace(*scenario_->race);
    run_race();
  }
}

void World::lay_road() {
  const Scenario& scenario = *scenario_;
  if (scenario.spline) {
    spline_ = std::make_shared<Spline>(*scenario.spline, scenario.lanes,
                                       widest_class_m(scenario) + kLeastClearanceM);
  }
  if (scenario.has_finite_road()) {
    lay_finite_road();
    if (spline_ && road().form().loop)
      check_loop("", road().cross_section(), road().length_m(), road().chainage().turn());
    if (scenario.race) (void)road_place("race.start_m", scenario.race->start_m);
  } else {
    highway_ = Highway{Treadmill(*scenario.highway, *scenario.seed)};
    for (const PlayerSettings& player : scenario.players) {
      const bool forward = *player.lane < scenario.lanes.forward;
      highway_->treadmill.open_window(*road_, *player.start_m,
                                      forward ? Direction::kForward : Direction::kOncoming);
    }
  }
  traffic_.order.fit(road(), traffic_.vehicles);
}

void World::set_the_scene() {
  const Scenario& scenario = *scenario_;
  std::vector<Row> to_start;
  to_start.reserve(scenario.players.size() + scenario.vehicles.size());
  for (const PlayerSettings& player : scenario.players) to_start.push_back(add_player(player));

  for (std::size_t i = 0; i < scenario.vehicles.size(); ++i) {
    const PlaceVehicle& place = scenario.vehicles[i];
    const Row row = stage(element_key("vehicles", i) + ".at_m", spec_of(place, fleet()), place.at_m,
                          place.lane);
    traffic_.set_speed(row, static_cast<float>(place.speed_mps.value_or(0)));
    if (!place.speed_mps) to_start.push_back(row);
  }
  for (std::size_t i = 0; i < scenario.obstacles.size(); ++i) {
    const PlaceObstacle& place = scenario.obstacles[i];
    stage(element_key("obstacles", i) + ".at_m", spec_of(place, fleet()), place.at_m, place.lane);
  }
  if (!highway_) return;

  // Leaders first, since how fast one may go depends on the one ahead.
  std::vector<std::pair<double, Row>> by_lead;
  for (const Row row : to_start) {
    const int onward = sign(direction_of(traffic_, road(), row));
    by_lead.emplace_back(-onward * position_of(traffic_, road(), row).z, row);
  }
  std::ranges::sort(by_lead);
  for (const auto& [lead, row] : by_lead) start_rolling(traffic_, road(), row);
}

Row World::add_player(const PlayerSettings& settings) {
  const std::size_t index = players_.size();
  const Build build = build_of(*scenario_, settings.vehicle_class);
  VehicleSpec spec = fleet().player(build);
  spec.desired_speed_mps = static_cast<float>(*settings.cruise_speed_mps);

  const Row row =
      stage(element_key("players", index) + ".start_m", spec, *settings.start_m, *settings.lane);
  Profile profile{settings.name};
  profile.merge(settings.properties);
  const DrivingMode mode = settings.autopilot ? DrivingMode::kAutopilot : DrivingMode::kAssist;
  seat(row, build, mode, std::move(profile)).pace_car = settings.pace_car;
  if (highway_) {
    highway_->trackers.push_back({.z = position_of(traffic_, road(), row).z});
    announce_window(index);
  }
  return row;
}

void World::add_traffic() {
  const TrafficSettings& traffic = scenario_->traffic;
  const std::string key = traffic.count ? "traffic.count" : "traffic.density_per_lane_km";
  if (!highway_ && (traffic.count || road().form().loop)) {
    populate(key, traffic.density(), traffic.count);
  } else if (spline_) {
    check_vehicle_count(key, traffic.density(), road().length_m(), *scenario_);
  }
  if (!spawner_) return;
  if (traffic.count) {
    spawner_->set_density(traffic_,
                          1000.0 * *traffic.count / (road().length_m() * scenario_->lanes.count()));
    spawner_->set_count(*traffic.count);
    return;
  }
  spawner_->set_density(traffic_, traffic.density());
  if (!road().form().loop) spawner_->fill_road(traffic_, road());
}

}  // namespace everroad
