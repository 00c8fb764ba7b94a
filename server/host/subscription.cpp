#include "server/host/subscription.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "proto/codec/vehicle.hpp"

namespace everroad::host {

Subscription::Subscription(const v1::WatchRequest& request, const std::shared_ptr<Link>& link,
                           const Moment& now)
    : link_(link),
      view_(request, now.world),
      with_lane_state_(request.lane_state()),
      next_event_(now.first_event_for_newcomer()) {}

void Subscription::offer(const Moment& now, std::size_t max_backlog_bytes) {
  const std::shared_ptr<Link> link = link_.lock();
  if (!link || has_seen(now.revision)) return;
  if (link->backlog_bytes() >= max_backlog_bytes) {
    if (std::exchange(skipped_revision_, now.revision) != now.revision) ++skipped_frames_;
    return;
  }
  // A frame that goes out late, but before the world moves on, was not skipped after all.
  if (skipped_revision_ == now.revision) --skipped_frames_;
  try {
    do {
      link->send(next_frame(now));
    } while (next_event_ < now.log.end());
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

v1::WatchResponse Subscription::header_at(const Moment& now) const {
  v1::WatchResponse header;
  header.set_tick(now.world.tick());
  header.set_time_s(now.world.time_s());
  header.set_skipped_frames(skipped_frames_);
  header.set_first_event_number(std::max(next_event_, now.log.first()));
  header.set_lost_events(header.first_event_number() - next_event_);
  header.set_whole_view(sent_revision_ == 0 || header.lost_events() > 0);
  if (const auto focus = view_.focus(now.world)) {
    codec::write(*focus, now.world, header.mutable_focus());
  }
  return header;
}

Frame Subscription::next_frame(const Moment& now) {
  v1::WatchResponse header = header_at(now);
  if (header.whole_view()) segments_.clear();
  std::vector<SegmentId> in_view = view_.segments(now.world);
  std::ranges::set_difference(segments_, in_view,
                              google::protobuf::RepeatedFieldBackInserter(header.mutable_left()));

  Frame frame;
  frame.add(codec::to_piece(header));
  std::size_t geometry_bytes = 0;
  for (const SegmentId id : in_view) {
    if (!std::ranges::binary_search(segments_, id)) {
      frame.add(now.pieces.geometry(now.world, id));
      geometry_bytes += frame.pieces.back()->size();
    }
    frame.add(now.pieces.chunk(now.world, id, with_lane_state_));
    if (frame.bytes > now.limits.view_bytes) {
      throw Failure(Cause::kOverLimit,
                    fmt::format("the view takes more than {} bytes a frame: choose a smaller "
                                "radius_m or pool_size, or a wider waypoint_spacing_m",
                                now.limits.view_bytes));
    }
  }
  next_event_ = header.first_event_number();
  add_events(now, geometry_bytes, frame);

  segments_ = std::move(in_view);
  sent_revision_ = now.revision;
  skipped_frames_ = 0;
  return frame;
}

// An event that is over the limit by itself goes alone, in a frame that brings no geometry.
void Subscription::add_events(const Moment& now, std::size_t news_bytes, Frame& frame) {
  for (; next_event_ < now.log.end(); ++next_event_) {
    const codec::Piece& event = now.log.at(next_event_);
    if (news_bytes > 0 && news_bytes + event->size() > now.limits.news_bytes) {
      v1::WatchResponse ending;
      ending.set_more_events(true);
      frame.add(codec::to_piece(ending));
      return;
    }
    news_bytes += event->size();
    frame.add(event);
  }
}

}  // namespace everroad::host
