#pragma once

// Questions about a world, in absolute coordinates. None changes it. Each throws InvalidInput for
// a point, lane or distance out of range, and NotFound for an unknown vehicle or focus.

#include <optional>

#include "sim/road/path.hpp"
#include "sim/world/world.hpp"

namespace everroad {

inline constexpr double kDefaultLookAheadM = 500;

struct PathSearch {
  glm::dvec3 point{};
  /// Searches this lane in place of the centre line.
  std::optional<int> lane;
  /// If the point is within `search_radius_m` of this focus, only the road around the focus is
  /// searched, in constant time, with the same result.
  std::optional<VehicleId> near_focus;
};

enum class SearchScope : std::uint8_t { kNearFocus, kWholePath };

template <typename Match>
struct Found {
  Match match;
  SearchScope scope;
};

struct VehicleAhead {
  VehicleState vehicle;
  double gap_m;  ///< Along the lane, to its nearer bumper: from the asker's bumper, or the point.
};

Found<PathPoint> closest_point(const World& world, const PathSearch& search);
Found<WaypointMatch> closest_waypoint(const World& world, const PathSearch& search);

/// The point of the centre line that a focus is abreast of. Constant time, and always current.
PathPoint focus_point(const World& world, VehicleId focus);

/// The unit vector from there to the path's point `distance_m` ahead, the way the focus is facing.
glm::vec3 direction_ahead(const World& world, VehicleId focus, double distance_m);
/// Likewise, from the closest point to `point`, along the centre line.
glm::vec3 direction_ahead(const World& world, const glm::dvec3& point, double distance_m);

/// None if the point lies beyond an end of the path.
std::optional<SegmentMatch> segment_holding(const World& world, const glm::dvec3& point);
SegmentMatch segment_holding(const World& world, VehicleId vehicle);

/// The nearest vehicle or obstacle that it faces, in either lane while it changes.
std::optional<VehicleAhead> vehicle_ahead(const World& world, VehicleId vehicle);
/// The nearest whose centre is ahead of the closest point on that lane.
std::optional<VehicleAhead> vehicle_ahead(const World& world, const glm::dvec3& point, int lane);

}  // namespace everroad
