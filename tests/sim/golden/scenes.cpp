#include "tests/sim/golden/scenes.hpp"

#include <cmath>
#include <utility>

#include "sim/math/hash.hpp"
#include "sim/road/waypoints.hpp"

namespace everroad::scenes {
namespace {

Scenario overtaker() {
  return {.seed = 7,
          .lanes = {.speed_limit_mps = 25},
          .traffic = {.density_per_lane_km = 2.5, .truck_share = 0.2},
          .players = {{.name = "hurry", .cruise_speed_mps = 36}}};
}

Scenario far_apart() {
  return {.seed = 11,
          .lanes = {.forward = 3, .oncoming = 0},
          .traffic = {.density_per_lane_km = 12},
          .players = {{.name = "chaser", .cruise_speed_mps = 40},
                      {.name = "dawdler", .cruise_speed_mps = 20, .start_m = 4000},
                      {.name = "voyager", .cruise_speed_mps = 33, .start_m = 1e9}}};
}

Scenario room_200() {
  return {.seed = 3,
          .lanes = {.forward = 2, .oncoming = 2},
          .highway = HighwaySettings{.pool_size = 10},
          .traffic = {.density_per_lane_km = 25}};
}

/// Bends that traffic must slow for, at the lowest tick rate.
Scenario left_hand_styles() {
  HighwaySettings highway{.segment_length_m = 120, .origin_shift_m = 3000};
  highway.styles.push_back({.name = "plain", .max_curve_deg = 5, .weight = 2});
  highway.styles.push_back({.name = "canyon", .min_curve_deg = 20, .max_curve_deg = 35});
  return {.seed = 21,
          .tick_rate_hz = 5,
          .left_hand_traffic = true,
          .lanes = {.forward = 3, .oncoming = 2, .median_m = 4, .shoulder_m = 2.5},
          .highway = highway,
          .traffic = {.density_per_lane_km = 10, .truck_share = 0.25}};
}

/// Every kind of command. The last one sends the player back the way that it came.
Scenario staged_commands() {
  constexpr VehicleId kPlayer = 1;
  constexpr VehicleId kTruck = 2;
  constexpr VehicleId kObstacle = 3;
  return {.seed = 5,
          .tick_rate_hz = 20,
          .lanes = {.forward = 2, .oncoming = 1},
          .traffic = {.density_per_lane_km = 0},
          .players = {{.name = "driver", .cruise_speed_mps = 30}},
          .vehicles = {{.at_m = 300, .truck = true, .speed_mps = 20}},
          .obstacles = {{.at_m = 900, .lane = 1}},
          .script = {{20, ChangeLane{.vehicle = kTruck, .lane = 1}},
                     {40, PlaceVehicle{.at_m = 700, .speed_mps = 10}},
                     {60, PlaceObstacle{.at_m = 1000, .lane = 2}},
                     {200, SetSpeed{.vehicle = kTruck, .speed_mps = 5, .at_once = true}},
                     {400, RemoveVehicle{.vehicle = kObstacle}},
                     {1200, SetDensity{.density_per_lane_km = 8}},
                     {1300, MoveVehicle{.vehicle = kPlayer, .lane = 2}}}};
}

/// Players of every mode who weave through traffic on bends, crash, respawn, come and go.
Scenario rough_race() {
  constexpr VehicleId kWeaver = 1;
  constexpr VehicleId kAssisted = 2;
  Scenario scenario{
      .seed = 17,
      .lanes = {.forward = 2, .oncoming = 2, .shoulder_m = 1},
      .traffic = {.density_per_lane_km = 15},
      .vehicle_classes = {{.name = "coupe", .mass_kg = 1100, .power_kw = 260, .grip = 1.2}},
      .race =
          RaceSettings{.countdown_s = 2, .distance_m = 1500, .time_s = 100, .restart_after_s = 5},
      .players = {{.vehicle_class = "coupe"}, {.cruise_speed_mps = 40}},
      .script = {{60, JoinPlayer{.vehicle_class = "truck"}}, {4000, JoinPlayer{.start_m = 1e7}}}};
  for (int turn = 0; turn < 90; ++turn) {
    const std::uint64_t tick = std::uint64_t{120} * turn;
    scenario.script.push_back(
        {tick, Drive{.player = kWeaver,
                     .mode = turn % 8 < 5 ? DrivingMode::kFree : DrivingMode::kAutopilot,
                     .steering = 0.03 * (turn % 5 - 2),
                     .throttle = 1,
                     .hold_s = 1.5}});
    scenario.script.push_back({tick, Drive{.player = kAssisted,
                                           .mode = DrivingMode::kAssist,
                                           .manoeuvre = static_cast<Manoeuvre>(turn % 4)}});
    if (turn % 25 == 24) scenario.script.push_back({tick, Respawn{kWeaver}});
  }
  return scenario;
}

Scenario circuit() {
  return {.seed = 5,
          .spline = SplineSettings{.points = {{0, 0, 0, Xyz{.z = -80}, {}, false},
                                              {0, 0, 300, {}, Xyz{.z = 90}},
                                              {160, 12, 460, Xyz{.x = -90}, Xyz{.x = 90}},
                                              {300, 4, 220, Xyz{.z = 120}, Xyz{.z = -120}},
                                              {150, 0, -140, Xyz{.x = 90}, Xyz{.x = -80}}},
                                   .closed_loop = true,
                                   .tile_length_m = 10},
          .traffic = {.count = 30}};
}

/// Every kind of edit, and flips of both kinds, under traffic and a player who leaves the road.
Scenario edited_circuit() {
  Scenario scenario = circuit();
  scenario.tick_rate_hz = 20;
  scenario.lanes.forward = 2;
  scenario.players = {{.cruise_speed_mps = 40}, {}};
  scenario.script = {
      {200, EditSpline{{{MovePoint{2, {200, 20, 520}}}, {AddPoint{4, {330, 0, 20}}}}}},
      {400, FlipHandedness{}},
      {500, Drive{.player = 2, .mode = DrivingMode::kFree, .steering = 0.1, .throttle = 0.5}},
      {600, EditSpline{{{SetSpan{2, false}}, {SetHandle{4, Handle::kIn, Xyz{330, 0, 20}}}}}},
      {800, EditSpline{{{SetRoad{.width_m = 9.5, .placement = Placement{1e6, 5, -300, 1}}}}}},
      {1000, EditSpline{{{RemovePoint{0}}, {SetRoad{.closed_loop = false}}}}},
      {1500, Drive{.player = 2, .mode = DrivingMode::kAutopilot}},
      {2400, EditSpline{{{SetRoad{.flips_with_handedness = true}}}}},
      {3000, FlipHandedness{}}};
  return scenario;
}

}  // namespace

std::vector<Scene> golden_scenes() {
  return {{"default-highway", {}, 180},
          {"overtaker", overtaker(), 600},
          {"far-apart", far_apart(), 240},
          {"ring-1000", ring(1000), 150},
          {"room-200", room_200(), 60},
          {"left-hand-styles", left_hand_styles(), 600},
          {"staged-commands", staged_commands(), 240},
          {"rough-race", rough_race(), 180},
          {"circuit", circuit(), 120},
          {"edited-circuit", edited_circuit(), 240}};
}

Scenario ring(int count) {
  constexpr int kLanes = 3;
  constexpr double kSpacingM = 40;
  const int per_lane = (count + kLanes - 1) / kLanes;
  return {.seed = 1,
          .tick_rate_hz = 10,
          .lanes = {.forward = kLanes, .oncoming = 0, .speed_limit_mps = 33.333333},
          .ring = RingSettings{.length_m = per_lane * kSpacingM},
          .traffic = {.count = count,
                      .truck_share = 0,
                      .speed_spread = 0.1,
                      .driver = {.time_headway_s = 1.5,
                                 .min_gap_m = 2,
                                 .acceleration_mps2 = 1.4,
                                 .braking_mps2 = 2,
                                 .length_m = 5}}};
}

Scenario spline_loop(int count, double span_m, double wave_m) {
  Scenario scenario = ring(count);
  const double length_m = std::exchange(scenario.ring, std::nullopt)->length_m;
  const int points = static_cast<int>(length_m / span_m);
  const double bends = std::ceil(length_m / wave_m);
  scenario.spline = SplineSettings{.closed_loop = true};
  for (int point = 0; point < points; ++point) {
    const double angle = 2 * math::kPi * point / points;
    const double radius_m = length_m / (2 * math::kPi) + 40 * math::sin(bends * angle);
    scenario.spline->points.push_back(
        {radius_m * math::sin(angle), 8 * math::cos(bends * angle), radius_m * math::cos(angle)});
  }
  return scenario;
}

Scenario long_road(int points, bool curved) {
  constexpr double kSpanM = 30;
  Scenario scenario{.spline = SplineSettings{}};
  for (int point = 0; point < points; ++point) {
    const double phase = 2 * math::kPi * (point % 155) / 155;
    scenario.spline->points.push_back(
        {40 * math::sin(5 * phase), 5 * math::sin(2 * phase), kSpanM * point, {}, {}, curved});
  }
  return scenario;
}

void run_for(World& world, double seconds) {
  const std::int64_t ticks = std::llround(seconds * world.scenario().tick_rate_hz);
  for (std::int64_t tick = 0; tick < ticks; ++tick) world.step();
}

std::uint64_t hash_after(const Scenario& scenario, double seconds) {
  World world(scenario);
  run_for(world, seconds);

  // Poses, waypoints and meshes are no part of the state, but must be the same everywhere too.
  Hasher hasher;
  const auto add_point = [&](const glm::dvec3& point) {
    for (const double coordinate : {point.x, point.y, point.z}) hasher.add(coordinate);
  };
  hasher.add(world.hash());
  for (const VehicleState& vehicle : world.vehicles()) {
    add_point(vehicle.position);
    hasher.add(vehicle.heading);
    hasher.add(vehicle.pitch);
  }
  for (const SegmentSlot slot : world.road().live()) {
    for (const Lane& lane : world.road().lanes(world.road().segment(slot))) {
      for (const CurvePoint& waypoint : lane_waypoints(world.road(), lane)) {
        add_point(waypoint.position);
      }
    }
    const Mesh mesh = world.mesh(world.road().segment(slot));
    std::ranges::for_each(mesh.positions, add_point);
    hasher.add(mesh.uvs.back().y);
  }
  return hasher.finish();
}

}  // namespace everroad::scenes
