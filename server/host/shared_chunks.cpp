#include "server/host/shared_chunks.hpp"

#include <utility>

#include "everroad/v1/play.pb.h"
#include "proto/codec/road.hpp"
#include "server/host/holdings.hpp"

namespace everroad::host {
namespace {

void serialise_chunk(const std::string& bytes, std::string& out) {
  thread_local v1::PlayResponse part;  // Its memory is used again.
  part.clear_chunks();
  part.add_chunks(bytes);
  part.SerializeToString(&out);
}

}  // namespace

const std::string& SharedChunks::vehicles(const Moment& now, SegmentId id,
                                          std::uint64_t since_revision) {
  Chunk& chunk = chunks_[id];
  if (chunk.revision != now.revision) {
    chunk.encoder.update(now.world.tick(),
                         source_.vehicles_on(codec::live_segment(now.world, id), now.world));
    chunk.delta_from_revision = std::exchange(chunk.revision, now.revision);
    serialise_chunk(chunk.encoder.delta(), chunk.delta);
    chunk.key.clear();
  }
  if (since_revision != 0 && since_revision == chunk.delta_from_revision) return chunk.delta;
  if (chunk.key.empty()) serialise_chunk(chunk.encoder.key(), chunk.key);
  return chunk.key;
}

const std::string& SharedChunks::geometry(const Moment& now, SegmentId id, Detail detail) {
  std::string& bytes =
      chunks_[id].geometry.at((detail.lane_waypoints ? 1 : 0) + (detail.mesh ? 2 : 0));
  if (bytes.empty()) {
    v1::PlayResponse part;
    v1::Segment* out = part.add_entered();
    const Segment& segment = codec::live_segment(now.world, id);
    if (detail.lane_waypoints) {
      codec::write(segment, now.world, out);
    } else {
      codec::write_without_lane_waypoints(segment, now.world, out);
    }
    if (detail.mesh) codec::write_mesh(segment, now.world, out->mutable_mesh());
    part.SerializeToString(&bytes);
  }
  return bytes;
}

const std::string& SharedChunks::kept(const Moment& now, SegmentId id) {
  std::string& bytes = chunks_[id].kept;
  if (bytes.empty()) {
    v1::PlayResponse part;
    codec::write_kept(codec::live_segment(now.world, id), now.world, part.add_kept());
    part.SerializeToString(&bytes);
  }
  return bytes;
}

// A segment that stands keeps its anchor, and so its encoder can go on with deltas.
void SharedChunks::road_changed(const Road& road, std::uint64_t since_road_revision) {
  std::erase_if(chunks_, [&](const auto& entry) {
    return !has_stood_since(road, entry.first, since_road_revision);
  });
  for (auto& [id, chunk] : chunks_) {
    chunk.geometry = {};
    chunk.kept.clear();
  }
}

void SharedChunks::tidy(const Moment& now) {
  std::erase_if(chunks_, [&](const auto& entry) { return entry.second.revision != now.revision; });
}

}  // namespace everroad::host
