#pragma once

#include <cstdint>
#include <vector>

#include "sim/road/mesh.hpp"
#include "sim/spline/joint.hpp"
#include "sim/spline/spans.hpp"

namespace everroad {

/// One span that is not void, with its two joints: all that its lanes and its mesh follow from.
struct SpanLine {
  /// Throws InvalidInput if a joint cannot be rounded.
  SpanLine(const Spans& spans, std::size_t span, double half_width);

  /// The line that lanes keep to: the curve itself, and at a corner the nearer half of the arc.
  [[nodiscard]] std::vector<Bezier> cubics() const;
  /// At even steps of t, with both ends. Their V is the distance along the curve.
  [[nodiscard]] std::vector<MeshSample> samples(int steps) const;
  /// Never zero. It changes if anything here does.
  [[nodiscard]] std::uint64_t fingerprint() const;

  std::size_t from_point;
  std::size_t to_point;
  double half_width_m;
  Bezier curve;
  Joint start;
  Joint end;
};

}  // namespace everroad
