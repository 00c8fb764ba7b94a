#pragma once

#include <cstdint>

#include "sim/road/segment.hpp"

namespace everroad {

/// The stretch of highway that one focus has around it.
struct Window {
  SegmentId first_segment = 0;  ///< The lowest id.
  int segment_count = 0;
  Direction direction = Direction::kForward;  ///< The way in which it reaches out.
  double furthest_z = 0;                      ///< How far its focus has come in that direction.
  std::int64_t origin_steps = 0;              ///< The origin's Z, in whole origin shifts.

  static void fields(auto& self, auto&& visit) {
    visit("first_segment", self.first_segment);
    visit("segment_count", self.segment_count);
    visit("direction", self.direction);
    visit("furthest_z", self.furthest_z);
    visit("origin_steps", self.origin_steps);
  }
};

/// Which of a window's `pool_size` places a segment has. A client can keep one mesh in each.
inline int pool_slot(SegmentId id, int pool_size) {
  return static_cast<int>((id % pool_size + pool_size) % pool_size);
}

}  // namespace everroad
