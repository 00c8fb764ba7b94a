#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "sim/spline/packer.hpp"

namespace everroad {

/// One road passes over another if it is this much higher.
inline constexpr double kHeadroomM = 3;

inline bool share_a_level(Range heights_m, Range others_m) {
  return heights_m.min - others_m.max < kHeadroomM && others_m.min - heights_m.max < kHeadroomM;
}

/// Two places, in local space, at which a road runs back along itself.
struct DoublingBack {
  glm::dvec3 here;
  glm::dvec3 there;
};

/// The search goes in steps, and so judges a near thing by where the seams fall. An edit is held to
/// a little more than a whole road is, so that whatever edits have made can be loaded again.
enum class Rigour : std::uint8_t { kWholeRoad, kEdit };

/// Looks for a part of the first `fresh` pieces that is within the road's width of any piece, on
/// the same level, and heads the opposite way. A road may cross itself, or pass over itself. Throws
/// InvalidInput if it does that so often that the search would take long.
std::optional<DoublingBack> find_doubling_back(std::span<const Piece* const> pieces,
                                               std::size_t fresh, double width_m, Rigour rigour);

}  // namespace everroad
