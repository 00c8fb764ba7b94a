#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/road/road.hpp"
#include "sim/traffic/vehicle_state.hpp"

namespace everroad::host {

/// Finds the segments of a finite road whose centre line comes within a radius of something.
class Vicinity {
 public:
  explicit Vicinity(double radius_m) : radius_m_(radius_m) {}

  /// Each replaces `segments`, by rising id.
  void of_point(const Road& road, const glm::dvec3& point, std::vector<SegmentId>& segments);
  void of_vehicle(const Road& road, const VehicleState& vehicle, std::vector<SegmentId>& segments);

  [[nodiscard]] double radius_m() const { return radius_m_; }

 private:
  /// Searches the whole road, but only if it has changed, or `point` has strayed over `slack_m`
  /// from the centre of the last search. To make up for that, it reaches `slack_m` further.
  const std::vector<SegmentId>& search(const Road& road, const glm::dvec3& point, double slack_m);

  double radius_m_;
  glm::dvec3 centre_{};
  std::optional<std::uint64_t> road_revision_;
  std::vector<SegmentId> found_;
};

/// Absolute.
glm::dvec3 start_of(const Segment& segment);

}  // namespace everroad::host
