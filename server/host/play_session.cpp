#include "server/host/play_session.hpp"

#include <utility>

#include <fmt/core.h>

#include "server/host/play_request.hpp"
#include "sim/math/invalid_input.hpp"

namespace everroad::host {
namespace {

void spend(Allowance& allowance, Rate rate, TimePoint now, std::string_view what) {
  if (allowance.take(now)) return;
  throw Failure(Cause::kFlooding,
                fmt::format("too many {}: the limit is {} a second, after the first {}", what,
                            rate.per_second, rate.burst));
}

}  // namespace

PlaySession::PlaySession(HostedWorld& hosted, v1::Open open, const std::shared_ptr<PlayLink>& link)
    : hosted_(hosted),
      link_(*link),
      open_(std::move(open)),
      place_(open_play(hosted, open_, link)),
      requests_(kRequestRate, hosted.moment().time),
      costly_requests_(kCostlyRequestRate, hosted.moment().time),
      counted_tick_(hosted.world().tick()) {}

void PlaySession::receive(std::string_view bytes) {
  // Requests may still be on their way from a client that has lost its seat.
  if (place_.subscription->ended()) return;
  const Moment now = hosted_.moment();
  count_request(now);
  const v1::PlayRequest request = read_play_request(bytes);
  place_.subscription->acknowledge(request.ack(), now.time);
  switch (request.what_case()) {
    case v1::PlayRequest::WHAT_NOT_SET: break;
    case v1::PlayRequest::kOpen: throw InvalidInput("only the first request may have `open`");
    case v1::PlayRequest::kInput: drive(request.input()); break;
    case v1::PlayRequest::kPing: answer_ping(request.ping(), now.time); break;
    case v1::PlayRequest::kLeave: leave(); break;
    default: attempt_costly(request, now.time);
  }
}

void PlaySession::count_request(const Moment& now) {
  const std::uint64_t ticks = now.world.tick() - std::exchange(counted_tick_, now.world.tick());
  if (!now.real_time()) requests_.grant(kRequestsPerSteppedTick * static_cast<double>(ticks));
  spend(requests_, kRequestRate, now.time, "requests");
}

void PlaySession::drive(const v1::Input& input) {
  Seat& seat = seat_for("input");
  seat.inputs.add(input.sequence(), command_of(input, seat.vehicle));
  if (!hosted_.stands_still()) return;
  // Steps come by another call, so only this can tell the client that it is safe to ask for one.
  v1::PlayResponse response;
  response.set_input_waiting(seat.inputs.last_received());
  answer(response);
}

void PlaySession::leave() {
  place_.subscription->end({Cause::kLeft, "the client has left"});
  if (place_.seat) hosted_.leave(*place_.seat);
}

void PlaySession::answer_ping(std::uint64_t ping, TimePoint now) {
  v1::PlayResponse response;
  response.mutable_pong()->set_ping(ping);
  response.mutable_pong()->set_server_time_us(hosted_.audience().play_feed().server_time_us(now));
  answer(response);
}

// Whether these can be done depends on the world, which a client knows only as it was.
void PlaySession::attempt_costly(const v1::PlayRequest& request, TimePoint now) {
  spend(costly_requests_, kCostlyRequestRate, now,
        "respawn, set_profile, start_race, follow and list_standings requests");
  try {
    do_costly(request);
    hosted_.show_if_still();
  } catch (const InvalidInput& error) {
    v1::PlayResponse response;
    response.mutable_refusal()->set_request(
        v1::PlayRequest::descriptor()->FindFieldByNumber(request.what_case())->name());
    response.mutable_refusal()->set_message(error.what());
    answer(response);
  }
}

void PlaySession::do_costly(const v1::PlayRequest& request) {
  if (request.has_respawn()) {
    apply(command_of(request.respawn(), seat_for("respawn").vehicle));
  } else if (request.has_set_profile()) {
    hosted_.set_profile(command_of(request.set_profile(), seat_for("set_profile").vehicle));
  } else if (request.has_start_race()) {
    start_race();
  } else if (request.has_follow()) {
    const World& world = hosted_.world();
    place_.subscription->follow(place_.seat
                                    ? seat_view(*place_.seat, request.follow(), open_, world)
                                    : spectator_view(request.follow(), open_, world));
  } else {
    if (!hosted_.world().race()) throw InvalidInput("this world has no race");
    place_.subscription->list_standings();
  }
}

void PlaySession::start_race() {
  std::ignore = seat_for("start_race");
  const std::optional<RaceStatus> race = hosted_.world().race();
  if (race && (race->phase == RacePhase::kCountdown || race->phase == RacePhase::kRunning)) {
    throw InvalidInput("a race is under way");
  }
  apply(StartRace());
}

void PlaySession::answer(const v1::PlayResponse& notice) {
  link_.count_answer(notice.ByteSizeLong());
  link_.send(notice);
}

void PlaySession::apply(const Command& command) {
  hosted_.apply({&command, 1});
}

Seat& PlaySession::seat_for(std::string_view request) const {
  if (!place_.seat) throw InvalidInput(fmt::format("`{}` needs a seat: open with `join`", request));
  return *place_.seat;
}

}  // namespace everroad::host
