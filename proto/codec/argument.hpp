#pragma once

// Values from a command line, read alike by the server and its clients. Each function throws
// std::invalid_argument with the option's name, what was given and what is allowed.

#include <charconv>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>

namespace everroad::codec {

/// Reads all of `text`. CLI11's own conversion would wrap -1 round, and read 010 as 8.
std::errc read_number(std::string_view text, auto& number) {
  const char* end = std::to_address(text.end());
  const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, number);
  return stop == end ? error : std::errc::invalid_argument;
}

[[noreturn]] inline void refuse_argument(std::string_view name, std::string_view text,
                                         const std::string& why) {
  throw std::invalid_argument(std::string(name) + " " + std::string(text) + ": " + why);
}

/// For a whole number of which every value from `min` to `max` is allowed.
template <std::integral Number>
Number parse_number(std::string_view name, std::string_view text,
                    Number min = std::numeric_limits<Number>::lowest(),
                    Number max = std::numeric_limits<Number>::max()) {
  Number number{};
  if (read_number(text, number) == std::errc{} && number >= min && number <= max) return number;
  refuse_argument(
      name, text,
      "must be a whole number from " + std::to_string(min) + " to " + std::to_string(max));
}

/// For a number whose range only the server knows.
template <typename Number>
Number parse_field(std::string_view name, std::string_view text) {
  Number number{};
  const std::errc error = read_number(text, number);
  if (error == std::errc{} && std::isfinite(number)) return number;
  if (error == std::errc::result_out_of_range) refuse_argument(name, text, "is far out of range");
  if (std::floating_point<Number>) refuse_argument(name, text, "must be a finite number");
  refuse_argument(name, text,
                  std::unsigned_integral<Number> ? "must be a whole number, and not negative"
                                                 : "must be a whole number");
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
    refuse_argument(name, text, "must be HOST:PORT, such as 127.0.0.1:50051 or [::1]:50051");
  }
  return {host, parse_number<std::uint16_t>(name + " port", text.substr(colon + 1))};
}

}  // namespace everroad::codec
