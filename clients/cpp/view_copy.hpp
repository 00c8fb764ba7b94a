#pragma once

#include <cstdint>
#include <map>

#include "everroad/v1/watch.pb.h"
#include "proto/codec/kept_segment.hpp"

namespace everroad::client {

/// What a viewer knows after the frames that it has read.
struct ViewCopy {
  std::uint64_t tick = 0;
  v1::Road road;
  std::map<std::int64_t, v1::Segment> segments;  ///< On a finite road, `start_m` gives the order.
  std::map<std::int64_t, v1::Chunk> chunks;

  void apply(const v1::WatchResponse& frame) {
    tick = frame.tick();
    if (frame.has_road()) road = frame.road();
    if (frame.whole_view()) segments.clear();
    for (const std::int64_t id : frame.left()) segments.erase(id);
    for (const v1::Segment& segment : frame.entered()) segments[segment.id()] = segment;
    for (const v1::KeptSegment& kept : frame.kept()) {
      codec::update(segments.at(kept.id()), kept);
    }
    chunks.clear();
    for (const v1::Chunk& chunk : frame.chunks()) chunks[chunk.segment()] = chunk;
  }
};

}  // namespace everroad::client
