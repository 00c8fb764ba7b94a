#pragma once

#include <string_view>

namespace everroad::codec {

/// Throws std::invalid_argument for TOML or JSON that is too long, too deeply nested, too slow to
/// read, or binary.
/// It runs before the parsers, since toml++ overflows the stack on a long enough dotted key.
void check_limits(std::string_view text);

}  // namespace everroad::codec
