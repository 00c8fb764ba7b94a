#pragma once

// A drawn road. It is kept as it was authored, in local space, and the lane graph's segments are
// derived from that: placed in the world, and for left-hand traffic perhaps turned round.

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "sim/math/rotation.hpp"
#include "sim/road/mesh.hpp"
#include "sim/road/road.hpp"
#include "sim/spline/edits.hpp"
#include "sim/spline/layout.hpp"
#include "sim/spline/spline_settings.hpp"

namespace everroad {

/// A point as an editor shows it. All three are absolute, with the handles that were left out as
/// they were chosen. A straight span's lie on it.
struct WorldPoint {
  glm::dvec3 position;
  glm::dvec3 handle_in;
  glm::dvec3 handle_out;
};

/// What a batch of edits does to the lane graph. Places and distances go the way that the road
/// runs.
struct SplinePlan {
  enum class Scope : std::uint8_t {
    kPart,     ///< Only what the splices hold has changed.
    kMeshes,   ///< That, and every mesh.
    kPlacing,  ///< Every segment has moved, but each is as long as it was.
    kWhole,
  };

  Scope scope = Scope::kPart;
  std::vector<Splice> splices;
  RoadForm form;
  LaneSettings section;
  double surface_m = 0;
  double length_m = 0;
  double turn = 0;
  std::vector<Landmark> landmarks;  ///< In order, and never empty.

  /// Where something belongs that was so far along the old road. It may be beyond an end.
  [[nodiscard]] double moved_m(double at_m) const;
  void apply(Road& road) const;
};

class Spline {
 public:
  /// A road that is narrower than `lanes` narrows them, down to `least_lane_m`. Throws
  /// InvalidInput.
  Spline(SplineSettings settings, const LaneSettings& lanes, double least_lane_m);

  /// The whole road for that handedness, in place of what `road` has.
  [[nodiscard]] SplinePlan whole_road(const Road& road, bool left_hand_traffic) const;
  /// Applies a batch, and gives what is then to be done to `road`. If the batch is refused, or
  /// `check` throws, nothing changes. Throws InvalidInput, beginning with `key`.
  SplinePlan edit(const std::string& key, std::span<const SplineEdit> edits, const Road& road,
                  const std::function<void(const SplinePlan&)>& check);

  /// As authored and since edited, whichever way the road is driven.
  [[nodiscard]] const SplineSettings& settings() const { return settings_; }
  /// Counts the batches of edits.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  [[nodiscard]] WorldPoint world_point(std::size_t index) const;

  // These are absolute, and go the way that `road` runs.

  /// Of the surface from one distance along the road to another. An end that lies between two
  /// samples is cut on the straight line between them.
  [[nodiscard]] std::vector<MeshSample> samples(const Road& road, Range along_m) const;
  /// The V of the first and the last of those.
  [[nodiscard]] Range v_range(const Road& road, Range along_m) const;
  /// The line that lanes keep to.
  [[nodiscard]] std::vector<Bezier> centre_line(const Road& road) const;
  [[nodiscard]] double v_per_m() const;

  static void fields(auto& self, auto&& visit) {
    visit("settings", self.settings_);
    visit("revision", self.revision_);
    visit("layout", self.layout_);
  }

 private:
  /// From local space to the world.
  struct Transform {
    explicit Transform(const Placement& placement)
        : origin(placement.position()), rotation(Rotation::by(placement.turn_rad)) {}

    [[nodiscard]] glm::dvec3 point(const glm::dvec3& local) const {
      return origin + rotation.apply(local);
    }
    [[nodiscard]] SegmentShape shape(const Piece& piece, bool turned_round) const;

    glm::dvec3 origin;
    Rotation rotation;
  };

  /// A stretch of road as authored: its spans, and from where to where it runs along their curves.
  struct Stretch {
    std::size_t first_span;
    std::size_t last_span;
    Range curve_m;
  };

  [[nodiscard]] Stretch stretch(const Road& road, Range along_m) const;
  [[nodiscard]] double v_at(const Road& road, double curve_m) const;
  [[nodiscard]] double surface_m() const {
    return settings_.width_m.value_or(lanes_.carriageway_m());
  }
  [[nodiscard]] LaneSettings section() const;
  /// With no splices or landmarks yet.
  [[nodiscard]] SplinePlan outline(bool left_hand_traffic, double length_m, double turn) const;
  [[nodiscard]] Splice all_segments(const Road& road, bool turned_round) const;
  [[nodiscard]] std::vector<Splice> placed(const std::vector<SpliceOf<Piece>>& splices,
                                           const Road& road) const;

  SplineSettings settings_;
  LaneSettings lanes_;
  double least_lane_m_;
  std::uint64_t revision_ = 0;
  Layout layout_;
};

}  // namespace everroad
