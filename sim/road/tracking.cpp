// Keeps a footing abreast of something that moves freely.

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

#include "sim/road/footing.hpp"

namespace everroad {
namespace {

/// Carries a footing that has run over an end of its segment into the next. False if there is none.
bool cross_seams(const Road& road, Footing& footing, Planar& position) {
  for (;;) {
    const Segment& from = road.segment(footing.segment);
    const float length_m = from.centre.length_m();
    if (footing.along_m >= 0 && footing.along_m <= length_m) return true;
    const bool onward = footing.along_m > 0;
    const SegmentSlot slot = onward ? from.next : from.previous;
    if (slot == kNoSegment) {
      footing.along_m = onward ? length_m : 0;
      return false;
    }
    const Segment& to = road.segment(slot);
    footing.segment = slot;
    footing.along_m += onward ? -length_m : to.centre.length_m();
    position += planar(from.anchor - to.anchor);
  }
}

enum class Slide : std::uint8_t { kAbreast, kAtAnEnd, kLost };

/// By Newton's method. At an end of the road, it brings the position back to that end.
Slide slide_abreast(const Road& road, Footing& footing, Planar& position) {
  constexpr int kMostSteps = 8;
  constexpr double kCloseEnoughM = 1e-3;
  bool on_live_road = true;
  for (int step = 0; step < kMostSteps; ++step) {
    const RoadFrame frame(road, footing);
    const Planar away = position - planar(frame.position);
    const double ahead_m = glm::dot(away, frame.forward);
    footing.offset_m = static_cast<float>(glm::dot(away, left_of(frame.forward)));
    if (!on_live_road) {
      position -= frame.forward * ahead_m;
      return Slide::kAtAnEnd;
    }
    if (std::abs(ahead_m) < kCloseEnoughM) return Slide::kAbreast;
    footing.along_m += static_cast<float>(ahead_m / frame.stretch);
    on_live_road = cross_seams(road, footing, position);
  }
  return Slide::kLost;
}

/// Goes over to the nearest part of the road on about the same level, if that is under `to_beat_m`
/// away. False if there is none.
bool take_nearer_part(const Road& road, Footing& footing, Planar& position, double to_beat_m) {
  constexpr double kHighestStepM = 1.5;
  constexpr double kAbreastM = 0.02;
  const glm::dvec3 point = road.segment(footing.segment).anchor +
                           glm::dvec3(position.x, RoadFrame(road, footing).position.y, position.y);
  bool found = false;
  road.chainage().for_each_within(point, to_beat_m + kHighestStepM, [&](std::size_t index) {
    const SegmentSlot slot = road.live()[index];
    const Segment& segment = road.segment(slot);
    const glm::dvec3 local = point - segment.anchor;
    const CurveSpot spot = segment.centre.closest(local);
    const glm::dvec3 away = local - glm::dvec3(segment.centre.point(spot).position);
    const double distance_m = glm::length(planar(away));
    if (distance_m >= to_beat_m || std::abs(away.y) > kHighestStepM) return;
    Footing there{slot, segment.centre.along_m(spot)};
    Planar moved = planar(local);
    if (slide_abreast(road, there, moved) != Slide::kAbreast ||
        std::abs(there.offset_m) > distance_m + kAbreastM)
      return;
    footing = there;
    position = moved;
    to_beat_m = distance_m;
    found = true;
  });
  return found;
}

/// Inside a bend, the nearest point of the road can leap along it, or to another part.
void track_winding(const Road& road, Footing& footing, Planar& position) {
  constexpr double kSteepestBank = 0.5;
  constexpr double kClearlyM = 0.01;
  const Footing from = footing;
  const Planar to = position;
  const Slide slide = slide_abreast(road, footing, position);
  const double paved_m = road.cross_section().paved_m();
  if (slide == Slide::kAbreast && std::abs(footing.offset_m) <= paved_m && from.lift_m == 0) return;

  const RoadFrame before(road, from);
  const Planar was = planar(before.position) + left_of(before.forward) * double{from.offset_m};
  const double moved_m = glm::distance(was, to);
  const glm::dvec3& old_anchor = road.segment(from.segment).anchor;
  const double held_back_m =
      glm::distance(position + planar(road.segment(footing.segment).anchor - old_anchor), to);
  const double furthest_m = std::abs(from.offset_m) + moved_m + kClearlyM;
  if (slide == Slide::kLost || held_back_m > moved_m + kClearlyM ||
      std::abs(footing.offset_m) > furthest_m) {
    footing = from;
    position = to;
    // With no road abreast of it there, that is no ground to drive on.
    if (!take_nearer_part(road, footing, position, furthest_m)) position = was;
  } else if (std::abs(footing.offset_m) > paved_m) {
    take_nearer_part(road, footing, position, std::abs(footing.offset_m) - kClearlyM);
  }

  footing.lift_m = 0;
  const double drop_m =
      old_anchor.y + before.position.y -
      (road.segment(footing.segment).anchor.y + RoadFrame(road, footing).position.y);
  const double most_m = moved_m * (kSteepestBank + std::abs(before.grade));
  footing.lift_m = static_cast<float>(drop_m - std::clamp(drop_m, -most_m, most_m));
}

}  // namespace

void track(const Road& road, Footing& footing, Planar& position) {
  if (road.form().winds) {
    track_winding(road, footing, position);
  } else {
    slide_abreast(road, footing, position);
  }
}

}  // namespace everroad
