#include "sim/road/road.hpp"

namespace everroad {
namespace {

Side side_of(float offset_m) {
  if (offset_m == 0) return Side::kCentre;
  return offset_m > 0 ? Side::kLeft : Side::kRight;
}

}  // namespace

Road::Road(const LaneSettings& lanes, bool left_hand_traffic, double waypoint_spacing_m)
    : cross_section_(lanes),
      surface_m_(lanes.carriageway_m()),
      left_hand_traffic_(left_hand_traffic),
      waypoint_spacing_m_(waypoint_spacing_m) {}

void Road::grow_pool(std::size_t count) {
  const std::size_t old_size = segments_.size();
  segments_.resize(old_size + count);
  lanes_.resize(segments_.size() * cross_section_.count());
  live_.reserve(segments_.capacity());
  by_id_.reserve(segments_.capacity());
  free_.reserve(segments_.capacity());
  // Slots are taken from the back, and neighbours on the road should be neighbours in memory.
  for (std::size_t slot = segments_.size(); slot-- > old_size;) {
    free_.push_back(static_cast<SegmentSlot>(slot));
  }
}

SegmentSlot Road::fill_slot(const SegmentShape& shape) {
  const SegmentSlot slot = free_.back();
  free_.pop_back();
  segments_[slot] = Segment{shape};
  segments_[slot].revision = revision_;
  lay_lanes(slot);
  return slot;
}

SegmentSlot Road::lay(const SegmentShape& shape) {
  if (free_.empty()) grow_pool(1);
  const SegmentSlot slot = fill_slot(shape);
  const std::ptrdiff_t index = id_index(shape.id);
  live_.insert(live_.begin() + index, slot);
  by_id_.insert(by_id_.begin() + index, {shape.id, slot});
  if (const SegmentSlot before = find(shape.id - 1); before != kNoSegment) join(before, slot);
  if (const SegmentSlot after = find(shape.id + 1); after != kNoSegment) join(slot, after);
  return slot;
}

void Road::retire(SegmentSlot slot) {
  const Segment& segment = segments_[slot];
  if (segment.previous != kNoSegment) link(segment.previous, kNoSegment, Direction::kForward);
  if (segment.next != kNoSegment) link(segment.next, kNoSegment, Direction::kOncoming);
  const std::ptrdiff_t index = id_index(segment.id);
  live_.erase(live_.begin() + index);
  by_id_.erase(by_id_.begin() + index);
  free_.push_back(slot);
}

void Road::relay_lanes() {
  for (const SegmentSlot slot : live_) {
    lay_lanes(slot);
    link(slot, segments_[slot].next, Direction::kForward);
    link(slot, segments_[slot].previous, Direction::kOncoming);
  }
  revise_all();
  if (!is_finite()) return;
  std::ranges::transform(live_, chainage_.links.begin(),
                         [this](SegmentSlot slot) { return link_of(slot); });
  add_up();
}

void Road::revise_all() {
  for (const SegmentSlot slot : live_) segments_[slot].revision = revision_;
}

void Road::join(SegmentSlot first, SegmentSlot second) {
  link(first, second, Direction::kForward);
  link(second, first, Direction::kOncoming);
}

SegmentSlot Road::find(SegmentId id) const {
  const auto found = by_id_.begin() + id_index(id);
  return found != by_id_.end() && found->id == id ? found->slot : kNoSegment;
}

CurveSpot Road::spot_of(LaneId id, float along_m) const {
  const Lane& lane = lanes_[id];
  return segments_[lane.segment].centre.locate(lane.forward_m(along_m), lane.offset_m);
}

float Road::along_lane(LaneId id, CurveSpot spot) const {
  const Lane& lane = lanes_[id];
  return lane.forward_m(segments_[lane.segment].centre.along_m(spot, lane.offset_m));
}

std::size_t Road::live_index(SegmentSlot slot) const {
  return is_finite() ? live_indexes_[slot] : static_cast<std::size_t>(id_index(segments_[slot].id));
}

std::ptrdiff_t Road::id_index(SegmentId id) const {
  return std::ranges::lower_bound(by_id_, id, {}, &Entry::id) - by_id_.begin();
}

void Road::lay_lanes(SegmentSlot slot) {
  const LaneSettings& section = cross_section_;
  Segment& segment = segments_[slot];
  segment.lane_count = section.count();
  segment.first_lane = first_lane(slot);
  const Tightest tightest = segment.centre.tightest();

  for (int index = 0; index < section.count(); ++index) {
    const bool forward = index < section.forward;
    const int inward = forward ? 1 : -1;
    const auto neighbour = [&](int other, bool of_forward) {
      const bool exists = other >= 0 && other < section.count();
      return exists && (other < section.forward) == of_forward ? segment.first_lane + other
                                                               : kNoLane;
    };
    const auto offset_m = static_cast<float>(section.offset_m(index, left_hand_traffic_));

    const Lane& lane = lanes_[segment.first_lane + index] = Lane{
        .length_m = segment.centre.length_m(offset_m),
        .min_radius_m = tightest.at(offset_m),
        .slow_side = neighbour(index - inward, forward),
        .fast_side = neighbour(index + inward, forward),
        .opposite = section.median_m == 0 ? neighbour(index + inward, !forward) : kNoLane,
        .segment = slot,
        .offset_m = offset_m,
        .width_m = static_cast<float>(section.width_m),
        .speed_limit_mps = static_cast<float>(section.speed_limit_mps),
        .index = static_cast<std::uint8_t>(index),
        .direction = forward ? Direction::kForward : Direction::kOncoming,
        .side = side_of(offset_m),
        .even = segment.even,
    };
    min_radius_m_ = std::min(min_radius_m_, lane.min_radius_m);
  }
}

void Road::link(SegmentSlot slot, SegmentSlot neighbour, Direction toward) {
  Segment& segment = segments_[slot];
  (toward == Direction::kForward ? segment.next : segment.previous) = neighbour;
  for (int index = 0; index < segment.lane_count; ++index) {
    Lane& lane = lanes_[segment.first_lane + index];
    (lane.direction == toward ? lane.next : lane.previous) =
        neighbour == kNoSegment ? kNoLane : segments_[neighbour].first_lane + index;
  }
}

}  // namespace everroad
