#include "sim/road/footing.hpp"

#include <algorithm>
#include <cmath>

namespace everroad {
namespace {

constexpr double kLeastStretch = 0.1;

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

/// By Newton's method. False if it has stopped at an end of the road.
bool slide_abreast(const Road& road, Footing& footing, Planar& position) {
  constexpr int kMostSteps = 8;
  constexpr double kCloseEnoughM = 1e-3;
  bool on_live_road = true;
  for (int step = 0; step < kMostSteps; ++step) {
    const RoadFrame frame(road, footing);
    const Planar away = position - planar(frame.position);
    const double ahead_m = glm::dot(away, frame.forward);
    footing.offset_m = static_cast<float>(glm::dot(away, left_of(frame.forward)));
    if (!on_live_road) position -= frame.forward * ahead_m;
    if (!on_live_road || std::abs(ahead_m) < kCloseEnoughM) break;
    footing.along_m += static_cast<float>(ahead_m / frame.stretch);
    on_live_road = cross_seams(road, footing, position);
  }
  return on_live_road;
}

/// Off a winding road, the nearest part of it may be another: across the inside of a corner, say.
void take_nearest_part(const Road& road, Footing& footing, Planar& position) {
  constexpr double kHighestStepM = 1.5;
  constexpr float kClearlyM = 0.01F;
  const glm::dvec3 point = road.segment(footing.segment).anchor +
                           glm::dvec3(position.x, RoadFrame(road, footing).position.y, position.y);
  road.chainage().for_each_within(
      point, std::abs(footing.offset_m) + kHighestStepM, [&](std::size_t index) {
        const SegmentSlot slot = road.live()[index];
        const Segment& segment = road.segment(slot);
        const glm::dvec3 local = point - segment.anchor;
        const CurveSpot spot = segment.centre.closest(local);
        const glm::dvec3 away = local - glm::dvec3(segment.centre.point(spot).position);
        const double to_beat_m = std::abs(footing.offset_m) - kClearlyM;
        if (glm::length(planar(away)) >= to_beat_m || std::abs(away.y) > kHighestStepM) return;
        Footing there{slot, segment.centre.along_m(spot)};
        Planar moved = planar(local);
        if (!slide_abreast(road, there, moved) || std::abs(there.offset_m) >= to_beat_m) return;
        footing = there;
        position = moved;
      });
}

}  // namespace

RoadFrame::RoadFrame(const Road& road, const Footing& footing) {
  const Curve& centre = road.segment(footing.segment).centre;
  spot = centre.locate(footing.along_m);
  const CurvePoint at = centre.point(spot);
  const double level = glm::length(planar(at.direction));
  position = at.position;
  forward = planar(at.direction) / level;
  grade = at.direction.y / level;
  curvature = centre.curvature(spot);
  stretch = std::max(level - footing.offset_m * curvature, kLeastStretch);
}

void track(const Road& road, Footing& footing, Planar& position) {
  slide_abreast(road, footing, position);
  if (road.form().winds && std::abs(footing.offset_m) > road.cross_section().paved_m()) {
    take_nearest_part(road, footing, position);
  }
}

double most_offset_m(const Road& road, const RoadFrame& frame, double side, double reach_m) {
  // On the inside of a tight bend, the fence keeps this share of the way to the bend's middle.
  constexpr double kMostOfRadius = 0.8;
  const LaneSettings& section = road.cross_section();
  const double most_m = std::max(section.paved_m() + section.verge_m - reach_m, 0.0);
  const bool too_far_in = !road.form().winds && most_m * side * frame.curvature > kMostOfRadius;
  return too_far_in ? kMostOfRadius / std::abs(frame.curvature) : most_m;
}

std::optional<Direction> end_reached(const Road& road, const Footing& footing) {
  if (!road.is_finite()) return std::nullopt;
  const Segment& segment = road.segment(footing.segment);
  if (segment.previous == kNoSegment && footing.along_m == 0) return Direction::kOncoming;
  if (segment.next == kNoSegment && footing.along_m == segment.centre.length_m())
    return Direction::kForward;
  return std::nullopt;
}

LaneId nearest_lane(const Road& road, const Footing& footing, std::optional<Direction> way) {
  const Segment& segment = road.segment(footing.segment);
  const auto lanes = road.lanes(segment);
  const auto nearest = std::ranges::min_element(lanes, {}, [&](const Lane& lane) {
    return std::pair(way && lane.direction != *way, std::abs(lane.offset_m - footing.offset_m));
  });
  return segment.first_lane + nearest->index;
}

double share_off_road(const Road& road, double offset_m, double width_m) {
  const LaneSettings& section = road.cross_section();
  const auto covered_m = [&](double middle_m, double half_m) {
    return std::max(std::min(offset_m + width_m / 2, middle_m + half_m) -
                        std::max(offset_m - width_m / 2, middle_m - half_m),
                    0.0);
  };
  const double on_median_m = covered_m(road.divide_m(), section.median_m / 2);
  return std::clamp(1 - (covered_m(0, section.paved_m()) - on_median_m) / width_m, 0.0, 1.0);
}

std::optional<LanePlace> further_along(const Road& road, LanePlace place, float distance_m) {
  place.along_m += distance_m;
  while (place.along_m < 0) {
    place.lane = road.lane(place.lane).previous;
    if (place.lane == kNoLane) return std::nullopt;
    place.along_m += road.lane(place.lane).length_m;
  }
  while (place.along_m > road.lane(place.lane).length_m) {
    place.along_m -= road.lane(place.lane).length_m;
    place.lane = road.lane(place.lane).next;
    if (place.lane == kNoLane) return std::nullopt;
  }
  return place;
}

}  // namespace everroad
