#include "sim/math/elementary.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

namespace everroad::math {
namespace {

template <std::size_t N>
double polynomial(const std::array<double, N>& coefficients, double x) {
  double sum = 0;
  for (std::size_t i = N; i-- > 0;) sum = sum * x + coefficients[i];
  return sum;
}

/// 1/first!, 1/(first + 2)!, and so on.
constexpr auto inverse_factorials(int first) {
  std::array<double, 9> terms{1};
  for (std::size_t i = 1; i < terms.size(); ++i) {
    const double n = first + 2.0 * static_cast<double>(i);
    terms[i] = terms[i - 1] / (n * (n - 1));
  }
  return terms;
}

/// 1, 1/3, 1/5, and so on: the series of atan and of atanh.
constexpr auto kInverseOdds = [] {
  std::array<double, 13> terms{};
  for (std::size_t i = 0; i < terms.size(); ++i) terms[i] = 1 / (2.0 * static_cast<double>(i) + 1);
  return terms;
}();

/// sin(angle + quarters * pi/2).
double shifted_sin(double angle, std::int64_t quarters) {
  // Pi/2 in two parts, the first short enough for its multiples to be exact.
  constexpr double kHalfPiHigh = 0x1.921fb544p0;
  constexpr double kHalfPiLow = 0x1.0b4611a626331p-34;
  constexpr auto kSin = inverse_factorials(1);
  constexpr auto kCos = inverse_factorials(0);

  const double nearest = std::floor(angle * (2 / kPi) + 0.5);
  const double rest = (angle - nearest * kHalfPiHigh) - nearest * kHalfPiLow;
  const std::int64_t quadrant = static_cast<std::int64_t>(nearest) + quarters;
  const double value =
      (quadrant & 1) == 0 ? rest * polynomial(kSin, -rest * rest) : polynomial(kCos, -rest * rest);
  return (quadrant & 2) == 0 ? value : -value;
}

/// For x from 0 to 1.
double atan_of_fraction(double x) {
  constexpr double kTan15 = 2 - std::numbers::sqrt3;
  if (x <= kTan15) return x * polynomial(kInverseOdds, -x * x);
  const double less_30 = (x * std::numbers::sqrt3 - 1) / (x + std::numbers::sqrt3);
  return kPi / 6 + less_30 * polynomial(kInverseOdds, -less_30 * less_30);
}

}  // namespace

double sin(double angle) {
  return shifted_sin(angle, 0);
}

double cos(double angle) {
  return shifted_sin(angle, 1);
}

double tan(double angle) {
  return sin(angle) / cos(angle);
}

double atan2(double y, double x) {
  if (y == 0) return x < 0 ? kPi : 0;
  const double across = std::abs(y);
  const double along = std::abs(x);
  double angle = across <= along ? atan_of_fraction(across / along)
                                 : kPi / 2 - atan_of_fraction(along / across);
  if (x < 0) angle = kPi - angle;
  return y < 0 ? -angle : angle;
}

double log(double x) {
  // x = mantissa * 2^exponent, with the mantissa between sqrt(1/2) and sqrt(2).
  const auto bits = std::bit_cast<std::int64_t>(x);
  const std::int64_t exponent = (bits - std::bit_cast<std::int64_t>(std::numbers::sqrt2 / 2)) >> 52;
  const auto mantissa = std::bit_cast<double>(bits - (exponent << 52));
  const double ratio = (mantissa - 1) / (mantissa + 1);
  return static_cast<double>(exponent) * std::numbers::ln2 +
         2 * ratio * polynomial(kInverseOdds, ratio * ratio);
}

}  // namespace everroad::math
