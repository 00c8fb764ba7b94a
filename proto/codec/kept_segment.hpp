#pragma once

// A client needs these too, so they use nothing of the core.

#include <cmath>

#include "everroad/v1/road.pb.h"

namespace everroad::codec {

/// Makes a mesh's `uvs` from its `shares`.
inline void lay_tiles(float start_v, float end_v, v1::Mesh& mesh) {
  mesh.clear_uvs();
  for (const float share : mesh.shares()) {
    const float v = std::lerp(start_v, end_v, share);
    for (const float each : {0.0F, v, 1.0F, v}) mesh.add_uvs(each);
  }
}

/// Brings a segment up to date after an edit elsewhere on the road.
inline void update(v1::Segment& segment, const v1::KeptSegment& kept) {
  if (kept.has_start_m()) segment.set_start_m(kept.start_m());
  if (segment.has_mesh()) lay_tiles(kept.start_v(), kept.end_v(), *segment.mutable_mesh());
}

}  // namespace everroad::codec
