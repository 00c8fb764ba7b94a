#pragma once

// Values from a command line, read alike by the server and its clients. Each function throws
// std::invalid_argument with the option's name, what was given and what is allowed.

#include <charconv>
#include <cstdint>
#include <limits>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>

namespace everroad::codec {

/// CLI11's own conversion would wrap -1 round, and read 010 as 8.
template <typename Number>
Number parse_number(std::string_view name, std::string_view text,
                    Number min = std::numeric_limits<Number>::lowest(),
                    Number max = std::numeric_limits<Number>::max()) {
  Number number{};
  const char* end = std::to_address(text.end());
  const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, number);
  if (error == std::errc{} && stop == end && number >= min && number <= max) return number;
  const std::string allowed =
      std::is_integral_v<Number>
          ? "a whole number from " + std::to_string(min) + " to " + std::to_string(max)
          : "a finite number";
  throw std::invalid_argument(std::string(name) + " " + std::string(text) + ": must be " + allowed);
}

struct Address {
  std::string host;  ///< Without the brackets of an IPv6 address.
  std::uint16_t port;
};

inline Address parse_address(const std::string& name, const std::string& text) {
  const std::size_t colon = text.rfind(':');
  std::string host = colon == std::string::npos ? "" : text.substr(0, colon);
  const bool bracketed = host.starts_with('[') && host.ends_with(']');
  if (bracketed) host = host.substr(1, host.size() - 2);
  if (host.empty() || (!bracketed && host.find(':') != std::string::npos)) {
    throw std::invalid_argument(name + " " + text +
                                ": must be HOST:PORT, such as 127.0.0.1:50051 or [::1]:50051");
  }
  return {host, parse_number<std::uint16_t>(name + " port", text.substr(colon + 1))};
}

}  // namespace everroad::codec
