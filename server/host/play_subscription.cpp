#include "server/host/play_subscription.hpp"

#include <utility>

#include <fmt/core.h>

namespace everroad::host {

PlaySubscription::PlaySubscription(const v1::Open& open, const std::shared_ptr<PlayLink>& link,
                                   View view, std::shared_ptr<const Seat> seat,
                                   std::uint64_t first_event, Holdings holdings, PlayFeed& feed,
                                   const Moment& now)
    : Subscription(link, std::move(view), feed.log(), first_event, std::move(holdings)),
      feed_(feed),
      seat_(std::move(seat)),
      pacer_(now.world.scenario().frame_rate()),
      all_events_(open.all_events()),
      detail_{.lane_waypoints = open.lane_waypoints(), .mesh = open.meshes()} {}

void PlaySubscription::follow(View next) {
  view() = std::move(next);
  view_changed_ = true;
}

bool PlaySubscription::is_behind(const Moment& now) const {
  return Subscription::is_behind(now) || sent_mode_ != now.mode || view_changed_ ||
         wants_standings_;
}

// Where the clock does not run, no frame grows stale, and the client may well be the one that
// steps.
bool PlaySubscription::has_room(const Moment& now, const Link& link) {
  const bool room =
      Subscription::has_room(now, link) && (!now.real_time() || pacer_.has_room(now.time));
  if (room || !now.real_time()) {
    blocked_since_.reset();
  } else if (!blocked_since_) {
    blocked_since_ = now.time;
  } else if (now.time - *blocked_since_ >= kStallTimeout) {
    throw Failure(Cause::kStalled,
                  fmt::format("no frame was acknowledged for {} s: send `ack` for each frame that "
                              "has `ack_now`",
                              kStallTimeout.count()));
  }
  return room;
}

std::uint64_t PlaySubscription::send(const Moment& now, const Update& update, Link& link) {
  thread_local std::string frame;  // Its memory is used again.
  frame.clear();
  add_chunks(now, update, frame);
  add_events(now, update, frame);
  if (update.whole_view()) frame += feed_.roster(now.world);
  feed_.race().update(now);
  add_race(update, frame);
  add_car(now, update, frame);

  next_header(now, update).AppendToString(&frame);
  static_cast<PlayLink&>(link).send(frame);
  view_changed_ = false;
  return feed_.log().end();
}

v1::PlayResponse PlaySubscription::next_header(const Moment& now, const Update& update) {
  auto header = update.header<v1::PlayResponse>(now);
  if (now.real_time()) {
    header.set_ack_now(pacer_.send(now.time));
  } else {
    pacer_.send_untimed();
  }
  header.set_frame(pacer_.sent());
  header.set_server_time_us(feed_.server_time_us(now.time));
  if (update.first_event != feed_.log().end() || update.whole_view()) {
    header.set_next_event(feed_.log().end());
  }
  header.set_events_lost(update.lost_events > 0);
  if (std::exchange(sent_mode_, now.mode) != now.mode || update.whole_view()) {
    header.set_world_mode(now.mode);
  }
  if (seat_ && seat_->inputs.last_applied() != 0) {
    header.set_last_input(seat_->inputs.last_applied());
    header.set_last_input_age_ticks(now.world.tick() - seat_->inputs.applied_at_tick());
  }
  return header;
}

void PlaySubscription::add_chunks(const Moment& now, const Update& update, std::string& frame) {
  for (const SegmentId id : update.in_view) {
    const bool held = update.holds(id);
    if (!held) {
      frame += feed_.chunks().geometry(now, id, detail_);
    } else if (update.tells_of_road()) {
      frame += feed_.chunks().kept(now, id);
    }
    frame += feed_.chunks().vehicles(now, id, held ? update.since_revision : 0);
    check_view_bytes(frame.size(), now);
  }
}

void PlaySubscription::add_events(const Moment& now, const Update& update, std::string& frame) {
  for (std::uint64_t number = update.first_event; number < feed_.log().end(); ++number) {
    const LoggedEvent& event = feed_.log().at(number);
    if (!all_events_ && !event.concern.includes(view().followed(), update.in_view)) continue;
    frame += *event.piece;
    if (event.concern.new_in_roster != 0 && !update.whole_view()) {
      frame += feed_.roster_entry(now.world, event.concern.new_in_roster);
    }
  }
}

void PlaySubscription::add_race(const Update& update, std::string& frame) {
  if (std::exchange(wants_standings_, false)) {
    frame += feed_.race().everyone();
  } else if (feed_.race().leaders().changed_at_revision > update.since_revision) {
    frame += feed_.race().leaders().bytes;
  }
}

void PlaySubscription::add_car(const Moment& now, const Update& update, std::string& frame) {
  const std::optional<VehicleId> focus = view().focus();
  const bool is_new = std::exchange(sent_focus_, focus) != focus;
  if (!focus) return;
  const SharedCars::Car& car = feed_.cars().of(now, *focus, feed_.race());
  frame += car.motion;
  if (seat_) append_handling(now.world, *focus, frame);
  if (is_new || car.status.changed_at_revision > update.since_revision) frame += car.status.bytes;
}

}  // namespace everroad::host
