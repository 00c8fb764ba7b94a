#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace everroad {

/// Input that is refused. The message names the key, what was given and what is allowed.
class InvalidInput : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

/// Input that names a vehicle, focus or segment that does not exist, or no longer does.
class NotFound : public InvalidInput {
 public:
  using InvalidInput::InvalidInput;
};

/// Input that was made for a state of the world that has since changed.
class Outdated : public InvalidInput {
 public:
  using InvalidInput::InvalidInput;
};

/// Throws InvalidInput("key = given: allowed").
[[noreturn]] void refuse(std::string_view key, double given, std::string_view allowed);

/// "list[index]".
std::string element_key(std::string_view list, std::size_t index);

/// For a message. Whatever is not plain ASCII is escaped, so that it does nothing in a terminal.
std::string in_quotes(std::string_view text);

/// The shortest text that reads back as `value`.
std::string to_text(double value);

}  // namespace everroad
