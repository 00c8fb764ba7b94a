#pragma once

#include <map>

#include "proto/codec/frame.hpp"
#include "proto/codec/road.hpp"

namespace everroad::host {

/// The pieces of the frames of one moment, each serialised when the first viewer needs it.
class SharedPieces {
 public:
  /// Call it whenever the world has changed.
  void clear() { pieces_.clear(); }

  const codec::Piece& geometry(const World& world, SegmentId id) {
    codec::Piece& piece = pieces_[id].geometry;
    if (!piece) piece = codec::geometry_piece(codec::live_segment(world, id), world);
    return piece;
  }

  const codec::Piece& chunk(const World& world, SegmentId id, bool with_lane_state) {
    Pieces& pieces = pieces_[id];
    codec::Piece& piece = with_lane_state ? pieces.chunk_with_lane_state : pieces.chunk;
    if (!piece) piece = codec::chunk_piece(codec::live_segment(world, id), world, with_lane_state);
    return piece;
  }

 private:
  struct Pieces {
    codec::Piece geometry;
    codec::Piece chunk;
    codec::Piece chunk_with_lane_state;
  };

  std::map<SegmentId, Pieces> pieces_;
};

}  // namespace everroad::host
