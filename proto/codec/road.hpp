#pragma once

#include "everroad/v1/road.pb.h"
#include "sim/road/path.hpp"
#include "sim/world/world.hpp"

namespace everroad::codec {

v1::Direction to_message(Direction direction);

void write(const PathPoint& point, v1::PathPoint* out);
void write(const Segment& segment, const World& world, v1::Segment* out);
void write_without_lane_waypoints(const Segment& segment, const World& world, v1::Segment* out);
void write_without_lanes(const Segment& segment, const World& world, v1::Segment* out);
/// Relative to the segment's anchor, with V reduced by a whole number.
void write_mesh(const Segment& segment, const World& world, v1::Mesh* out);
void write_kept(const Segment& segment, const World& world, v1::KeptSegment* out);
void write_road(const World& world, v1::Road* out);

/// Throws NotFound.
const Segment& live_segment(const World& world, SegmentId id);

}  // namespace everroad::codec
