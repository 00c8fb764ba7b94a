#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "server/host/limits.hpp"
#include "server/host/subscription.hpp"

namespace everroad::host {

/// All the watchers of one world, and what they share. It only ever reads the world.
class Audience {
 public:
  /// The world must outlive it.
  Audience(const World& world, const StreamLimits& limits);

  /// Sends the whole view at once. Throws InvalidInput, NotFound or Failure.
  void add(const v1::WatchRequest& request, const std::shared_ptr<Link>& link);
  /// Call it after each step and each batch of commands, while their events can be read.
  void world_changed();
  /// Offers a frame to each watcher that has not seen the world as it is now.
  void send_frames(bool real_time);
  /// Sends each watcher what it has not seen, however far behind it is, and then the reason.
  void dismiss(const Failure& reason);

  [[nodiscard]] bool up_to_date() const;
  [[nodiscard]] std::size_t size() const;

 private:
  Moment now();
  void log_events();
  void offer_frames(std::size_t max_backlog_bytes);
  void forget_ended();

  const World& world_;
  StreamLimits limits_;
  std::uint64_t revision_ = 1;
  EventLog log_;
  SharedPieces pieces_;
  std::vector<Subscription> subscriptions_;
};

}  // namespace everroad::host
