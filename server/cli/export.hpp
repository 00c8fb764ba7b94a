#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <ostream>

namespace everroad::cli {

struct ExportOptions {
  std::filesystem::path scenario;
  std::filesystem::path output;
  std::optional<std::uint64_t> seed;
  std::optional<double> from_m;
  std::optional<double> to_m;
  std::optional<std::filesystem::path> texture;
  bool nearest = false;
  bool for_sumo = false;
};

/// `everroad export`. Throws std::invalid_argument for bad input.
void export_road(const ExportOptions& options, std::ostream& warnings);

}  // namespace everroad::cli
