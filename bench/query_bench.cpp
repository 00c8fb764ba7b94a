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
template <typename Ask>
void add(const char* name, Ask ask) {
  const auto measure = [ask](benchmark::State& state) {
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
  };
  benchmark::RegisterBenchmark(name, measure)->ArgName("pool")->Arg(8)->Arg(200);
}

[[maybe_unused]] const bool kRegistered = [] {
  add("call/copy_world", [](const World& world, Point) { return world; });
  add("call/closest_point",
      [](const World& world, Point point) { return closest_point(world, {.point = point}); });
  add("call/closest_point_near_focus", [](const World& world, Point point) {
    return closest_point(world, {.point = point, .near_focus = kFocus});
  });
  add("call/closest_point_on_lane", [](const World& world, Point point) {
    return closest_point(world, {.point = point, .lane = kLane});
  });
  add("call/closest_waypoint",
      [](const World& world, Point point) { return closest_waypoint(world, {.point = point}); });
  add("call/closest_waypoint_near_focus", [](const World& world, Point point) {
    return closest_waypoint(world, {.point = point, .near_focus = kFocus});
  });
  add("call/focus_point", [](const World& world, Point) { return focus_point(world, kFocus); });
  add("call/direction_ahead_of_focus",
      [](const World& world, Point) { return direction_ahead(world, kFocus, kDefaultLookAheadM); });
  add("call/direction_ahead_of_point", [](const World& world, Point point) {
    return direction_ahead(world, point, kDefaultLookAheadM);
  });
  add("call/segment_holding_vehicle",
      [](const World& world, Point) { return segment_holding(world, kFocus); });
  add("call/segment_holding_point",
      [](const World& world, Point point) { return segment_holding(world, point); });
  add("call/vehicle_ahead_of_vehicle",
      [](const World& world, Point) { return vehicle_ahead(world, kFocus); });
  add("call/vehicle_ahead_of_point",
      [](const World& world, Point point) { return vehicle_ahead(world, point, kLane); });
  add("call/vehicle_with_lane_state",
      [](const World& world, Point) { return world.vehicle(kFocus); });
  return true;
}();

}  // namespace
}  // namespace everroad
