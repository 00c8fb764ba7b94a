#pragma once

#include <filesystem>
#include <stdexcept>
#include <string_view>
#include <system_error>

#include <fmt/core.h>

namespace everroad::cli {

/// Throws std::invalid_argument if writing `output` would destroy `other`, which `role` names.
/// Pipes and devices may be shared: nothing in them is overwritten.
inline void refuse_same_file(const std::filesystem::path& output,
                             const std::filesystem::path& other, std::string_view role) {
  std::error_code no_such_file;
  if (is_regular_file(output, no_such_file) && equivalent(output, other, no_such_file)) {
    throw std::invalid_argument(
        fmt::format("cannot write to \"{}\": it is also {}", output.string(), role));
  }
}

}  // namespace everroad::cli
