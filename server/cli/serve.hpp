#pragma once

#include <CLI/CLI.hpp>

namespace everroad::cli {

/// Adds `everroad serve`. Its callback throws std::invalid_argument for bad input.
void add_serve_command(CLI::App& app);

}  // namespace everroad::cli
