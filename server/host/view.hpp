#pragma once

#include <optional>
#include <vector>

#include "everroad/v1/watch.pb.h"
#include "sim/world/world.hpp"

namespace everroad::host {

/// Selects the chunks that one viewer sees, among those that exist.
class View {
 public:
  /// Throws InvalidInput or NotFound.
  View(const v1::WatchRequest& request, const World& world);

  [[nodiscard]] std::optional<Focus> focus(const World& world) const;
  /// By rising id. Throws NotFound once the vehicle that it follows is gone.
  [[nodiscard]] std::vector<SegmentId> segments(const World& world) const;

 private:
  double radius_m_;
  std::optional<VehicleId> vehicle_;
  bool follows_focus_ = false;
  std::vector<SegmentId> fixed_;  ///< What is seen from a point.
};

}  // namespace everroad::host
