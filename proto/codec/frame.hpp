#pragma once

// Serialised protobuf messages concatenate: the bytes of two WatchResponses, one after the other,
// read as one with the repeated fields of both. So a frame is sent as a header for its one viewer,
// followed by pieces that are serialised once and shared by all viewers.

#include <memory>
#include <string>

#include "everroad/v1/watch.pb.h"
#include "sim/world/world.hpp"

namespace everroad::codec {

/// A serialised WatchResponse that holds one part of a frame.
using Piece = std::shared_ptr<const std::string>;

Piece to_piece(const v1::WatchResponse& part);
Piece geometry_piece(const Segment& segment, const World& world, bool with_mesh);
Piece kept_piece(const Segment& segment, const World& world);
Piece chunk_piece(const Segment& segment, const World& world, bool with_lane_state);
Piece event_piece(const Event& event, const World& world);

}  // namespace everroad::codec
