#pragma once

#include <algorithm>
#include <limits>
#include <span>
#include <vector>

#include "sim/road/chainage.hpp"
#include "sim/road/lane_settings.hpp"
#include "sim/road/segment.hpp"
#include "sim/road/splice.hpp"

namespace everroad {

/// What a finite road is like as a whole.
struct RoadForm {
  bool loop = false;
  bool turned_round = false;  ///< It runs from its authored end to its authored start.
  bool winds = false;         ///< Parts that are far apart along it may lie side by side.
};

/// The lane graph: the live segments in order, and their lanes. Producers lay and retire segments;
/// everything else only reads.
class Road {
 public:
  Road(const LaneSettings& lanes, bool left_hand_traffic, double waypoint_spacing_m);

  // An endless road is laid a segment at a time.

  /// Adds room for `count` more segments, so that laying them allocates nothing.
  void grow_pool(std::size_t count);
  /// Lays a segment in a free slot and joins it to those whose ids are next to its own.
  SegmentSlot lay(const SegmentShape& shape);
  /// Frees a slot. The segment and its lanes can still be read until the next `lay`.
  void retire(SegmentSlot slot);
  void set_on_path(SegmentSlot slot, bool on_path) { segments_[slot].on_path = on_path; }

  // A finite road is laid whole, and changed by splices.

  /// New ids must be above those of all the segments that are kept.
  void splice(std::span<const Splice> splices, RoadForm form);
  /// Call this before a splice of the whole road.
  void set_cross_section(const LaneSettings& lanes, double surface_m);

  // These are for any road.

  /// Call this before `relay_lanes`, or before a splice of the whole road.
  void set_left_hand_traffic(bool left_hand_traffic) { left_hand_traffic_ = left_hand_traffic; }
  /// Each keeps its id and its index.
  void relay_lanes();
  /// Call this before each change but those that move a window.
  void begin_revision() { ++revision_; }
  /// Gives every segment the road's revision.
  void revise_all();

  /// Every live segment, in order along the centre line.
  [[nodiscard]] std::span<const SegmentSlot> live() const { return live_; }
  /// Where in `live()` a segment is.
  [[nodiscard]] std::size_t live_index(SegmentSlot slot) const;
  /// kNoSegment if that segment is not live.
  [[nodiscard]] SegmentSlot find(SegmentId id) const;
  [[nodiscard]] const Segment& segment(SegmentSlot slot) const { return segments_[slot]; }
  [[nodiscard]] const Segment& segment_of(LaneId id) const { return segments_[lanes_[id].segment]; }
  [[nodiscard]] LaneId first_lane(SegmentSlot slot) const { return slot * cross_section_.count(); }
  [[nodiscard]] const Lane& lane(LaneId id) const { return lanes_[id]; }
  [[nodiscard]] std::span<const Lane> lanes(const Segment& segment) const {
    return std::span(lanes_).subspan(segment.first_lane, segment.lane_count);
  }
  [[nodiscard]] std::size_t pool_size() const { return segments_.size(); }
  [[nodiscard]] std::size_t lane_pool_size() const { return lanes_.size(); }
  [[nodiscard]] const LaneSettings& cross_section() const { return cross_section_; }
  /// The width of the mesh: that of the carriageway, unless a spline has its own.
  [[nodiscard]] double surface_m() const { return surface_m_; }
  /// Counts the edits and flips. Each is a break, across which nothing should be interpolated.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  [[nodiscard]] bool is_finite() const { return !chainage_.links.empty(); }
  [[nodiscard]] const RoadForm& form() const { return form_; }
  [[nodiscard]] bool left_hand_traffic() const { return left_hand_traffic_; }
  [[nodiscard]] double waypoint_spacing_m() const { return waypoint_spacing_m_; }
  /// The offset of the middle of the median, or of the line between the two directions.
  [[nodiscard]] double divide_m() const {
    const double offset_m =
        (cross_section_.forward - cross_section_.oncoming) * cross_section_.width_m / 2;
    return left_hand_traffic_ ? -offset_m : offset_m;
  }
  /// The length of the centre line if it is a loop, else infinite.
  [[nodiscard]] float loop_m() const { return loop_m_; }
  /// No live lane bends more tightly than this.
  [[nodiscard]] float min_radius_m() const { return min_radius_m_; }

  // These are for a finite road. Distances are along its centre line, from its start.

  [[nodiscard]] double length_m() const { return chainage_.length_m(); }
  [[nodiscard]] double start_m(SegmentSlot slot) const {
    return chainage_.start_m(live_index(slot));
  }
  [[nodiscard]] double at_m(RoadPlace place) const;
  /// Beyond an end, that end.
  [[nodiscard]] RoadPlace place_at(double at_m) const;
  /// By the places of the segments in `live()`.
  [[nodiscard]] const Chainage& chainage() const { return chainage_; }

  /// Converts between a distance along a lane and a place on its segment's centre line.
  [[nodiscard]] CurveSpot spot_of(LaneId id, float along_m) const;
  [[nodiscard]] float along_lane(LaneId id, CurveSpot spot) const;
  [[nodiscard]] LanePlace lane_place(RoadPlace place, int lane_index) const {
    const LaneId id = segments_[place.segment].first_lane + lane_index;
    return {id, along_lane(id, place.spot)};
  }

  /// The distance along lane `to` that is abreast of `along_m` on `from`, in the same segment.
  [[nodiscard]] float abreast(LaneId from, float along_m, LaneId to) const {
    return lanes_[from].even ? in_proportion(from, along_m, to)
                             : along_lane(to, spot_of(from, along_m));
  }
  /// The same share of the way through the segment. Quicker, and in most bends out by under a
  /// metre.
  [[nodiscard]] float in_proportion(LaneId from, float along_m, LaneId to) const {
    const Lane& source = lanes_[from];
    const Lane& target = lanes_[to];
    const float scaled = std::min(along_m * (target.length_m / source.length_m), target.length_m);
    return source.direction == target.direction ? scaled : target.length_m - scaled;
  }

  static void fields(auto& self, auto&& visit) {
    visit("left_hand_traffic", self.left_hand_traffic_);
    visit("segments", self.segments_);
    visit("live", self.live_);
    visit("free", self.free_);
  }

 private:
  struct Entry {
    SegmentId id;
    SegmentSlot slot;
  };

  /// Where in `by_id_` that id is, or would be.
  [[nodiscard]] std::ptrdiff_t id_index(SegmentId id) const;
  SegmentSlot fill_slot(const SegmentShape& shape);
  void free_slots(std::span<const Splice> splices);
  [[nodiscard]] Chainage::Link link_of(SegmentSlot slot) const;
  void add_up();
  void join(SegmentSlot first, SegmentSlot second);
  void lay_lanes(SegmentSlot slot);
  void link(SegmentSlot slot, SegmentSlot neighbour, Direction toward);

  LaneSettings cross_section_;
  double surface_m_;
  bool left_hand_traffic_;
  double waypoint_spacing_m_;
  float min_radius_m_ = std::numeric_limits<float>::infinity();
  float loop_m_ = std::numeric_limits<float>::infinity();
  std::vector<Segment> segments_;
  std::vector<Lane> lanes_;
  std::vector<SegmentSlot> live_;
  std::vector<SegmentSlot> free_;
  std::vector<Entry> by_id_;
  std::uint64_t revision_ = 0;
  // These are a finite road's.
  RoadForm form_;
  Chainage chainage_;
  std::vector<std::uint32_t> live_indexes_;  ///< By slot.
};

}  // namespace everroad
