#include "proto/codec/scenario_syntax.hpp"

#include <algorithm>
#include <set>
#include <stdexcept>
#include <string>
#include <tuple>
#include <vector>

#include <fmt/core.h>
#include <toml++/toml.h>

#include "proto/codec/scenario_limits.hpp"
#include "proto/codec/scenario_wording.hpp"

namespace everroad::codec {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr std::size_t kMaxParserMessage = 240;

// What follows the first `mark`, such as a parser's message after its preamble.
std::string_view after(std::string_view mark, std::string_view text) {
  const std::size_t at = text.find(mark);
  return at == std::string_view::npos ? text : text.substr(at + mark.size());
}

std::string_view line_of(std::string_view text, std::size_t number) {
  for (std::size_t i = 1; i < number; ++i) text = after("\n", text);
  return text.substr(0, text.find_first_of("\r\n"));
}

Tree from_toml(const toml::node& node) {
  if (const auto* table = node.as_table()) {
    Tree tree = Tree::object();
    for (const auto& [key, value] : *table) tree[std::string(key.str())] = from_toml(value);
    return tree;
  }
  if (const auto* list = node.as_array()) {
    Tree tree = Tree::array();
    for (const toml::node& item : *list) tree.push_back(from_toml(item));
    return tree;
  }
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* integer = node.as_integer()) return integer->get();
  if (const auto* decimal = node.as_floating_point()) return decimal->get();
  if (const auto* flag = node.as_boolean()) return flag->get();
  return Tree::value_t::discarded;
}

Tree parse_toml(std::string_view text) {
  try {
    return from_toml(toml::parse(text));
  } catch (const toml::parse_error& error) {
    const toml::source_position at = error.source().begin;
    std::string why =
        printable(after("Error while parsing ", error.description()), kMaxParserMessage);
    if (why.ends_with("not representable in 64 bits")) why += "; from 2^63 up, put it in quotes";
    throw std::invalid_argument(fmt::format("bad TOML at line {}, column {}: {}\n    {}", at.line,
                                            at.column, why, printable(line_of(text, at.line))));
  }
}

// Follows the JSON parser, to refuse duplicate keys, of which it would keep the last, and to know
// at which key a syntax error lies.
class JsonFollower {
 public:
  // Returns whether the parser should hold on to what it has just read. It keeps no values, which
  // would cost it quadratic time in a list.
  bool follow(Tree::parse_event_t event, const Tree& parsed) {
    using Event = Tree::parse_event_t;
    switch (event) {
      case Event::object_start:
      case Event::array_start:
        levels_.push_back({.is_list = event == Event::array_start});
        return true;
      case Event::key: enter_key(parsed.get<std::string>()); return true;
      case Event::object_end:
      case Event::array_end: levels_.pop_back(); break;
      case Event::value: break;
    }
    if (!levels_.empty()) {
      levels_.back().key.clear();
      ++levels_.back().index;
    }
    return false;
  }

  [[nodiscard]] std::string path() const {
    std::string path;
    for (const Level& level : levels_) {
      if (level.is_list) {
        path = item_path(path, level.index);
      } else if (!level.key.empty()) {
        path = key_path(path, printable(level.key));
      }
    }
    return path;
  }

 private:
  struct Level {
    bool is_list = false;
    std::size_t index = 0;
    std::string key;
    std::set<std::string> keys;
  };

  void enter_key(const std::string& key) {
    levels_.back().key = key;
    if (!levels_.back().keys.insert(key).second) {
      throw std::invalid_argument(path() + ": duplicate key; give each key once");
    }
  }

  std::vector<Level> levels_;
};

Tree parse_json(std::string_view text) {
  JsonFollower follower;
  try {
    std::ignore = Tree::parse(text, [&](int /*depth*/, Tree::parse_event_t event, Tree& parsed) {
      return follower.follow(event, parsed);
    });
  } catch (const Tree::exception& error) {
    const std::string path = follower.path();
    throw std::invalid_argument(
        fmt::format("bad JSON{}: {}", path.empty() ? "" : " in " + path,
                    printable(after("] ", error.what()), kMaxParserMessage)));
  }
  return Tree::parse(text);
}

}  // namespace

Syntax syntax_of(std::string_view text) {
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
  // Neither syntax allows a // comment, but whoever wrote one meant JSON.
  return text.starts_with('{') || text.starts_with('/') ? Syntax::kJson : Syntax::kToml;
}

Tree parse_tree(std::string_view text) {
  check_limits(text);
  return syntax_of(text) == Syntax::kJson ? parse_json(text) : parse_toml(text);
}

}  // namespace everroad::codec
