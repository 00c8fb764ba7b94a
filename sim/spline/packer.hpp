#pragma once

// Cuts fitted spans into segments. A segment holds either whole spans or a part of one, so an edit
// rebuilds no more than a segment's worth beyond what it changed.

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "sim/math/fields.hpp"
#include "sim/math/planar.hpp"
#include "sim/road/segment.hpp"
#include "sim/spline/fit.hpp"

namespace everroad {

/// A rectangle, seen from above.
struct Extent {
  Planar min{};
  Planar max{};

  [[nodiscard]] Extent with(const Extent& other) const;
  [[nodiscard]] bool is_within(double distance_m, const Extent& other) const {
    return min.x - other.max.x <= distance_m && other.min.x - max.x <= distance_m &&
           min.y - other.max.y <= distance_m && other.min.y - max.y <= distance_m;
  }
};

/// A segment as authored, in local space. The road's own follows from it and the placement.
struct Piece {
  std::shared_ptr<const SegmentShape> shape;
  Extent extent;  ///< These two are of its centre line.
  Range heights_m{};
};

class Packer {
 public:
  /// New segments take their ids from `next_id`, which goes up.
  explicit Packer(SegmentId& next_id) : next_id_(next_id) {}

  /// Gives the number of segments that begin in this span, which follows the last one added.
  std::uint32_t add(const FittedSpan& span);
  /// All that has been added since this was last called.
  std::vector<Piece> finish();

 private:
  /// Whole spans, to which the next may be added.
  struct Run {
    /// Where points lie closer than the curve needs, one stride passes through several.
    void append(const Stride& stride);

    std::vector<Stride> strides;
    std::vector<Stride> passed;  ///< By the last stride. Their lengths are from its start.
    int spans = 0;
  };

  void close(std::span<const Stride> strides);
  void close_open();

  SegmentId& next_id_;
  Run open_;
  Run trial_;  ///< A member so as to keep its memory.
  std::vector<Piece> pieces_;
};

}  // namespace everroad
