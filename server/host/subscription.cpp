#include "server/host/subscription.hpp"

#include <iterator>
#include <utility>

#include <fmt/core.h>

namespace everroad::host {

Subscription::Subscription(const std::shared_ptr<Link>& link, View view, const EventLog& log,
                           std::uint64_t first_event, Holdings holdings)
    : link_(link),
      view_(std::move(view)),
      log_(log),
      holdings_(std::move(holdings)),
      next_event_(first_event) {}

void Subscription::offer(const Moment& now) {
  const std::shared_ptr<Link> link = link_.lock();
  if (!link || !is_behind(now)) return;
  try {
    if (has_room(now, *link)) {
      catch_up(now, *link);
    } else if (std::exchange(skipped_revision_, now.revision) != now.revision) {
      ++skipped_frames_;
    }
  } catch (const std::exception& error) {
    end(failure_of(error));
  }
}

void Subscription::dismiss(const Moment& now, const Failure& reason) {
  try {
    if (const auto link = link_.lock(); link && is_behind(now)) catch_up(now, *link);
    end(reason);
  } catch (const std::exception& error) {
    end(failure_of(error));
  }
}

void Subscription::end(const Failure& failure) {
  if (const auto link = std::exchange(link_, {}).lock()) link->fail(failure);
}

bool Subscription::ended() const {
  const std::shared_ptr<Link> link = link_.lock();
  return !link || link->gone();
}

bool Subscription::is_behind(const Moment& now) const {
  return sent_revision_ != now.revision;
}

bool Subscription::has_room(const Moment& now, const Link& link) {
  return link.backlog_bytes() <
         (now.real_time() ? now.limits.real_time_backlog_bytes : now.limits.stepped_backlog_bytes);
}

void Subscription::check_view_bytes(std::size_t bytes, const Moment& now) {
  if (bytes <= now.limits.view_bytes) return;
  throw Failure(Cause::kOverLimit,
                fmt::format("the view takes more than {} bytes a frame: choose a smaller "
                            "radius_m or pool_size, or a wider waypoint_spacing_m",
                            now.limits.view_bytes));
}

void Subscription::catch_up(const Moment& now, Link& link) {
  // A frame that goes out late, but before the world moves on, was not skipped after all.
  if (std::exchange(skipped_revision_, 0) == now.revision) --skipped_frames_;
  do {
    const std::uint64_t first_event = std::max(next_event_, log_.first());
    const std::uint64_t lost_events = first_event - next_event_;
    if (lost_events > 0) {
      sent_revision_ = 0;
      holdings_.segments.clear();
    }
    const auto outdated = holdings_.move_on_to(now.world.road());
    put_off_.clear();
    view_.look(now.world, in_view_);
    next_event_ = send(now,
                       {.since_revision = sent_revision_,
                        .road_changed = outdated.has_value(),
                        .outdated = outdated ? *outdated : std::span<const SegmentId>(),
                        .held = holdings_.segments,
                        .in_view = in_view_,
                        .skipped_frames = std::exchange(skipped_frames_, 0),
                        .lost_events = lost_events,
                        .first_event = first_event},
                       link);
    holdings_.segments.clear();
    std::ranges::set_difference(in_view_, put_off_, std::back_inserter(holdings_.segments));
    sent_revision_ = now.revision;
  } while (next_event_ < log_.end() || !put_off_.empty());
}

}  // namespace everroad::host
