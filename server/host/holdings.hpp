#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "sim/road/road.hpp"

namespace everroad::host {

/// Whether a segment is live, and unchanged since the road had that revision.
inline bool has_stood_since(const Road& road, SegmentId id, std::uint64_t road_revision) {
  const SegmentSlot slot = road.find(id);
  return slot != kNoSegment && road.segment(slot).revision <= road_revision;
}

/// The geometry that a viewer has. One revision of the road dates all of it, so it makes no
/// difference how many changes the viewer has missed.
struct Holdings {
  std::vector<SegmentId> segments;             ///< By rising id.
  std::optional<std::uint64_t> road_revision;  ///< None before its first frame.

  /// If the road has changed, takes out the segments that went or changed with it, and gives those.
  std::optional<std::vector<SegmentId>> move_on_to(const Road& road) {
    const std::uint64_t before =
        std::exchange(road_revision, road.revision()).value_or(road.revision());
    if (before == road.revision()) return std::nullopt;
    std::vector<SegmentId> outdated;
    std::erase_if(segments, [&](SegmentId id) {
      if (has_stood_since(road, id, before)) return false;
      outdated.push_back(id);
      return true;
    });
    return outdated;
  }
};

}  // namespace everroad::host
