#pragma once

#include <optional>
#include <span>

#include "sim/spline/packer.hpp"

namespace everroad {

/// Two places, in local space, at which a road runs back along itself.
struct DoublingBack {
  glm::dvec3 here;
  glm::dvec3 there;
};

/// Looks for a part of the first `fresh` pieces that is within the road's width of any piece, on
/// the same level, and heads the opposite way. A road may cross itself, or pass over itself. Throws
/// InvalidInput if it does that so often that the search would take long.
std::optional<DoublingBack> find_doubling_back(std::span<const Piece* const> pieces,
                                               std::size_t fresh, double width_m);

}  // namespace everroad
