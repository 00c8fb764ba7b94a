#include "server/host/vicinity.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include <glm/geometric.hpp>

#include "server/host/limits.hpp"
#include "sim/road/path.hpp"

namespace everroad::host {
namespace {

/// With the default radius, a car on a winding road is searched for about once a second.
constexpr double kSlackShare = 1.0 / 32;

/// Those of `candidates` whose centre line comes within `radius_m` of `point`, by rising id.
std::vector<SegmentId> segments_near(const Road& road, std::span<const SegmentSlot> candidates,
                                     const glm::dvec3& point, double radius_m) {
  std::vector<SegmentId> near;
  for (const SegmentSlot& slot : candidates) {
    const Segment& segment = road.segment(slot);
    const double to_start_m = glm::distance(start_of(segment), point);
    if (to_start_m > radius_m + segment.centre.length_m()) continue;
    if (to_start_m <= radius_m || closest_point(road, {&slot, 1}, point).distance_m <= radius_m) {
      near.push_back(segment.id);
    }
  }
  std::ranges::sort(near);
  return near;
}

void keep_nearest(const Road& road, const glm::dvec3& point, std::vector<SegmentSlot>& slots) {
  if (slots.size() <= kMaxViewSegments) return;
  std::vector<std::pair<double, SegmentSlot>> ranked;
  ranked.reserve(slots.size());
  for (const SegmentSlot slot : slots) {
    const Chainage::Link& link = road.chainage().links[road.live_index(slot)];
    ranked.emplace_back(glm::distance(link.middle, point) - link.length_m / 2, slot);
  }
  std::ranges::nth_element(ranked, ranked.begin() + kMaxViewSegments);
  slots.resize(kMaxViewSegments);
  for (std::size_t i = 0; i < slots.size(); ++i) slots[i] = ranked[i].second;
}

}  // namespace

glm::dvec3 start_of(const Segment& segment) {
  return segment.anchor + glm::dvec3(segment.centre.knots().front().position);
}

void Vicinity::of_point(const Road& road, const glm::dvec3& point,
                        std::vector<SegmentId>& segments) {
  segments = search(road, point, 0);
}

void Vicinity::of_vehicle(const Road& road, const VehicleState& vehicle,
                          std::vector<SegmentId>& segments) {
  if (road.form().winds) {
    segments = search(road, vehicle.position, radius_m_ * kSlackShare);
  } else {
    // No way round a ring is twice as long as the straight line.
    const auto candidates = path_segments_around(road, road.find(vehicle.segment), 2 * radius_m_);
    segments = segments_near(road, candidates, vehicle.position, radius_m_);
  }
  // A small radius may not reach from an outer lane to the centre line.
  const auto own = std::ranges::lower_bound(segments, vehicle.segment);
  if (own == segments.end() || *own != vehicle.segment) segments.insert(own, vehicle.segment);
}

// The centre moves only by more than the slack, so nothing flickers at the edge of a view.
const std::vector<SegmentId>& Vicinity::search(const Road& road, const glm::dvec3& point,
                                               double slack_m) {
  const bool has_strayed = !road_revision_ || glm::distance(point, centre_) > slack_m;
  if (!has_strayed && road_revision_ == road.revision()) return found_;
  if (has_strayed) centre_ = point;
  road_revision_ = road.revision();
  std::vector<SegmentSlot> candidates = segments_within(road, centre_, radius_m_ + slack_m);
  if (road.form().winds) keep_nearest(road, centre_, candidates);
  found_ = segments_near(road, candidates, centre_, radius_m_ + slack_m);
  return found_;
}

}  // namespace everroad::host
