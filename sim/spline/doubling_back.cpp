#include "sim/spline/doubling_back.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "sim/math/invalid_input.hpp"
#include "sim/spline/flaw.hpp"

namespace everroad {
namespace {

struct Opposition {
  double width_share;  ///< Under 1, since carriageways may be drawn to touch.
  double headroom_m;
  double cosine;
};
constexpr Opposition kOfAnEdit{0.99, kHeadroomM, kDoublingBackCosine};
constexpr Opposition kOfAWholeRoad{0.97, 2.9, -0.951};

/// Where some pieces are, and the ways that they head.
struct Region {
  Extent extent;
  Range heights_m{};
  Extent headings;  ///< Round their unit vectors.

  static Region of(const Piece& piece) {
    const SegmentShape& shape = *piece.shape;
    Region region;
    for (const Knot& knot : shape.centre.knots()) {
      const Planar heading = glm::normalize(planar(knot.tangent));
      const Region here{piece.extent, piece.heights_m, {heading, heading}};
      region = knot.along_m == 0 ? here : region.with(here);
    }
    return region;
  }

  [[nodiscard]] Region with(const Region& other) const {
    return {extent.with(other.extent),
            {std::min(heights_m.min, other.heights_m.min),
             std::max(heights_m.max, other.heights_m.max)},
            headings.with(other.headings)};
  }

  [[nodiscard]] bool may_oppose(const Region& other, double width_m) const {
    // Unit vectors that are 160 degrees apart add up to under 0.35. The rest is for between knots.
    constexpr double kOpposed = 0.4;
    return extent.is_within(width_m, other.extent) && share_a_level(heights_m, other.heights_m) &&
           headings.is_within(kOpposed, {-other.headings.max, -other.headings.min});
  }
};

class OppositionSearch {
 public:
  OppositionSearch(std::span<const Piece* const> pieces, double width_m, Opposition limits)
      : pieces_(pieces),
        limits_(limits),
        width_m_(width_m),
        tree_(2 * pieces.size()),
        steps_left_(kSteps + kStepsEach * pieces.size()) {
    // Neighbours in the list are neighbours on the road, so pairing them off makes a good tree.
    std::ranges::transform(pieces, tree_.begin() + std::ssize(pieces),
                           [](const Piece* piece) { return Region::of(*piece); });
    for (std::size_t node = pieces.size(); node-- > 1;) {
      tree_[node] = tree_[2 * node].with(tree_[2 * node + 1]);
    }
  }

  /// Against the pieces after it in the list.
  std::optional<DoublingBack> from(std::size_t piece, std::size_t node = 1) {
    spend(1);
    const std::size_t leaf = pieces_.size() + piece;
    if (!tree_[node].may_oppose(tree_[leaf], width_m_)) return std::nullopt;
    if (node >= pieces_.size()) {
      return node > leaf ? walk(*pieces_[piece]->shape, *pieces_[node - pieces_.size()]->shape)
                         : std::nullopt;
    }
    const std::optional<DoublingBack> found = from(piece, 2 * node);
    return found ? found : from(piece, 2 * node + 1);
  }

 private:
  static constexpr std::size_t kSteps = 50'000'000;
  static constexpr std::size_t kStepsEach = 2000;

  void spend(std::size_t steps) {
    if (steps_left_ < steps) {
      throw InvalidInput("spline.points: the road runs over or beside itself too many times");
    }
    steps_left_ -= steps;
  }

  /// Along one, in steps as long as the room that there is to the other.
  std::optional<DoublingBack> walk(const SegmentShape& one, const SegmentShape& other) {
    constexpr std::size_t kStepsOfASearch = 100;
    const double clear_m = limits_.width_share * width_m_;
    for (double along_m = 0; along_m <= one.length_m;) {
      spend(kStepsOfASearch);
      const CurvePoint here = one.centre.point(one.centre.locate(static_cast<float>(along_m)));
      const glm::dvec3 position = one.anchor + glm::dvec3(here.position);
      const CurvePoint there = other.centre.point(other.centre.closest(position - other.anchor));
      const glm::dvec3 away = other.anchor + glm::dvec3(there.position) - position;
      const double to_turn =
          glm::dot(left_of(here.direction), left_of(there.direction)) - limits_.cosine;
      if (glm::length(planar(away)) < clear_m && std::abs(away.y) < limits_.headroom_m &&
          to_turn < 0) {
        return DoublingBack{position, position + away};
      }
      // Neither can turn more tightly than round its own edge.
      along_m +=
          std::max({glm::length(planar(away)) - clear_m, std::abs(away.y) - limits_.headroom_m,
                    to_turn * width_m_ / 4, width_m_ / 40, 0.05});
    }
    return std::nullopt;
  }

  std::span<const Piece* const> pieces_;
  Opposition limits_;
  double width_m_;
  std::vector<Region> tree_;  ///< Node N has children 2N and 2N + 1. The leaves come last.
  std::size_t steps_left_;
};

}  // namespace

std::optional<DoublingBack> find_doubling_back(std::span<const Piece* const> pieces,
                                               std::size_t fresh, double width_m, Rigour rigour) {
  OppositionSearch search(pieces, width_m, rigour == Rigour::kEdit ? kOfAnEdit : kOfAWholeRoad);
  for (std::size_t piece = 0; piece < fresh; ++piece) {
    if (auto found = search.from(piece)) return found;
  }
  return std::nullopt;
}

}  // namespace everroad
