#pragma once

// Where two spans meet in a corner, the mesh is mitred and the lanes take an arc inside the mitre.
// The arc is as wide as keeps a car in the inner lane on the surface. A handle of no length, or
// next to none, bends its span without bound at the very end, and is rounded in the same way.
//
// An arc stays within its two spans, so that every edit is local. It takes more than half of one
// only if it must, and the far end of that needs none.

#include <array>
#include <functional>
#include <optional>

#include "sim/math/bezier.hpp"

namespace everroad {

struct Joint {
  /// The lanes leave the span before at this t, and meet the span after at that one.
  double leave_t = 1;
  double meet_t = 0;
  std::optional<std::array<Bezier, 2>> arc;  ///< In two halves.
  glm::dvec3 direction{};                    ///< These two are those of the mesh's sample there.
  glm::dvec3 left{};
  double radius_m = 0;  ///< The lesser of those with which the two spans end there.
  double reach_m = 0;   ///< Of the arc, along either span.
};

/// One of the two is null at an end of the road. Throws InvalidInput, naming `point`.
/// `most_reach_m` is asked only if half of each span will not do.
Joint join_spans(const Bezier* before, const Bezier* after, double half_width_m, std::size_t point,
                 const std::function<double()>& most_reach_m);
bool needs_arc(const Bezier* before, const Bezier* after, double half_width_m);

/// Seen from above: by how much the second direction lies to the left of the first.
double turn_between(const glm::dvec3& from, const glm::dvec3& to);

}  // namespace everroad
