#include "server/host/audience.hpp"

#include <algorithm>
#include <functional>
#include <limits>

#include <fmt/core.h>

namespace everroad::host {

constexpr std::size_t kAnyBacklog = std::numeric_limits<std::size_t>::max();

Audience::Audience(const World& world, const StreamLimits& limits)
    : world_(world), limits_(limits), log_(limits.log_bytes) {
  log_events();
}

void Audience::add(const v1::WatchRequest& request, const std::shared_ptr<Link>& link) {
  forget_ended();
  if (subscriptions_.size() >= limits_.watchers) {
    throw Failure(Cause::kOverLimit,
                  fmt::format("a world can have at most {} watchers", limits_.watchers));
  }
  subscriptions_.emplace_back(request, link, now()).offer(now(), kAnyBacklog);
}

void Audience::world_changed() {
  ++revision_;
  pieces_.clear();
  if (subscriptions_.empty()) {
    log_.skip(world_.events().size());
    return;
  }
  log_events();
}

void Audience::send_frames(bool real_time) {
  offer_frames(real_time ? limits_.real_time_backlog_bytes : limits_.stepped_backlog_bytes);
}

void Audience::dismiss(const Failure& reason) {
  offer_frames(kAnyBacklog);
  for (Subscription& subscription : subscriptions_) subscription.end(reason);
  subscriptions_.clear();
}

bool Audience::up_to_date() const {
  return std::ranges::all_of(subscriptions_, [&](const Subscription& subscription) {
    return subscription.has_seen(revision_);
  });
}

std::size_t Audience::size() const {
  return std::ranges::count_if(subscriptions_, std::not_fn(&Subscription::ended));
}

Moment Audience::now() {
  return {world_, revision_, log_, pieces_, limits_};
}

void Audience::log_events() {
  for (const Event& event : world_.events()) log_.append(codec::event_piece(event, world_));
}

void Audience::offer_frames(std::size_t max_backlog_bytes) {
  forget_ended();
  std::uint64_t oldest_unread = now().first_event_for_newcomer();
  for (Subscription& subscription : subscriptions_) {
    subscription.offer(now(), max_backlog_bytes);
    oldest_unread = std::min(oldest_unread, subscription.next_event());
  }
  log_.drop_before(oldest_unread);
}

void Audience::forget_ended() {
  std::erase_if(subscriptions_, std::mem_fn(&Subscription::ended));
}

}  // namespace everroad::host
