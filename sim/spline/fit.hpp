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

/// Into how many parts a stride must be cut to keep close to a true point, which lies so far along
/// it. 1 or less if it does so whole.
double parts_needed(const Stride& from, const Stride& to, const glm::dvec3& position,
                    const glm::dvec3& tangent, double along_m);

struct FittedSpan {
  std::vector<Stride> strides;  ///< The first is the start, and has no length.
  double length_m = 0;
  double tightest_m = 0;  ///< No radius along it is less.
};

/// Turns a span's line into knots by arc length, which keep within a millimetre of it. Throws
/// InvalidInput if it is too steep, or bends so tightly that its inner edge would run backward.
FittedSpan fit_span(const SpanLine& line);

}  // namespace everroad
