#pragma once

#include <memory>

#include "everroad/v1/play.pb.h"
#include "server/host/hosted_world.hpp"
#include "server/host/play_subscription.hpp"

namespace everroad::host {

/// A client's place in a world.
struct Place {
  std::shared_ptr<PlaySubscription> subscription;
  std::shared_ptr<Seat> seat;  ///< Null for a spectator.
};

/// Joins, spectates or resumes, and sends the welcome. What it refuses, it throws.
Place open_play(HostedWorld& hosted, const v1::Open& open, const std::shared_ptr<PlayLink>& link);

/// These two throw InvalidInput or NotFound.
View seat_view(const Seat& seat, const v1::Target& aim, const v1::Open& open, const World& world);
View spectator_view(const v1::Target& aim, const v1::Open& open, const World& world);

}  // namespace everroad::host
