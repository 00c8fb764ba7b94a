// The parts of `Road` that only a finite road has.

#include <algorithm>

#include "sim/road/road.hpp"

namespace everroad {

void Road::splice(std::span<const Splice> splices, RoadForm form) {
  free_slots(splices);
  const auto kept = std::ssize(by_id_);
  splice_into(live_, splices, [this](const SegmentShape& shape) {
    const SegmentSlot slot = fill_slot(shape);
    segments_[slot].on_path = true;
    by_id_.push_back({shape.id, slot});
    return slot;
  });
  // New ids are above all that are kept.
  std::ranges::sort(by_id_.begin() + kept, by_id_.end(), {}, &Entry::id);
  auto laid = by_id_.begin() + kept;
  splice_into(chainage_.links, splices, [&](const SegmentShape& shape) {
    // Most come in the order of their ids.
    const bool is_next = laid != by_id_.end() && laid->id == shape.id;
    return link_of(is_next ? laid++->slot : find(shape.id));
  });

  form_ = form;
  live_indexes_.resize(segments_.size());
  for (std::uint32_t index = 0; index < live_.size(); ++index) live_indexes_[live_[index]] = index;
  std::size_t shift = 0;
  for (const Splice& one : splices) {
    const std::size_t first = one.first + shift;
    const std::size_t last = std::min(first + one.items.size(), live_.size() - 1);
    for (std::size_t index = std::max<std::size_t>(first, 1); index <= last; ++index) {
      join(live_[index - 1], live_[index]);
    }
    shift += one.items.size() - one.count;
  }
  link(live_.back(), form.loop ? live_.front() : kNoSegment, Direction::kForward);
  link(live_.front(), form.loop ? live_.back() : kNoSegment, Direction::kOncoming);
  add_up();
}

void Road::free_slots(std::span<const Splice> splices) {
  std::size_t freed = 0;
  std::size_t wanted = 0;
  for (const Splice& one : splices) {
    freed += one.count;
    wanted += one.items.size();
  }
  if (free_.size() + freed < wanted) {
    const std::size_t size = segments_.size() + wanted - freed - free_.size();
    if (size > segments_.capacity()) {
      // With room to spare, or the next edit would move the whole of a large road.
      segments_.reserve(size + size / 4 + 64);
      lanes_.reserve(segments_.capacity() * cross_section_.count());
    }
    grow_pool(size - segments_.size());
  }
  // Backward, so that a segment that is laid again in the same place gets the same slot.
  for (std::size_t i = splices.size(); i-- > 0;) {
    for (std::size_t index = splices[i].first + splices[i].count; index-- > splices[i].first;) {
      free_.push_back(live_[index]);
      live_indexes_[live_[index]] = kNoSegment;
    }
  }
  std::erase_if(by_id_, [this](Entry entry) { return live_indexes_[entry.slot] == kNoSegment; });
}

Chainage::Link Road::link_of(SegmentSlot slot) const {
  const Segment& segment = segments_[slot];
  const std::span<const Knot> knots = segment.centre.knots();
  return {segment.anchor + glm::dvec3(knots.front().position + knots.back().position) / 2.0,
          segment.length_m, knots.back().turn,
          std::ranges::min(lanes(segment), {}, &Lane::min_radius_m).min_radius_m};
}

void Road::add_up() {
  chainage_.add_up();
  min_radius_m_ = chainage_.min_radius_m();
  loop_m_ = form_.loop ? static_cast<float>(length_m()) : std::numeric_limits<float>::infinity();
}

void Road::set_cross_section(const LaneSettings& lanes, double surface_m) {
  cross_section_ = lanes;
  surface_m_ = surface_m;
}

double Road::at_m(RoadPlace place) const {
  return start_m(place.segment) + segments_[place.segment].centre.along_m(place.spot);
}

RoadPlace Road::place_at(double at_m) const {
  const std::size_t index = chainage_.index_at(at_m);
  const auto along_m = static_cast<float>(at_m - chainage_.start_m(index));
  return {live_[index], segments_[live_[index]].centre.locate(along_m)};
}

}  // namespace everroad
