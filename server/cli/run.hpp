#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace everroad::cli {

struct RunOptions {
  std::filesystem::path scenario;
  std::uint64_t ticks = 0;
  std::optional<std::uint64_t> seed;
  std::optional<std::filesystem::path> trace;
  std::uint64_t trace_every = 1;
  std::optional<std::filesystem::path> events;
};

/// `everroad run`. Returns its summary, a JSON object. Throws std::invalid_argument for bad input.
std::string run(const RunOptions& options);

}  // namespace everroad::cli
