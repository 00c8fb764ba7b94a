#include "server/host/play_opening.hpp"

#include <set>
#include <string>
#include <utility>

#include <fmt/core.h>

#include "server/host/play_request.hpp"
#include "sim/math/invalid_input.hpp"

namespace everroad::host {
namespace {

/// What is left of an earlier stream.
struct Remains {
  std::shared_ptr<Seat> seat;
  std::optional<std::uint64_t> next_event;
  std::string why_afresh;
};

Remains remains_of(HostedWorld& hosted, const v1::Resume& resume) {
  if (resume.epoch() != hosted.epoch()) {
    return {.why_afresh = "this is another world of that name, or the server has restarted"};
  }
  const EventLog& log = hosted.audience().play_feed().log();
  Remains remains{.seat = hosted.seats().find(resume.seat_token())};
  if (!remains.seat && !resume.seat_token().empty()) {
    remains.why_afresh = "no seat has that token: it was left, or its grace time has run out";
  } else if (!resume.has_next_event()) {
    remains.why_afresh = "`resume` has no `next_event`";
  } else if (resume.tick() > hosted.world().tick() || resume.next_event() > log.end()) {
    remains.why_afresh = "the world has not come that far";
  } else if (resume.next_event() < log.first()) {
    remains.why_afresh = "the world's log no longer holds the events since then";
  } else {
    remains.next_event = resume.next_event();
  }
  return remains;
}

// Geometry outlasts the log and the seat, so even a stream that starts afresh can keep it.
Holdings holdings_of(const HostedWorld& hosted, const v1::Resume& resume) {
  if (std::cmp_greater(resume.segments_size(), kMaxViewSegments)) {
    throw InvalidInput(fmt::format("resume.segments can name at most {}", kMaxViewSegments));
  }
  if (resume.epoch() != hosted.epoch() || !resume.has_road_revision() ||
      resume.road_revision() > hosted.world().road().revision()) {
    return {};
  }
  const std::set<SegmentId> ids(resume.segments().begin(), resume.segments().end());
  return {.segments = {ids.begin(), ids.end()}, .road_revision = resume.road_revision()};
}

// A client learns the kind of road only from the welcome, so the highway ignores its radius.
Target play_target(const v1::Target& aim, const v1::Open& open, const World& world) {
  Target target = target_of(aim, open);
  if (aim.has_radius_m()) target.radius_m = aim.radius_m();
  if (world.scenario().highway) target.radius_m.reset();
  return target;
}

View view_of(const Seat* seat, const v1::Open& open, const HostedWorld& hosted) {
  const World& world = hosted.world();
  if (seat != nullptr) return seat_view(*seat, v1::Target(), open, world);
  // Had the connection held, the view would have moved on from a focus that has left since. In
  // another epoch, its id may be a stranger's.
  const v1::Target& aim = open.spectate();
  const bool has_left = open.has_resume() && aim.has_focus() &&
                        (open.resume().epoch() != hosted.epoch() || !world.has_focus(aim.focus()));
  return spectator_view(has_left ? v1::Target() : aim, open, world);
}

void send_welcome(HostedWorld& hosted, const v1::Open& open, const Remains& remains,
                  const Place& place, PlayLink& link) {
  const Moment now = hosted.moment();
  v1::PlayResponse response;
  response.set_next_event(place.subscription->next_event());
  v1::Welcome& welcome = *response.mutable_welcome();
  welcome.set_clock_start_unix_us(hosted.audience().play_feed().clock_start_unix_us(now.time));
  welcome.set_epoch(hosted.epoch());
  const v1::Start resumption = remains.next_event ? v1::START_RESUMED : v1::START_AFRESH;
  welcome.set_start(open.has_resume() ? resumption : v1::START_NEW);
  welcome.set_afresh_reason(remains.why_afresh);
  if (place.seat) {
    welcome.set_seat_token(place.seat->token);
    welcome.set_vehicle(place.seat->vehicle);
    welcome.set_last_input(place.seat->inputs.last_received());
  }
  *welcome.mutable_scenario() = hosted.audience().play_feed().settings(now.world);
  welcome.set_hold_s(kDefaultHoldS);
  welcome.set_seat_grace_s(static_cast<float>(now.limits.seat_grace.count()));
  link.send(response);
}

}  // namespace

View spectator_view(const v1::Target& aim, const v1::Open& open, const World& world) {
  Target target = play_target(aim, open, world);
  target.spectator = true;
  return {target, world};
}

View seat_view(const Seat& seat, const v1::Target& aim, const v1::Open& open, const World& world) {
  if (aim.has_focus() || aim.has_vehicle()) {
    throw InvalidInput("a seat follows its own car or a point");
  }
  Target target = play_target(aim, open, world);
  target.focus = seat.vehicle;
  return {target, world};
}

Place open_play(HostedWorld& hosted, const v1::Open& open, const std::shared_ptr<PlayLink>& link) {
  Audience& audience = hosted.audience();
  PlayFeed& feed = audience.play_feed();
  audience.require_room(hosted.moment());
  Holdings holdings = holdings_of(hosted, open.resume());
  const Remains remains = open.has_resume() ? remains_of(hosted, open.resume()) : Remains();
  if (!remains.seat && !open.resume().seat_token().empty() && !open.has_join() &&
      !open.has_spectate()) {
    throw Failure(Cause::kSeatGone, remains.why_afresh);
  }

  // Before the join, so that a player hears of its own arrival.
  feed.expect_reader(hosted.moment());
  const std::uint64_t first_event = remains.next_event.value_or(feed.log().end());
  Place place{.seat = remains.seat};
  if (!place.seat && open.has_join()) {
    check_target(play_target(v1::Target(), open, hosted.world()), hosted.world());
    place.seat = hosted.join(command_of(open.join()), link->address());
  }
  place.subscription = std::make_shared<PlaySubscription>(
      open, link, view_of(place.seat.get(), open, hosted), place.seat, first_event,
      std::move(holdings), feed, hosted.moment());
  if (place.seat) place.seat->hand_to(place.subscription);

  send_welcome(hosted, open, remains, place, *link);
  audience.add_play_viewer(place.subscription);
  hosted.show_if_still();
  return place;
}

}  // namespace everroad::host
