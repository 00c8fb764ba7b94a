#include "proto/codec/scenario_keys.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "proto/codec/scenario_wording.hpp"

namespace everroad::codec {
namespace {

using google::protobuf::Descriptor;

constexpr std::size_t kMaxComparedSize = 64;

// So that tickRateHz and tick-rate-hz are as near as can be to tick_rate_hz.
std::string letters_of(std::string_view key) {
  std::string letters;
  for (const unsigned char c : key.substr(0, kMaxComparedSize)) {
    if (std::isalnum(c) != 0) letters += static_cast<char>(std::tolower(c));
  }
  return letters;
}

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char c : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (c == to[i - 1] ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

// A key is near if few letters differ, or if it is a part of the other, as `density` is.
std::optional<std::string> nearest_key(std::string_view key, const Descriptor& table) {
  const std::string given = letters_of(key);
  std::optional<std::string> nearest;
  std::size_t least = std::string::npos;
  for (int i = 0; i < table.field_count(); ++i) {
    const std::string known = letters_of(table.field(i)->name());
    const std::size_t distance = edit_distance(given, known);
    const bool is_part = given.size() >= 3 && known.find(given) != std::string::npos;
    if ((is_part || distance <= (given.size() + 2) / 3) && distance < least) {
      least = distance;
      nearest = table.field(i)->name();
    }
  }
  return nearest;
}

void find_homes(const std::string& key, const Descriptor& table, const std::string& path,
                std::vector<std::string>& homes) {
  if (table.FindFieldByName(key) != nullptr) {
    homes.push_back(path.empty() ? "at the top, outside any table" : "in " + path);
  }
  for (int i = 0; i < table.field_count(); ++i) {
    if (const Descriptor* inner = table.field(i)->message_type()) {
      find_homes(key, *inner, key_path(path, table.field(i)->name()), homes);
    }
  }
}

}  // namespace

std::string explain_unknown_key(std::string_view key, const Descriptor& table,
                                const Descriptor& top) {
  std::string text = "unknown key.";
  if (const auto nearest = nearest_key(key, table)) {
    text += fmt::format(" Did you mean {}?", *nearest);
  }
  std::vector<std::string> homes;
  find_homes(std::string(key), top, "", homes);
  if (!homes.empty()) text += fmt::format(" It belongs {}.", fmt::join(homes, " or "));
  return fmt::format("{} Allowed here: {}", text, field_names(table));
}

}  // namespace everroad::codec
