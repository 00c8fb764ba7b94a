#include "proto/codec/scenario_limits.hpp"

#include <algorithm>
#include <stdexcept>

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

void check_structure(std::string_view text) {
  constexpr std::string_view kMarks = "[{=,.";
  int marks = 0;
  int brackets = 0;
  int key_parts = 1;
  for (std::size_t at = 0; at < text.size();) {
    std::size_t next = at + 1;
    switch (text[at]) {
      case '"':
      case '\'': next = end_of_string(text, at); break;
      case '#': next = text.find('\n', at); break;
      case '[':
      case '{': ++brackets; break;
      case ']':
      case '}': --brackets; break;
      case '.': ++key_parts; break;
      case '=':
      case ',':
      case '\n': key_parts = 1; break;
      default: break;
    }
    if (std::max(brackets, key_parts) > kMaxScenarioNesting) {
      throw std::invalid_argument(
          fmt::format("line {}: brackets or dotted keys may be nested at most {} deep",
                      1 + std::ranges::count(text.substr(0, at), '\n'), kMaxScenarioNesting));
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
