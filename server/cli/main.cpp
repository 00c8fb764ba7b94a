#include <cerrno>
#include <cstdint>
#include <iostream>
#include <memory>
#include <string>
#include <system_error>

#include <fmt/core.h>
#include <CLI/CLI.hpp>

#include "proto/codec/argument.hpp"
#include "proto/console/program.hpp"
#include "server/cli/export.hpp"
#include "server/cli/run.hpp"
#include "server/cli/serve.hpp"
#include "sim/world/world.hpp"

namespace everroad::cli {
namespace {

template <std::uint64_t Min = 0>
CLI::Option* add_number(CLI::App& command, const char* name, auto& target, const char* help) {
  const auto read = [&target, name](const std::string& text) {
    target = codec::parse_number(name, text, Min);
  };
  return command.add_option_function<std::string>(name, read, help)->type_name("N");
}

// CLI11's own conversion would take an empty path as none.
CLI::Option* add_path(CLI::App& command, const char* name, auto& target, const char* help) {
  const auto read = [&target](const std::string& text) { target = text; };
  return command.add_option_function<std::string>(name, read, help)->type_name("FILE");
}

void add_run_command(CLI::App& app) {
  const auto options = std::make_shared<RunOptions>();
  CLI::App& command = *app.add_subcommand(
      "run", "Run a scenario as fast as it can go, with no network, and print a summary as JSON");
  add_path(command, "SCENARIO", options->scenario, "A scenario file, in TOML or JSON")->required();
  add_number(command, "--ticks", options->ticks, "How many ticks to run")->required();
  add_number(command, "--seed", options->seed, "Replaces the scenario's seed");
  CLI::Option* trace =
      add_path(command, "--trace", options->trace, "Write every vehicle's state here, as CSV");
  add_number<1>(command, "--trace-every", options->trace_every, "Trace every Nth tick (default 1)")
      ->needs(trace);
  add_path(command, "--events", options->events, "Write the events here, one JSON object a line");
  command.callback([options] { std::cout << run(*options) << '\n'; });
}

void add_export_command(CLI::App& app) {
  const auto options = std::make_shared<ExportOptions>();
  CLI::App& command = *app.add_subcommand(
      "export", "Write a scenario's road as a mesh, a map or OpenDRIVE, by the output's ending");
  const auto add_z = [&](const char* name, std::optional<double>& target, const char* help) {
    const auto read = [&target, name](const std::string& text) {
      target = codec::parse_field<double>(name, text);
    };
    command.add_option_function<std::string>(name, read, help)->type_name("Z");
  };
  add_path(command, "SCENARIO", options->scenario, "A scenario file, in TOML or JSON")->required();
  add_path(command, "-o,--output", options->output, "A .glb, .obj, .svg or .xodr file")->required();
  add_number(command, "--seed", options->seed, "Replaces the scenario's seed");
  add_z("--from", options->from_m, "Where a stretch of highway begins, in metres (default 0)");
  add_z("--to", options->to_m, "Where it ends (default 2000 m further on)");
  add_path(command, "--texture", options->texture,
           "A PNG or JPEG tile, in place of the road's own");
  command.add_flag("--nearest", options->nearest,
                   "Keep the texture's pixels square, for pixel art");
  command.add_flag(
      "--for-sumo", options->for_sumo,
      "Suit OpenDRIVE to netconvert: renumber left-hand lanes, cut loops on a straight");
  command.callback([options] { export_road(*options, std::cerr); });
}

int run_command_line(int argc, char** argv) {
  CLI::App app("Everroad: a headless, deterministic driving server", "everroad");
  app.set_version_flag("--version",
                       fmt::format("everroad {} (rules {})", EVERROAD_VERSION, kRulesVersion));
  add_serve_command(app);
  add_run_command(app);
  add_export_command(app);
  const int status = console::run_subcommand(app, argc, argv);
  if (!std::cout.flush()) {
    throw std::system_error(errno, std::generic_category(), "writing to standard output failed");
  }
  return status;
}

}  // namespace
}  // namespace everroad::cli

int main(int argc, char** argv) {
  return everroad::console::run_program(
      "everroad", [&] { return everroad::cli::run_command_line(argc, argv); });
}
