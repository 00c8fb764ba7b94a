#pragma once

// How `everroad` and `everroadctl` both begin and end.

#include <csignal>
#include <exception>
#include <iostream>
#include <stdexcept>
#include <string_view>

#include <CLI/CLI.hpp>

namespace everroad::console {

inline constexpr int kSuccess = 0;
inline constexpr int kFailure = 1;
inline constexpr int kBadInput = 2;

/// Parses the command line, which runs the subcommand's callback. Returns the exit status.
inline int run_subcommand(CLI::App& app, int argc, char** argv) {
  // Demanding one here would hide the name of a misspelt one.
  app.require_subcommand(0, 1);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == kSuccess ? kSuccess : kBadInput;
  }
  if (!app.get_subcommands().empty()) return kSuccess;
  std::cerr << app.help();
  return kBadInput;
}

/// Returns the status that `body` does, or reports what it throws: std::invalid_argument is bad
/// input.
int run_program(std::string_view name, const auto& body) {
  // A closed pipe is then a failed write like any other.
  std::signal(SIGPIPE, SIG_IGN);
  const auto fail = [name](const std::exception& error, int status) {
    std::cerr << name << ": " << error.what() << '\n';
    return status;
  };
  try {
    return body();
  } catch (const std::invalid_argument& error) {
    return fail(error, kBadInput);
  } catch (const std::exception& error) {
    return fail(error, kFailure);
  }
}

}  // namespace everroad::console
