#include "server/host/watch_subscription.hpp"

#include "proto/codec/vehicle.hpp"

namespace everroad::host {

WatchSubscription::WatchSubscription(const v1::WatchRequest& request,
                                     const std::shared_ptr<WatchLink>& link, WatchFeed& feed,
                                     const Moment& now)
    : Subscription(link, View(target_of(request, request), now.world), feed.log(),
                   feed.first_event_for_newcomer(now)),
      feed_(feed),
      with_lane_state_(request.lane_state()),
      with_meshes_(request.meshes()) {}

std::uint64_t WatchSubscription::send(const Moment& now, const Update& update, Link& link) {
  auto header = update.header<v1::WatchResponse>(now);
  header.set_time_s(now.world.time_s());
  header.set_first_event_number(update.first_event);
  header.set_lost_events(update.lost_events);
  if (const auto focus = view().focus()) {
    codec::write(now.world.focus(*focus), now.world, header.mutable_focus());
  }

  Frame frame;
  frame.add(codec::to_piece(header));
  const std::size_t geometry_bytes = add_segments(now, update, frame);
  const std::uint64_t next = add_events(now, update.first_event, geometry_bytes, frame);
  static_cast<WatchLink&>(link).send(frame);
  return next;
}

std::size_t WatchSubscription::add_segments(const Moment& now, const Update& update, Frame& frame) {
  std::size_t geometry_bytes = 0;
  std::size_t put_off_bytes = 0;
  for (const SegmentId id : update.in_view) {
    check_view_bytes(frame.bytes + put_off_bytes, now);
    if (!update.holds(id)) {
      const codec::Piece& geometry = feed_.geometry(now.world, id, with_meshes_);
      if (geometry_bytes > 0 && geometry_bytes + geometry->size() > now.limits.geometry_bytes) {
        put_off(id);
        put_off_bytes += geometry->size();
        continue;
      }
      geometry_bytes += geometry->size();
      frame.add(geometry);
    } else if (update.tells_of_road()) {
      frame.add(feed_.kept(now.world, id));
    }
    frame.add(feed_.chunk(now.world, id, with_lane_state_));
  }
  check_view_bytes(frame.bytes + put_off_bytes, now);
  if (put_off_bytes > 0) {
    v1::WatchResponse ending;
    ending.set_more_segments(true);
    frame.add(codec::to_piece(ending));
  }
  return geometry_bytes;
}

// An event that is over the limit by itself goes alone, in a frame that brings no geometry.
std::uint64_t WatchSubscription::add_events(const Moment& now, std::uint64_t next,
                                            std::size_t news_bytes, Frame& frame) const {
  for (; next < feed_.log().end(); ++next) {
    const codec::Piece& event = feed_.log().at(next).piece;
    if (news_bytes > 0 && news_bytes + event->size() > now.limits.news_bytes) {
      v1::WatchResponse ending;
      ending.set_more_events(true);
      frame.add(codec::to_piece(ending));
      break;
    }
    news_bytes += event->size();
    frame.add(event);
  }
  return next;
}

}  // namespace everroad::host
