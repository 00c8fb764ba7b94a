#include "proto/codec/scenario_wording.hpp"

#include <fmt/core.h>

namespace everroad::codec {

std::string printable(std::string_view text, std::size_t max_size) {
  std::string out;
  for (const char c : text.substr(0, max_size)) {
    if (c >= ' ' && c <= '~') {
      out += c;
    } else {
      out += c == '\t' ? " " : fmt::format("\\x{:02x}", static_cast<unsigned char>(c));
    }
  }
  return text.size() > max_size ? out + "..." : out;
}

std::string key_path(std::string_view table, std::string_view key) {
  return fmt::format("{}{}{}", table, table.empty() ? "" : ".", key);
}

std::string item_path(std::string_view list, std::size_t index) {
  return fmt::format("{}[{}]", list, index);
}

}  // namespace everroad::codec
