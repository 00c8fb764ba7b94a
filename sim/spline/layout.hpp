#pragma once

// What has been built from a spline's points, in local space and in the authored order.

#include <cstdint>
#include <span>
#include <vector>

#include "sim/road/splice.hpp"
#include "sim/spline/draft.hpp"
#include "sim/spline/packer.hpp"

namespace everroad {

/// All zero for a void span.
struct BuiltSpan {
  std::uint64_t fingerprint = 0;
  double line_m = 0;   ///< Along the line that lanes keep to.
  double curve_m = 0;  ///< Along the curve, right into its corners.
  float room_m = 0;    ///< It would be built the same for any half width up to this.
  /// That begin in it. It and the spans up to the next that has any are a run, and are rebuilt as
  /// one.
  std::uint32_t pieces = 0;

  static void fields(auto& self, auto&& visit) { visit("pieces", self.pieces); }
};

/// A point that an edit has kept: how far along the road it was, and is.
struct Landmark {
  double old_m;
  double new_m;
};

struct Layout {
  struct Start {
    double line_m = 0;
    double curve_m = 0;
  };
  struct Change {
    std::vector<SpliceOf<BuiltSpan>> spans;
    std::vector<SpliceOf<Piece>> pieces;
    std::vector<Landmark> landmarks;  ///< In order. They lie in what is rebuilt, and at its ends.
    SegmentId next_id = 0;
    double half_width_m = 0;
    double length_m = 0;  ///< These two are the whole road's.
    double turn = 0;
  };

  /// What must be rebuilt for these settings. Throws InvalidInput, naming a point.
  [[nodiscard]] Change plan(const SplineSettings& settings, std::span<const Provenance> provenance,
                            double new_half_width_m) const;
  void apply(const Change& change);

  std::vector<BuiltSpan> spans;        ///< By point.
  std::vector<Start> starts{Start{}};  ///< Of each span, and then the end of the last.
  std::vector<Piece> pieces;
  SegmentId next_id = 0;
  double half_width_m = 0;
  double turn = 0;

  /// Where the seams lie depends on the edits that there have been.
  static void fields(auto& self, auto&& visit) {
    visit("spans", self.spans);
    visit("next_id", self.next_id);
  }
};

}  // namespace everroad
