#include "proto/codec/scenario_limits.hpp"

#include <algorithm>
#include <cstdint>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include "proto/codec/scenario_file.hpp"

namespace everroad::codec {
namespace {

// The position just past the string that opens at `start`, in any of TOML's four kinds of quotes.
std::size_t end_of_string(std::string_view text, std::size_t start) {
  const char quote = text[start];
  const std::string triple(3, quote);
  const bool multi_line = text.substr(start).starts_with(triple);
  const std::string_view delimiter = text.substr(start, multi_line ? 3 : 1);
  std::size_t at = start + delimiter.size();
  while (at < text.size() && !text.substr(at).starts_with(delimiter)) {
    at += quote == '"' && text[at] == '\\' ? 2 : 1;
  }
  // Quotes of a multi-line string's own may run into those that close it.
  return multi_line ? text.find_first_not_of(quote, at) : at + 1;
}

// toml++ lists the tables that dotted keys and headers make, and may search those lists from end to
// end for each part of a later one. This bounds the steps that it takes.
class TableSearches {
 public:
  void add_key(int parts) { add(parts - 1, parts - 1); }

  // `header` has its brackets.
  void add_header(std::string_view header, int parts) {
    const bool is_list = header.starts_with("[[");
    const std::size_t brackets = is_list ? 2 : 1;
    const std::string_view name = header.substr(brackets, header.size() - 2 * brackets);
    // Another entry of the latest list makes no such table, and nor does a table in that entry.
    const bool in_list = is_list ? name == list_
                                 : parts == list_parts_ + 1 && name.starts_with(list_) &&
                                       name.substr(list_.size()).starts_with('.');
    add(parts, in_list ? 0 : parts);
    if (is_list) {
      list_ = name;
      list_parts_ = parts;
    }
  }

  [[nodiscard]] bool too_many() const {
    return steps_ > std::int64_t{kMaxScenarioKeyDots} * kMaxScenarioKeyDots / 2;
  }

 private:
  void add(int searches, int new_tables) {
    steps_ += searches * tables_;
    tables_ += new_tables;
  }

  std::int64_t tables_ = 0;
  std::int64_t steps_ = 0;
  std::string_view list_;
  int list_parts_ = 0;
};

[[noreturn]] void refuse_line(std::string_view text, std::size_t at, std::string_view why) {
  throw std::invalid_argument(
      fmt::format("line {}: {}", 1 + std::ranges::count(text.substr(0, at), '\n'), why));
}

void check_structure(std::string_view text) {
  constexpr std::string_view kMarks = "[{=,.";
  int marks = 0;
  int brackets = 0;
  int key_parts = 1;
  std::size_t opened_at = 0;  // Of the outermost bracket.
  bool in_value = false;
  TableSearches searches;
  for (std::size_t at = 0; at < text.size();) {
    std::size_t next = at + 1;
    switch (text[at]) {
      case '"':
      case '\'': next = end_of_string(text, at); break;
      case '#': next = text.find('\n', at); break;
      case '[':
      case '{':
        if (brackets++ == 0) opened_at = at;
        break;
      case ']':
        if (--brackets == 0 && !in_value) {
          searches.add_header(text.substr(opened_at, next - opened_at), key_parts);
        }
        break;
      case '}': --brackets; break;
      case '.': ++key_parts; break;
      case '=':
        searches.add_key(std::exchange(key_parts, 1));
        in_value = true;
        break;
      case '\n': in_value = in_value && brackets > 0; [[fallthrough]];
      case ',': key_parts = 1; break;
      default: break;
    }
    if (std::max(brackets, key_parts) > kMaxScenarioNesting) {
      refuse_line(text, at,
                  fmt::format("brackets or dotted keys may be nested at most {} deep",
                              kMaxScenarioNesting));
    }
    if (searches.too_many()) {
      refuse_line(text, at,
                  fmt::format("too many dotted keys and headers: they may have about {} dots in "
                              "all. Write a = {{ b = 1 }} in place of a.b = 1",
                              kMaxScenarioKeyDots));
    }
    if (std::ranges::count(kMarks, text[at]) > 0 && ++marks > kMaxScenarioMarks) {
      throw std::invalid_argument(
          fmt::format("too many keys and values: at most {} of the marks {} are allowed",
                      kMaxScenarioMarks, kMarks));
    }
    at = next;
  }
}

}  // namespace

void check_limits(std::string_view text) {
  if (text.size() > kMaxScenarioBytes) {
    throw std::invalid_argument(
        fmt::format("too long: at most {} MiB is allowed", kMaxScenarioBytes >> 20));
  }
  if (text.find('\0') != std::string_view::npos) {
    throw std::invalid_argument(
        "holds zero bytes, as UTF-16 and binary files do: save it as UTF-8");
  }
  check_structure(text);
}

}  // namespace everroad::codec
