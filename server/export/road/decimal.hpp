#pragma once

#include <charconv>
#include <cmath>
#include <cstdint>

namespace everroad::output {

/// Room for any number that `write_decimal` takes.
inline constexpr int kMaxDecimalChars = 32;

/// Writes a value under 1e19 with no exponent and no trailing zeros, and returns the end. It goes
/// by way of integers, which print several times as fast as a rounded double.
template <int Decimals>
char* write_decimal(char* out, double value) {
  constexpr std::uint32_t kOne = [] {
    std::uint32_t power = 1;
    for (int digit = 0; digit < Decimals; ++digit) power *= 10;
    return power;
  }();
  const double size = std::abs(value) + 0.5 / kOne;
  const auto whole = static_cast<std::uint64_t>(size);
  const auto fraction = static_cast<std::uint32_t>((size - static_cast<double>(whole)) * kOne);
  if (value < 0 && (whole != 0 || fraction != 0)) *out++ = '-';
  out = std::to_chars(out, out + 20, whole).ptr;
  if (fraction == 0) return out;
  // The leading 1 keeps the zeros after it, and gives way to the point.
  char* end = std::to_chars(out, out + Decimals + 1, kOne + fraction).ptr;
  *out = '.';
  while (end[-1] == '0') --end;
  return end;
}

}  // namespace everroad::output
