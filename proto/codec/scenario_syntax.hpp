#pragma once

#include <cstdint>
#include <string_view>

#include <nlohmann/json.hpp>

namespace everroad::codec {

enum class Syntax : std::uint8_t { kToml, kJson };

/// Tables, lists and values, whichever syntax they came in. TOML's dates and times, which no key
/// takes, are held as `discarded`.
using Tree = nlohmann::json;

Syntax syntax_of(std::string_view text);

/// Always a table. Throws std::invalid_argument for a syntax error or a duplicate key.
Tree parse_tree(std::string_view text);

}  // namespace everroad::codec
