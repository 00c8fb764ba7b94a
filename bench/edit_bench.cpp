// The time that one change of a long spline takes from a tick, and that building it takes.

#include <functional>
#include <string>

#include <benchmark/benchmark.h>

#include "sim/spline/spline.hpp"
#include "sim/world/world.hpp"
#include "tests/sim/golden/scenes.hpp"

namespace everroad {
namespace {

/// Gives the command for a turn, at a point that is far from that of the turn before.
using Change = std::function<Command(const Spline&, int point, int turn)>;

EditSpline one_edit(decltype(SplineEdit::edit) edit) {
  return {{{std::move(edit)}}};
}

Command move_point(const Spline& spline, int point, int turn) {
  const glm::dvec3 nudge(turn % 2 == 0 ? 0.5 : -0.5, 0, 0);
  return one_edit(MovePoint{point, Xyz::of(spline.world_point(point).position + nudge)});
}

Command add_or_remove_point(const Spline& spline, int point, int turn) {
  if (turn % 2 == 0) return one_edit(RemovePoint{point});
  const glm::dvec3 middle =
      (spline.world_point(point - 1).position + spline.world_point(point).position) / 2.0;
  return one_edit(AddPoint{point, Xyz::of(middle)});
}

Change set_road(const std::function<SetRoad(int)>& setting) {
  return [setting](const Spline& /*spline*/, int /*point*/, int turn) {
    return one_edit(setting(turn % 2));
  };
}

Scenario road_of(const benchmark::State& state) {
  return scenes::long_road(static_cast<int>(state.range(0)), state.range(1) == 1);
}

void measure_change(benchmark::State& state, const Change& change) {
  World world(road_of(state));
  const auto inner_points = static_cast<int>(state.range(0)) - 2;
  int turn = 0;
  for ([[maybe_unused]] auto iteration : state) {
    state.PauseTiming();
    world.step();
    const Command command = change(*world.spline(), 1 + turn / 2 * 617 % inner_points, turn);
    ++turn;
    state.ResumeTiming();
    world.apply({&command, 1});
  }
}

void measure_build(benchmark::State& state) {
  const Scenario scenario = road_of(state);
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(World(scenario).tick());
}

[[maybe_unused]] const bool kEditsRegistered = [] {
  const auto on_each_road = [](benchmark::internal::Benchmark* one) {
    one->Args({1000, 1})
        ->Args({10'000, 1})
        ->Args({100'000, 1})
        ->Args({10'000, 0})
        ->Unit(benchmark::kMillisecond);
  };
  const auto add = [&](const std::string& name, const Change& change) {
    on_each_road(benchmark::RegisterBenchmark(("edit/" + name).c_str(), measure_change, change)
                     ->Iterations(20));
  };
  add("move a point", move_point);
  add("add or remove a point", add_or_remove_point);
  add("tiling", set_road([](int odd) { return SetRoad{.tile_length_m = 2.0 + odd}; }));
  add("sampling", set_road([](int odd) { return SetRoad{.samples_per_span = 8 + odd}; }));
  add("placement",
      set_road([](int odd) { return SetRoad{.placement = Placement{.turn_rad = 1.0 + odd}}; }));
  add("width", set_road([](int odd) { return SetRoad{.width_m = 8.0 + odd}; }));
  add("flip",
      [](const Spline& /*spline*/, int /*point*/, int /*turn*/) { return FlipHandedness{}; });
  on_each_road(benchmark::RegisterBenchmark("edit/build the world", measure_build)->Iterations(2));
  return true;
}();

}  // namespace
}  // namespace everroad
