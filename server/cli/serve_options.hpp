#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "server/host/limits.hpp"

namespace everroad::cli {

struct ServeOptions {
  std::optional<std::filesystem::path> scenario;
  std::optional<std::uint64_t> seed;
  bool paused = false;
  bool lock_step = false;
  std::string grpc = "127.0.0.1:50051";
  std::string http = "127.0.0.1:8080";
  std::optional<std::filesystem::path> ready_file;
  std::vector<std::string> allowed_origins;
  std::vector<std::string> allowed_hosts;
  std::optional<bool> allow_edits;
  host::StreamLimits limits;
  int threads = 1;
  std::string log_level = "info";
};

/// Returns after SIGINT or SIGTERM. Throws std::invalid_argument for bad input.
void serve(const ServeOptions& options);

}  // namespace everroad::cli
