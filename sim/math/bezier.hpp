#pragma once

#include <array>

#include <glm/vec3.hpp>

namespace everroad {

/// A cubic, for t from 0 to 1. Any of its control points may coincide.
struct Bezier {
  std::array<glm::dvec3, 4> controls{};

  /// Even steps of t are even steps along it.
  static Bezier line(const glm::dvec3& from, const glm::dvec3& to);

  [[nodiscard]] glm::dvec3 at(double t) const;
  /// The derivative by t.
  [[nodiscard]] glm::dvec3 velocity(double t) const;
  /// Unit length. Where the velocity is zero, the way that it is about to go, or has just gone.
  [[nodiscard]] glm::dvec3 direction(double t) const;
  [[nodiscard]] double length_m(double from_t = 0, double to_t = 1) const;
  /// The t that lies that far along it.
  [[nodiscard]] double t_at(double along_m) const;
  [[nodiscard]] Bezier part(double from_t, double to_t) const;
  [[nodiscard]] Bezier reversed() const {
    return {{controls[3], controls[2], controls[1], controls[0]}};
  }
};

}  // namespace everroad
