#pragma once

#include <optional>

#include "sim/math/bezier.hpp"
#include "sim/spline/spline_settings.hpp"

namespace everroad {

/// Reads a spline's points as curves, in local space. Span N runs from point N to the next.
class Spans {
 public:
  explicit Spans(const SplineSettings& settings)
      : points_(settings.points), loop_(settings.closed_loop) {}

  /// It is no road: a repeated point makes it, or it would close a road that is open.
  [[nodiscard]] bool is_void(std::size_t span) const;
  /// The nearest span that is not void, one way or the other. It may be the same one, round a loop.
  [[nodiscard]] std::optional<std::size_t> before(std::size_t span) const;
  [[nodiscard]] std::optional<std::size_t> after(std::size_t span) const;
  /// Of a span that is not void, with any handle that was left out chosen.
  [[nodiscard]] Bezier curve(std::size_t span) const;

  /// The nearer end of the span that passes closest to a place. This looks at every span.
  [[nodiscard]] std::size_t nearest_point(const glm::dvec3& place) const;

  [[nodiscard]] std::size_t next(std::size_t point) const {
    return point + 1 < points_.size() ? point + 1 : 0;
  }
  [[nodiscard]] std::size_t previous(std::size_t point) const {
    return (point == 0 ? points_.size() : point) - 1;
  }

 private:
  enum class End : std::uint8_t { kStart, kFinish };

  [[nodiscard]] bool repeats_a_point(std::size_t span) const;
  /// From that end of a span to its other.
  [[nodiscard]] glm::dvec3 chord(std::size_t span, End from) const;
  [[nodiscard]] const std::optional<Xyz>& given_handle(std::size_t span, End end) const;
  /// None at an end of the road that says nothing of its direction.
  [[nodiscard]] std::optional<glm::dvec3> handle(std::size_t span, End end) const;

  const std::vector<SplinePoint>& points_;
  bool loop_;
};

}  // namespace everroad
