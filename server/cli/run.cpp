#include "server/cli/run.hpp"

#include <utility>
#include <variant>

#include <fmt/core.h>

#include "proto/codec/scenario.hpp"
#include "proto/codec/scenario_file.hpp"
#include "proto/console/progress.hpp"
#include "server/cli/same_file.hpp"
#include "server/export/event_lines.hpp"
#include "server/export/trace.hpp"
#include "sim/world/world.hpp"

namespace everroad::cli {
namespace {

using std::filesystem::path;

World make_world(const RunOptions& options) {
  Scenario scenario = codec::from_message(codec::read_scenario_file(options.scenario));
  if (options.seed) scenario.seed = options.seed;
  return World(std::move(scenario));
}

// The trace and the events file, each if it is asked for.
class Outputs {
 public:
  explicit Outputs(const RunOptions& options) : trace_every_(options.trace_every) {
    const auto open = [&](const path& file) {
      refuse_same_file(file, options.scenario, "the scenario");
      refuse_same_file(file, "/dev/stdout", "standard output, where the summary goes");
      return output::OutputFile(file);
    };
    if (options.trace) trace_ = open(*options.trace);
    if (options.events) {
      if (options.trace) refuse_same_file(*options.events, *options.trace, "the trace");
      events_ = open(*options.events);
      events_->clear();
    }
    if (trace_) {
      trace_->clear();
      output::write_trace_header(*trace_);
    }
  }

  void write(const World& world) {
    if (trace_ && world.tick() % trace_every_ == 0) output::write_trace_rows(world, *trace_);
    if (events_) output::write_event_lines(world, *events_);
  }

  void close() {
    if (trace_) trace_->close();
    if (events_) events_->close();
  }

 private:
  std::uint64_t trace_every_;
  std::optional<output::OutputFile> trace_;
  std::optional<output::OutputFile> events_;
};

const CommandRefused* refusal_in(const World& world) {
  for (const Event& event : world.events()) {
    if (const auto* refusal = std::get_if<CommandRefused>(&event.what)) return refusal;
  }
  return nullptr;
}

// A refused command ends the run, since the rest would not be the scene that was asked for. The
// outputs are complete up to that tick, to show why.
void run_ticks(World& world, std::uint64_t ticks, Outputs& outputs) {
  console::Progress progress(console::terminal_or_none(), ticks);
  outputs.write(world);
  while (world.tick() < ticks && refusal_in(world) == nullptr) {
    world.step();
    outputs.write(world);
    progress.update(world.tick());
  }
  outputs.close();
  if (const CommandRefused* refusal = refusal_in(world)) {
    throw InvalidInput(fmt::format("the script's command at tick {} was refused: {}",
                                   world.tick() - 1, refusal->reason));
  }
}

std::string summary_of(const World& world) {
  const Statistics statistics = world.statistics();
  return fmt::format(R"({{"tick":{},"hash":"{:016x}","vehicles":{},"vehicle_updates":{},)"
                     R"("mean_speed_mps":{},"lane_changes":{},"collisions":{}}})",
                     world.tick(), world.hash(), statistics.vehicles, statistics.vehicle_updates,
                     statistics.mean_speed_mps, statistics.lane_changes, statistics.collisions);
}

}  // namespace

std::string run(const RunOptions& options) {
  try {
    World world = make_world(options);
    Outputs outputs(options);
    run_ticks(world, options.ticks, outputs);
    return summary_of(world);
  } catch (const InvalidInput& error) {
    throw InvalidInput(fmt::format("{}: {}", options.scenario.string(), error.what()));
  }
}

}  // namespace everroad::cli
