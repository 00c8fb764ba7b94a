#pragma once

#include <vector>

#include "sim/spline/span_line.hpp"

namespace everroad {

/// A knot of the lane graph's curves, before it is in a segment, with the way to it from the last.
struct Stride {
  glm::dvec3 position{};
  glm::dvec3 tangent{};
  double length_m = 0;
  double turn = 0;
};

struct FittedSpan {
  std::vector<Stride> strides;  ///< The first is the start, and has no length.
  double length_m = 0;
  double tightest_m = 0;  ///< No radius along it is less.
};

/// Turns a span's line into knots by arc length, which keep within a millimetre of it. Throws
/// InvalidInput if it is too steep, or bends so tightly that its inner edge would run backward.
FittedSpan fit_span(const SpanLine& line);

}  // namespace everroad
