// The cost of one call on the default highway, with its usual pool of segments and a long one.

#include <benchmark/benchmark.h>

#include "sim/world/queries.hpp"
#include "tests/sim/golden/scenes.hpp"

namespace everroad {
namespace {

using Point = glm::dvec3;

constexpr VehicleId kFocus = 1;
constexpr int kLane = 0;
constexpr std::size_t kPointCount = 256;

/// Times `ask(world, point)`, with points on and beside the next 200 m of the focus's road.
void call(benchmark::State& state, auto ask) {
  World world({.highway = HighwaySettings{.pool_size = static_cast<int>(state.range(0))}});
  scenes::run_for(world, 30);
  std::vector<Point> points(kPointCount, world.vehicle(kFocus).position);
  for (std::size_t i = 0; i < kPointCount; ++i) {
    points[i] += Point(static_cast<double>(i % 21) - 10, 0, i * 37 % 200);
  }
  std::size_t next = 0;
  for ([[maybe_unused]] auto iteration : state) {
    benchmark::DoNotOptimize(ask(world, points[next++ % kPointCount]));
  }
}

void pools(benchmark::internal::Benchmark* entry) {
  entry->ArgName("pool")->Arg(8)->Arg(200);
}

BENCHMARK_CAPTURE(call, copy_world, [](const World& world, Point) { return world; })->Apply(pools);
BENCHMARK_CAPTURE(call, closest_point, [](const World& world, Point point) {
  return closest_point(world, {.point = point});
})->Apply(pools);
BENCHMARK_CAPTURE(call, closest_point_near_focus, [](const World& world, Point point) {
  return closest_point(world, {.point = point, .near_focus = kFocus});
})->Apply(pools);
BENCHMARK_CAPTURE(call, closest_point_on_lane, [](const World& world, Point point) {
  return closest_point(world, {.point = point, .lane = kLane});
})->Apply(pools);
BENCHMARK_CAPTURE(call, closest_waypoint, [](const World& world, Point point) {
  return closest_waypoint(world, {.point = point});
})->Apply(pools);
BENCHMARK_CAPTURE(call, closest_waypoint_near_focus, [](const World& world, Point point) {
  return closest_waypoint(world, {.point = point, .near_focus = kFocus});
})->Apply(pools);
BENCHMARK_CAPTURE(call, focus_point, [](const World& world, Point) {
  return focus_point(world, kFocus);
})->Apply(pools);
BENCHMARK_CAPTURE(call, direction_ahead_of_focus, [](const World& world, Point) {
  return direction_ahead(world, kFocus, kDefaultLookAheadM);
})->Apply(pools);
BENCHMARK_CAPTURE(call, direction_ahead_of_point, [](const World& world, Point point) {
  return direction_ahead(world, point, kDefaultLookAheadM);
})->Apply(pools);
BENCHMARK_CAPTURE(call, segment_holding_vehicle, [](const World& world, Point) {
  return segment_holding(world, kFocus);
})->Apply(pools);
BENCHMARK_CAPTURE(call, segment_holding_point, [](const World& world, Point point) {
  return segment_holding(world, point);
})->Apply(pools);
BENCHMARK_CAPTURE(call, vehicle_ahead_of_vehicle, [](const World& world, Point) {
  return vehicle_ahead(world, kFocus);
})->Apply(pools);
BENCHMARK_CAPTURE(call, vehicle_ahead_of_point, [](const World& world, Point point) {
  return vehicle_ahead(world, point, kLane);
})->Apply(pools);
BENCHMARK_CAPTURE(call, vehicle_with_lane_state, [](const World& world, Point) {
  return world.vehicle(kFocus);
})->Apply(pools);

}  // namespace
}  // namespace everroad
