#include <cerrno>
#include <fstream>
#include <memory>
#include <stdexcept>
#include <string_view>
#include <system_error>

#include <fmt/core.h>
#include <stb/stb_image.h>

#include "server/export/road/texture.hpp"

namespace everroad::output {
namespace {

constexpr std::string_view kPngStart = "\x89PNG\r\n\x1a\n";
constexpr std::string_view kJpegStart = "\xff\xd8\xff";

[[noreturn]] void refuse_texture(const std::filesystem::path& path, std::string_view why) {
  throw std::invalid_argument(
      fmt::format("cannot use \"{}\" as a texture: {}", path.string(), why));
}

std::string bytes_of(const std::filesystem::path& path) {
  std::error_code error;
  const std::uintmax_t size = file_size(path, error);
  if (error) refuse_texture(path, error.message());
  if (size > kMaxTextureBytes) {
    refuse_texture(path, fmt::format("it is larger than {} MiB", kMaxTextureBytes >> 20));
  }
  std::string bytes(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    refuse_texture(path, std::generic_category().message(errno));
  }
  return bytes;
}

}  // namespace

Texture read_texture(const std::filesystem::path& path) {
  Texture texture{bytes_of(path)};
  texture.jpeg = texture.bytes.starts_with(kJpegStart);
  if (!texture.jpeg && !texture.bytes.starts_with(kPngStart)) {
    refuse_texture(path, "it is neither PNG nor JPEG");
  }
  const auto* data = reinterpret_cast<const stbi_uc*>(texture.bytes.data());
  const auto size = static_cast<int>(texture.bytes.size());
  int width = 0;
  int height = 0;
  int channels = 0;
  stbi_info_from_memory(data, size, &width, &height, &channels);
  if (width > kMaxTextureSide || height > kMaxTextureSide) {
    refuse_texture(path, fmt::format("it is {} by {} pixels, and the most is {} a side", width,
                                     height, kMaxTextureSide));
  }
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(data, size, &width, &height, &channels, 0), stbi_image_free);
  if (!pixels) refuse_texture(path, "the image is damaged or cut short");
  return texture;
}

}  // namespace everroad::output
