#pragma once

// A centre line is a chain of cubic Hermite spans between knots, by arc length. Any road, whether
// a polynomial, an arc or a clothoid, fits this one form.
//
// A line at a fixed offset needs no table of its own: its length up to any place is the centre
// line's length less the offset times the angle turned so far.

#include <algorithm>
#include <array>
#include <limits>
#include <span>

#include <glm/vec3.hpp>

#include "sim/math/bezier.hpp"
#include "sim/math/rotation.hpp"

namespace everroad {

struct Knot {
  glm::vec3 position;
  glm::vec3 tangent;  ///< Unit length.
  float along_m;      ///< Arc length from the first knot.
  float turn;         ///< Change of heading since the first knot.
};

/// A place on a curve: `fraction` of the way from knot `span` to the next.
struct CurveSpot {
  int span;
  float fraction;
};

struct CurvePoint {
  glm::vec3 position;
  glm::vec3 direction;  ///< Unit length.
};

/// A curve's tightest radius in bends to either side. Infinite where it has none.
struct Tightest {
  float left_m = std::numeric_limits<float>::infinity();
  float right_m = std::numeric_limits<float>::infinity();

  /// Of the line at that offset.
  [[nodiscard]] float at(float offset_m) const {
    return std::min(left_m - offset_m, right_m + offset_m);
  }
};

/// Things that go along a curve, as columns, so that their poses can be worked out all at once.
struct Riders {
  static constexpr int kMost = 32;
  template <typename T>
  using Column = std::array<T, kMost>;

  int count = 0;
  Column<float> along_m{};  ///< Along the line at `line_m`.
  Column<float> line_m{};
  Column<float> offset_m{};  ///< Where it is, which may be beside that line.
  Column<float> way{};       ///< +1 if it faces along the curve, else -1.
  Column<float> yaw_sine{};  ///< Toward the curve's left.
  // These are worked out.
  Column<float> x{};
  Column<float> y{};
  Column<float> z{};
  Column<float> heading{};
  Column<float> pitch{};
};

/// Offsets are horizontal and positive to the left.
class Curve {
 public:
  static constexpr int kMaxSpans = 16;

  void add(const Knot& knot);
  /// From its end to its start, relative to the same anchor.
  [[nodiscard]] Curve reversed() const;
  /// About its anchor. Every length along it stays exactly as it is.
  void turn(const Rotation& rotation);
  [[nodiscard]] std::span<const Knot> knots() const { return {knots_.data(), count_}; }
  [[nodiscard]] int spans() const { return static_cast<int>(count_) - 1; }

  [[nodiscard]] float length_m(float offset_m = 0) const { return knot_along(spans(), offset_m); }
  [[nodiscard]] float along_m(CurveSpot spot, float offset_m = 0) const;
  /// The place that lies `along_m` along the line at `offset_m`, or the nearer end.
  [[nodiscard]] CurveSpot locate(float along_m, float offset_m = 0) const;
  [[nodiscard]] CurvePoint point(CurveSpot spot, float offset_m = 0) const;
  /// Of the line at `offset_m`. Positive in a bend to the left.
  [[nodiscard]] float curvature(CurveSpot spot, float offset_m = 0) const;
  [[nodiscard]] Tightest tightest() const;
  void pose(Riders& riders) const;
  /// Relative to the same anchor.
  [[nodiscard]] Bezier span_as_bezier(int span) const;
  /// The place where the line at `offset_m` comes closest to `target`.
  [[nodiscard]] CurveSpot closest(const glm::dvec3& target, float offset_m = 0) const;

 private:
  [[nodiscard]] float knot_along(int knot, float offset_m) const {
    return knots_[knot].along_m - offset_m * knots_[knot].turn;
  }

  std::size_t count_ = 0;
  std::array<Knot, kMaxSpans + 1> knots_{};
  /// Within a span, the angle turned is linear in the fraction t, plus this times t (1 - t).
  std::array<float, kMaxSpans> bulges_{};
};

/// The horizontal unit vector to the left of `direction`.
glm::vec3 left_of(const glm::vec3& direction);
/// Unlike negation, this gives no negative zeros.
inline glm::vec3 turned_round(const glm::vec3& direction) {
  return glm::vec3(0) - direction;
}
/// 0 along +Z, growing toward +X.
float heading_of(const glm::vec3& direction);
/// Positive uphill.
float pitch_of(const glm::vec3& direction);
/// Where something points that goes that way along a curve, +1 or -1, and is yawed to its left.
glm::vec3 facing_on(const CurvePoint& at, float way, float yaw_sine);

}  // namespace everroad
