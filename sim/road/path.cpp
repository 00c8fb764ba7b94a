#include "sim/road/path.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include <glm/geometric.hpp>

#include "sim/road/waypoints.hpp"

namespace everroad {
namespace {

float offset_of(const Road& road, const Segment& segment, std::optional<int> lane) {
  return lane ? road.lanes(segment)[*lane].offset_m : 0;
}

SegmentSlot next_on_path(const Road& road, SegmentSlot slot, Direction toward) {
  const SegmentSlot next = road.segment(slot).neighbour(toward);
  return next != kNoSegment && road.segment(next).on_path ? next : kNoSegment;
}

/// No point of the segment's line at `offset_m` is nearer to `target` than this.
double least_distance(const Segment& segment, float offset_m, const glm::dvec3& target) {
  const Curve& centre = segment.centre;
  const glm::dvec3 middle =
      (centre.knots().front().position + centre.knots().back().position) / 2.0F;
  return glm::distance(segment.anchor + middle, target) - centre.length_m() / 2 -
         std::abs(offset_m);
}

/// The nearest of `match(segment)` over `segments`, trying only those that could beat the best.
auto nearest(const Road& road, std::span<const SegmentSlot> segments, const glm::dvec3& target,
             std::optional<int> lane, const auto& match, const auto& distance_of) {
  std::vector<double> bounds;
  bounds.reserve(segments.size());
  for (const SegmentSlot slot : segments) {
    const Segment& segment = road.segment(slot);
    bounds.push_back(least_distance(segment, offset_of(road, segment, lane), target));
  }
  const auto likeliest =
      static_cast<std::size_t>(std::ranges::min_element(bounds) - bounds.begin());
  auto best = match(road.segment(segments[likeliest]));
  for (std::size_t i = 0; i < segments.size(); ++i) {
    if (i == likeliest || bounds[i] >= distance_of(best)) continue;
    const auto candidate = match(road.segment(segments[i]));
    if (distance_of(candidate) < distance_of(best)) best = candidate;
  }
  return best;
}

}  // namespace

std::vector<SegmentSlot> path_segments(const Road& road) {
  std::vector<SegmentSlot> slots;
  std::ranges::copy_if(road.live(), std::back_inserter(slots),
                       [&](SegmentSlot slot) { return road.segment(slot).on_path; });
  return slots;
}

std::vector<SegmentSlot> path_segments_around(const Road& road, SegmentSlot middle,
                                              double reach_m) {
  const std::span<const SegmentSlot> live = road.live();
  const bool loop = road.segment(live.front()).previous != kNoSegment;
  const auto count = std::ssize(live);
  const auto at = [&](std::ptrdiff_t index) {
    if (index < 0) return live[index + count];
    return live[index < count ? index : index - count];
  };
  const auto length_m = [&](std::ptrdiff_t index) {
    return road.segment(at(index)).centre.length_m();
  };

  auto first = static_cast<std::ptrdiff_t>(road.live_index(middle));
  std::ptrdiff_t last = first;
  const auto room = [&](bool at_end) { return loop ? last - first + 1 < count : !at_end; };
  for (double walked_m = 0; walked_m <= reach_m && room(first == 0);) walked_m += length_m(--first);
  for (double walked_m = 0; walked_m <= reach_m && room(last == count - 1);) {
    walked_m += length_m(++last);
  }

  std::vector<SegmentSlot> slots;
  for (std::ptrdiff_t index = first; index <= last; ++index) {
    if (road.segment(at(index)).on_path) slots.push_back(at(index));
  }
  return slots;
}

std::vector<SegmentSlot> segments_within(const Road& road, const glm::dvec3& point,
                                         double radius_m) {
  std::vector<SegmentSlot> slots;
  road.chainage().for_each_within(point, radius_m,
                                  [&](std::size_t index) { slots.push_back(road.live()[index]); });
  return slots;
}

std::vector<SegmentSlot> path_segments_near(const Road& road, const glm::dvec3& point) {
  if (!road.is_finite()) return path_segments(road);
  return segments_within(
      road, point, road.chainage().distance_bound_m(point) + road.cross_section().carriageway_m());
}

PathPoint path_point(const Road& road, const Segment& segment, CurveSpot spot,
                     std::optional<int> lane) {
  const CurvePoint at = segment.centre.point(spot, offset_of(road, segment, lane));
  const bool oncoming = lane && road.lanes(segment)[*lane].direction == Direction::kOncoming;
  return {
      .segment = segment.id,
      .along_m =
          lane ? road.along_lane(segment.first_lane + *lane, spot) : segment.centre.along_m(spot),
      .position = segment.anchor + glm::dvec3(at.position),
      .direction = oncoming ? turned_round(at.direction) : at.direction,
  };
}

PathPoint closest_point(const Road& road, std::span<const SegmentSlot> segments,
                        const glm::dvec3& target, std::optional<int> lane) {
  const auto match = [&](const Segment& segment) {
    const CurveSpot spot =
        segment.centre.closest(target - segment.anchor, offset_of(road, segment, lane));
    PathPoint point = path_point(road, segment, spot, lane);
    point.distance_m = glm::distance(point.position, target);
    return point;
  };
  return nearest(road, segments, target, lane, match,
                 [](const PathPoint& point) { return point.distance_m; });
}

WaypointMatch closest_waypoint(const Road& road, std::span<const SegmentSlot> segments,
                               const glm::dvec3& target, std::optional<int> lane) {
  const auto match = [&](const Segment& segment) {
    const std::vector<CurveSpot> spots = waypoint_spots(road, segment);
    const float offset_m = offset_of(road, segment, lane);
    std::vector<double> distances;
    distances.reserve(spots.size());
    for (const CurveSpot spot : spots) {
      const glm::dvec3 position = segment.centre.point(spot, offset_m).position;
      distances.push_back(glm::distance(segment.anchor + position, target));
    }
    const auto least = std::ranges::min_element(distances);
    const auto index = least - distances.begin();
    const bool oncoming = lane && road.lanes(segment)[*lane].direction == Direction::kOncoming;

    WaypointMatch found{path_point(road, segment, spots[index], lane),
                        static_cast<int>(oncoming ? std::ssize(spots) - 1 - index : index)};
    found.point.distance_m = *least;
    return found;
  };
  return nearest(road, segments, target, lane, match,
                 [](const WaypointMatch& found) { return found.point.distance_m; });
}

std::optional<SegmentMatch> segment_holding(const Road& road, const glm::dvec3& target) {
  constexpr double kEndToleranceM = 1e-3;
  const PathPoint closest = closest_point(road, path_segments_near(road, target), target);
  const glm::dvec3 away = target - closest.position;
  const double beyond_m = glm::dot(away, glm::dvec3(closest.direction));

  const SegmentSlot slot = road.find(closest.segment);
  const bool at_end = closest.along_m == road.segment(slot).centre.length_m();
  if ((at_end && beyond_m > kEndToleranceM &&
       next_on_path(road, slot, Direction::kForward) == kNoSegment) ||
      (closest.along_m == 0 && beyond_m < -kEndToleranceM &&
       next_on_path(road, slot, Direction::kOncoming) == kNoSegment)) {
    return std::nullopt;
  }
  const double offset_m = glm::dot(away, glm::dvec3(left_of(closest.direction)));
  const LaneSettings& section = road.cross_section();
  return SegmentMatch{closest.segment, static_cast<float>(offset_m),
                      std::abs(offset_m) <= section.carriageway_m() / 2 + section.shoulder_m};
}

glm::vec3 general_direction(const Road& road, const PathPoint& from, Direction toward,
                            double distance_m) {
  constexpr double kShortestChordM = 0.1;
  SegmentSlot slot = road.find(from.segment);
  double along_m = from.along_m + sign(toward) * distance_m;
  while (along_m < 0 || along_m > road.segment(slot).centre.length_m()) {
    const SegmentSlot next = next_on_path(road, slot, toward);
    if (next == kNoSegment) break;
    const SegmentSlot passed = toward == Direction::kForward ? slot : next;
    along_m -= sign(toward) * double{road.segment(passed).centre.length_m()};
    slot = next;
  }
  const Segment& last = road.segment(slot);
  const glm::dvec3 chord =
      path_point(road, last, last.centre.locate(static_cast<float>(along_m))).position -
      from.position;
  if (glm::length(chord) >= kShortestChordM) return glm::normalize(chord);
  return toward == Direction::kForward ? from.direction : turned_round(from.direction);
}

}  // namespace everroad
