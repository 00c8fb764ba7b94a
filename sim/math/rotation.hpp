#pragma once

#include <glm/vec3.hpp>

#include "sim/math/elementary.hpp"

namespace everroad {

/// About +Y, the way that headings grow.
struct Rotation {
  double sine = 0;
  double cosine = 1;

  static Rotation by(double angle) { return {math::sin(angle), math::cos(angle)}; }
  [[nodiscard]] Rotation inverse() const { return {-sine, cosine}; }
  [[nodiscard]] glm::dvec3 apply(const glm::dvec3& vector) const {
    return {vector.x * cosine + vector.z * sine, vector.y, vector.z * cosine - vector.x * sine};
  }
};

}  // namespace everroad
