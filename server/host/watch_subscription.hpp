#pragma once

#include "server/host/subscription.hpp"
#include "server/host/watch_feed.hpp"

namespace everroad::host {

/// A subscription in the plain encoding.
class WatchSubscription final : public Subscription {
 public:
  /// Throws InvalidInput or NotFound.
  WatchSubscription(const v1::WatchRequest& request, const std::shared_ptr<WatchLink>& link,
                    WatchFeed& feed, const Moment& now);

 protected:
  std::uint64_t send(const Moment& now, const Update& update, Link& link) override;

 private:
  /// Returns the size of the geometry among them.
  std::size_t add_segments(const Moment& now, const Update& update, Frame& frame);
  std::uint64_t add_events(const Moment& now, std::uint64_t next, std::size_t news_bytes,
                           Frame& frame) const;

  WatchFeed& feed_;
  bool with_lane_state_;
  bool with_meshes_;
};

}  // namespace everroad::host
