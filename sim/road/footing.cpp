#include "sim/road/footing.hpp"

#include <algorithm>
#include <cmath>

namespace everroad {
namespace {

constexpr double kLeastStretch = 0.1;

}  // namespace

RoadFrame::RoadFrame(const Road& road, const Footing& footing) {
  const Curve& centre = road.segment(footing.segment).centre;
  spot = centre.locate(footing.along_m);
  const CurvePoint at = centre.point(spot);
  const double level = glm::length(planar(at.direction));
  position = at.position;
  position.y += footing.lift_m;
  forward = planar(at.direction) / level;
  grade = at.direction.y / level;
  curvature = centre.curvature(spot);
  stretch = std::max(level - footing.offset_m * curvature, kLeastStretch);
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
