#include "sim/spline/ring.hpp"

#include <algorithm>
#include <cmath>

#include "sim/math/elementary.hpp"

namespace everroad {
namespace {

/// `way` is -1 for its mirror image, which goes round the other way.
SegmentShape ring_arc(SegmentId id, double turn, double radius_m, double way) {
  constexpr double kMostTurnPerSpan = 0.1;
  const int spans = static_cast<int>(std::ceil(turn / kMostTurnPerSpan));
  SegmentShape shape{.id = id, .even = true, .length_m = radius_m * turn};
  for (int knot = 0; knot <= spans; ++knot) {
    const double turned = turn * knot / spans;
    const double angle = turn * static_cast<double>(id) + turned;
    const double sine = math::sin(angle);
    const double cosine = math::cos(angle);
    // Adding zero leaves no negative zeros.
    const glm::dvec3 position{-radius_m * cosine, 0, way * radius_m * sine + 0};
    if (knot == 0) shape.anchor = position;
    shape.centre.add({position - shape.anchor, glm::dvec3{sine, 0, way * cosine},
                      static_cast<float>(radius_m * turned), static_cast<float>(way * turned + 0)});
  }
  return shape;
}

}  // namespace

void lay_ring(Road& road, const RingSettings& settings, bool turned_round) {
  constexpr double kLongestArcM = 250;
  const SegmentId count =
      std::max<SegmentId>(4, static_cast<SegmentId>(std::ceil(settings.length_m / kLongestArcM)));
  const double turn = 2 * math::kPi / static_cast<double>(count);
  Splice whole{.count = road.live().size()};
  whole.items.reserve(count);
  for (SegmentId id = 0; id < count; ++id) {
    whole.items.push_back(
        ring_arc(id, turn, settings.length_m / (2 * math::kPi), turned_round ? -1 : 1));
  }
  road.splice({&whole, 1}, {.loop = true, .turned_round = turned_round});
}

}  // namespace everroad
