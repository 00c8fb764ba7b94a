#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <unordered_map>

#include "proto/codec/chunk_encoder.hpp"
#include "proto/codec/chunk_source.hpp"
#include "server/host/moment.hpp"

namespace everroad::host {

/// What a viewer wants of each segment, beyond the least.
struct Detail {
  bool lane_waypoints = false;
  bool mesh = false;
};

/// The chunks that someone sees through Play, as serialised parts of a PlayResponse. Each is
/// encoded once a moment, when the first viewer needs it.
class SharedChunks {
 public:
  /// For a viewer that has this chunk as it was at `since_revision`, or at 0 has nothing of it.
  const std::string& vehicles(const Moment& now, SegmentId id, std::uint64_t since_revision);
  const std::string& geometry(const Moment& now, SegmentId id, Detail detail);
  /// For a viewer that has its geometry, but from an earlier revision of the road.
  const std::string& kept(const Moment& now, SegmentId id);
  /// Forgets all that an edit or a flip since that revision may have made untrue.
  void road_changed(const Road& road, std::uint64_t since_road_revision);
  /// Forgets the chunks that nobody has seen at this moment.
  void tidy(const Moment& now);

 private:
  struct Chunk {
    std::uint64_t revision = 0;
    std::uint64_t delta_from_revision = 0;
    std::string delta;
    std::string key;  ///< Like the geometry, empty until someone needs it.
    codec::ChunkEncoder encoder;
    std::array<std::string, 4> geometry;  ///< For each kind of detail.
    std::string kept;
  };

  codec::ChunkSource source_;
  std::unordered_map<SegmentId, Chunk> chunks_;
};

}  // namespace everroad::host
