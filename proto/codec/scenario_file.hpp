#pragma once

// Scenarios and commands as text: JSON if it begins with `{`, else TOML. Each function throws
// std::invalid_argument with the key, what was given and what is allowed. They check names and
// types; ranges are the core's to check.

#include <cstddef>
#include <filesystem>
#include <string_view>

#include "everroad/v1/command.pb.h"
#include "everroad/v1/scenario.pb.h"

namespace everroad::codec {

/// These two have room for a spline of the most points, with every number at its longest.
inline constexpr std::size_t kMaxScenarioBytes = std::size_t{32} << 20;
/// Of `[`, `{`, `=`, `,` and `.`, outside strings and comments. They bound what a parser allocates.
inline constexpr int kMaxScenarioMarks = 4'500'000;
/// Of brackets within brackets, and of the parts of a dotted key.
inline constexpr int kMaxScenarioNesting = 32;
/// Of the dots in TOML's keys, or as many headers as take the same time to read.
inline constexpr int kMaxScenarioKeyDots = 100'000;

/// Its messages begin with the path.
v1::Scenario read_scenario_file(const std::filesystem::path& path);
v1::Scenario parse_scenario(std::string_view text);
v1::Command parse_command(std::string_view text);
v1::SplineEdit parse_edit(std::string_view text);

}  // namespace everroad::codec
