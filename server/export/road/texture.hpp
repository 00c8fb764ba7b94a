#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "sim/world/survey.hpp"

namespace everroad::output {

inline constexpr std::uintmax_t kMaxTextureBytes = std::uintmax_t{64} << 20;
inline constexpr int kMaxTextureSide = 8192;

/// One tile of the road as seen from above, facing along it: its top is further on.
struct Texture {
  std::string bytes;       ///< Of its file.
  bool jpeg = false;       ///< Else PNG.
  bool symmetric = false;  ///< It looks the same with its top and bottom swapped.
};

/// Asphalt, with the lines of that road's cross-section.
Texture paint_texture(const Survey& survey);

/// Throws std::invalid_argument unless the file is a whole PNG or JPEG image within the limits.
Texture read_texture(const std::filesystem::path& path);

}  // namespace everroad::output
