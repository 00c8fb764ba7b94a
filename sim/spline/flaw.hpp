#pragma once

#include <cmath>
#include <cstddef>
#include <string>

#include <glm/vec3.hpp>

#include "sim/math/invalid_input.hpp"

namespace everroad {

/// Two parts of a road double back if their headings differ by more than this: 160 degrees.
inline constexpr double kDoublingBackCosine = -0.9397;

inline std::string point_key(std::size_t point) {
  return element_key("spline.points", point);
}

/// Refuses a road for its shape at, or just after, a point.
[[noreturn]] inline void refuse_shape(std::size_t point, const std::string& flaw) {
  throw InvalidInput(point_key(point) + ": " + flaw);
}

/// `direction` is of unit length.
inline void check_grade(const glm::dvec3& direction, std::size_t point) {
  constexpr double kSteepestSine = 0.9397;
  if (std::abs(direction.y) <= kSteepestSine) return;
  refuse_shape(point, "the road here is steeper than 70 degrees");
}

inline std::string to_centimetres(double length_m) {
  return to_text(std::floor(length_m * 100 + 0.5) / 100);
}

inline std::string doubles_back(double half_width_m) {
  return "the road doubles back within its own width (" + to_centimetres(2 * half_width_m) +
         " m, with all its lanes and shoulders)";
}

}  // namespace everroad
