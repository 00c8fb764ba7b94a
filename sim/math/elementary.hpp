#pragma once

// The platform's trig and logarithm differ in their last bits from one libm to the next. These use
// only + - * / and so give the same bits everywhere. They are good to about 1e-15.

#include <numbers>

namespace everroad::math {

inline constexpr double kPi = std::numbers::pi;

constexpr double radians(double degrees) {
  return degrees * (kPi / 180);
}

/// For angles of up to a few thousand radians.
double sin(double angle);
double cos(double angle);
double tan(double angle);
/// From -pi to pi. 0 if both are 0.
double atan2(double y, double x);
/// For positive, normal numbers.
double log(double x);

/// Eases from 0 to 1 as `t` does, level at both ends.
template <typename T>
constexpr T smoothstep(T t) {
  return t * t * (3 - 2 * t);
}

template <typename T>
constexpr T square(T x) {
  return x * x;
}

}  // namespace everroad::math
