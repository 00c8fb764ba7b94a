#pragma once

#include <optional>
#include <vector>

#include "proto/codec/geometry.hpp"
#include "server/host/vicinity.hpp"
#include "sim/world/world.hpp"

namespace everroad::host {

/// What a view is of. At most one of the first three is set, but a seat's view of a point has its
/// focus too.
struct Target {
  std::optional<VehicleId> focus;
  std::optional<VehicleId> vehicle;
  std::optional<glm::dvec3> point;
  std::optional<double> radius_m;
  /// It picks a player over the pace car, and moves on even from a focus that was named.
  bool spectator = false;
};

/// From a message with a `target`, and one with a `radius_m`.
Target target_of(const auto& aim, const auto& reach) {
  Target target;
  if (aim.has_focus()) target.focus = aim.focus();
  if (aim.has_vehicle()) target.vehicle = aim.vehicle();
  if (aim.has_point_m()) target.point = codec::from_message(aim.point_m());
  if (reach.has_radius_m()) target.radius_m = reach.radius_m();
  return target;
}

/// Throws InvalidInput if no such view can be had on this road.
void check_target(const Target& target, const World& world);

/// Selects the chunks that one viewer sees, among those that exist.
class View {
 public:
  /// Throws InvalidInput or NotFound.
  View(const Target& target, const World& world);

  /// Replaces `segments` with those in view, by rising id. Throws NotFound once the vehicle that it
  /// follows is gone, unless it may move on.
  void look(const World& world, std::vector<SegmentId>& segments);

  /// These two are as of the last look.
  [[nodiscard]] std::optional<VehicleId> followed() const { return vehicle_; }
  [[nodiscard]] std::optional<VehicleId> focus() const {
    return follows_focus_ ? vehicle_ : std::nullopt;
  }

 private:
  void check_point(const World& world) const;
  void pick_target(const World& world);

  Vicinity vicinity_;
  std::optional<glm::dvec3> point_;
  bool prefers_players_;
  bool moves_on_;
  bool follows_focus_ = false;
  bool awaits_player_ = false;  ///< It would have picked one, had there been any.
  std::optional<VehicleId> vehicle_;
};

}  // namespace everroad::host
