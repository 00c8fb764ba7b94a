#include <cerrno>
#include <csignal>
#include <cstdint>
#include <exception>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <string>
#include <system_error>

#include <fmt/core.h>
#include <CLI/CLI.hpp>

#include "proto/codec/argument.hpp"
#include "server/cli/run.hpp"
#include "server/cli/serve.hpp"
#include "sim/world/world.hpp"

namespace everroad::cli {
namespace {

constexpr int kSuccess = 0;
constexpr int kFailure = 1;
constexpr int kBadInput = 2;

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

int run_command_line(int argc, char** argv) {
  CLI::App app("Everroad: a headless, deterministic driving server", "everroad");
  app.set_version_flag("--version",
                       fmt::format("everroad {} (rules {})", EVERROAD_VERSION, kRulesVersion));
  // Demanding one here would hide the name of a misspelt one.
  app.require_subcommand(0, 1);
  add_serve_command(app);
  add_run_command(app);
  try {
    app.parse(argc, argv);
    if (app.get_subcommands().empty()) {
      std::cerr << app.help();
      return kBadInput;
    }
  } catch (const CLI::ParseError& error) {
    if (app.exit(error) != kSuccess) return kBadInput;
  }
  if (!std::cout.flush()) {
    throw std::system_error(errno, std::generic_category(), "writing to standard output failed");
  }
  return kSuccess;
}

int fail(const std::exception& error, int status) {
  std::cerr << "everroad: " << error.what() << '\n';
  return status;
}

}  // namespace
}  // namespace everroad::cli

int main(int argc, char** argv) {
  namespace cli = everroad::cli;
  // A closed pipe is then a failed write like any other, with a message.
  std::signal(SIGPIPE, SIG_IGN);
  try {
    return cli::run_command_line(argc, argv);
  } catch (const std::invalid_argument& error) {
    return cli::fail(error, cli::kBadInput);
  } catch (const std::exception& error) {
    return cli::fail(error, cli::kFailure);
  }
}
