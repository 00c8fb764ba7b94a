// Vehicle updates per CPU second.

#include <benchmark/benchmark.h>

#include "tests/sim/golden/scenes.hpp"

namespace everroad {
namespace {

// The ring runs over the same interval as in sumo_ring.py. The highway's few vehicles come and go,
// so it takes longer to give a fair mean.
constexpr double kWarmUpS = 30;
constexpr double kRingS = 120;
constexpr double kHighwayS = 1200;

/// Each iteration makes a new world, so that all time the same work and only one world is alive.
void measure_steps(benchmark::State& state, const Scenario& scenario, double seconds) {
  double updates = 0;
  for ([[maybe_unused]] auto iteration : state) {
    state.PauseTiming();
    World world(scenario);
    scenes::run_for(world, kWarmUpS);
    const Statistics before = world.statistics();
    state.ResumeTiming();

    scenes::run_for(world, seconds);

    state.PauseTiming();
    const Statistics after = world.statistics();
    updates = static_cast<double>(after.vehicle_updates - before.vehicle_updates);
    state.counters["vehicles"] = updates / (seconds * scenario.tick_rate_hz);
    state.counters["lane_changes"] = static_cast<double>(after.lane_changes - before.lane_changes);
    state.counters["speed_mps"] = after.mean_speed_mps;
    state.ResumeTiming();
  }
  state.counters["updates"] = {updates, benchmark::Counter::kIsIterationInvariantRate};
}

void ring(benchmark::State& state) {
  measure_steps(state, scenes::ring(static_cast<int>(state.range(0))), kRingS);
}

void spline(benchmark::State& state) {
  measure_steps(
      state,
      scenes::spline_loop(static_cast<int>(state.range(0)), static_cast<double>(state.range(1)),
                          static_cast<double>(state.range(2))),
      kRingS);
}

void default_highway(benchmark::State& state) {
  measure_steps(state, {.tick_rate_hz = static_cast<double>(state.range(0))}, kHighwayS);
}

void three_lane_highway(benchmark::State& state) {
  measure_steps(
      state,
      {.tick_rate_hz = static_cast<double>(state.range(0)), .lanes = {.forward = 3, .oncoming = 0}},
      kHighwayS);
}

BENCHMARK(ring)->Arg(1000)->Arg(10'000)->Arg(1'000'000)->Unit(benchmark::kMillisecond);
BENCHMARK(spline)
    ->Args({1000, 100, 1000})
    ->Args({1000, 10, 1000})
    ->Args({1000, 30, 330})
    ->Args({10'000, 100, 1000})
    ->Unit(benchmark::kMillisecond);
BENCHMARK(default_highway)->ArgName("hz")->Arg(60)->Arg(10)->Unit(benchmark::kMillisecond);
BENCHMARK(three_lane_highway)->ArgName("hz")->Arg(60)->Arg(10)->Unit(benchmark::kMillisecond);

[[maybe_unused]] const bool kContextAdded = [] {
  benchmark::AddCustomContext("compiler", EVERROAD_COMPILER);
  return true;
}();

}  // namespace
}  // namespace everroad
