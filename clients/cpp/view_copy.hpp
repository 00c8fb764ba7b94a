#pragma once

#include <cstdint>
#include <map>

#include "everroad/v1/watch.pb.h"

namespace everroad::client {

/// What a viewer knows after the frames that it has read.
struct ViewCopy {
  std::uint64_t tick = 0;
  std::map<std::int64_t, v1::Segment> segments;
  std::map<std::int64_t, v1::Chunk> chunks;

  void apply(const v1::WatchResponse& frame) {
    tick = frame.tick();
    if (frame.whole_view()) segments.clear();
    for (const std::int64_t id : frame.left()) segments.erase(id);
    for (const v1::Segment& segment : frame.entered()) segments[segment.id()] = segment;
    chunks.clear();
    for (const v1::Chunk& chunk : frame.chunks()) chunks[chunk.segment()] = chunk;
  }
};

}  // namespace everroad::client
