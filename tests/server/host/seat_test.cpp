// Seats, their inputs and what is refused, with a fake clock and fake links.

#include <algorithm>
#include <list>

#include <fmt/core.h>

#include "server/host/play_request.hpp"
#include "tests/server/host/play_fakes.hpp"

namespace everroad::host {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

constexpr std::string_view kEmptyRoad = R"(
    seed = 1
    lanes = {forward = 3, oncoming = 0}
    highway = {min_curve_deg = 0, max_curve_deg = 0}
    traffic = {density_per_lane_km = 0})";
constexpr std::string_view kRoomyRing = "ring = {length_m = 20000}\ntraffic = {count = 0}";
const std::string kFree = "join {mode: DRIVING_MODE_FREE start_m: 5000 lane: 1}";
const std::string kAssisted = "join {mode: DRIVING_MODE_ASSIST start_m: 5000 lane: 1}";

TEST(Seat, ComesWithATokenThatNobodyElseIsSent) {
  Rig rig("", v1::WORLD_MODE_REAL_TIME);
  Player other(rig, "join {} all_events: true");
  Player player(rig, R"(join {name: "Blue" properties {name: "colour" value: "#00f"}})");
  const std::string token = player.view.welcome.seat_token();
  EXPECT_EQ(token.size(), 32);
  EXPECT_NE(token, other.view.welcome.seat_token());
  run_with(rig, 1s, player, other);
  EXPECT_EQ(other.view.players.at(player.vehicle()).properties(0).value(), "#00f");
  EXPECT_TRUE(player.view.car->has_handling());
  for (const v1::PlayResponse& frame : other.frames) {
    EXPECT_THAT(frame.SerializeAsString(), testing::Not(HasSubstr(token)));
  }
  EXPECT_EQ(std::ranges::count_if(other.frames, &v1::PlayResponse::players_size), 1);
}

TEST(Seat, DrivesJustAsTheSameCommandsWouldAtTheTicksThatItIsTold) {
  Rig rig(kEmptyRoad, v1::WORLD_MODE_REAL_TIME);
  Player player(rig, kFree);
  World bare = rig.world();
  const Command first = Drive{.player = player.vehicle(), .hold_s = 0.5};
  bare.step({&first, 1});
  rig.run_for(20ms);
  for (int sequence = 1; sequence <= 40; ++sequence) {
    const double steering = (sequence % 5 - 2) / 64.0;
    player.send(fmt::format("input {{sequence: {} throttle: 1 steering: {}}}", sequence, steering));
    rig.run_for(50ms + 1ms * (sequence % 7));
    player.read();
    const v1::PlayResponse& frame = player.frames.back();
    ASSERT_EQ(frame.last_input(), sequence);
    while (bare.tick() < frame.tick() - frame.last_input_age_ticks()) bare.step();
    const Command drive =
        Drive{.player = player.vehicle(), .steering = steering, .throttle = 1, .hold_s = 0.5};
    bare.step({&drive, 1});
  }
  while (bare.tick() < rig.world().tick()) bare.step();
  EXPECT_EQ(bare.hash(), rig.world().hash());
}

TEST(Seat, ASilentCarBrakesToAHaltUnlessItIsOnAutopilot) {
  Rig rig(kEmptyRoad, v1::WORLD_MODE_REAL_TIME);
  Player never_spoke(rig, "join {mode: DRIVING_MODE_ASSIST start_m: 9000}");
  Player fell_silent(rig, kFree);
  Player autopilot(rig, "join {start_m: 20000}");
  fell_silent.send("input {sequence: 1 throttle: 1}");
  run_with(rig, 20s, never_spoke, fell_silent, autopilot);
  for (const Player* halted : {&never_spoke, &fell_silent}) {
    EXPECT_LT(rig.world().vehicle(halted->vehicle()).speed_mps, 0.01);
    EXPECT_TRUE(halted->view.status->held());
  }
  EXPECT_GT(rig.world().vehicle(autopilot.vehicle()).speed_mps, 10);
}

TEST(Seat, IgnoresStaleInputsAndLosesNothingOfThoseWithinATick) {
  Rig rig(kEmptyRoad, v1::WORLD_MODE_LOCK_STEP);
  Player player(rig, kFree);
  player.send("input {sequence: 5 mode: DRIVING_MODE_ASSIST manoeuvre: MANOEUVRE_LEFT}");
  player.send("input {sequence: 6 speed_mps: 21}");
  player.send("input {sequence: 7 hold_s: 10}");
  player.send("input {sequence: 7 speed_mps: 1}");
  player.send("input {sequence: 2 mode: DRIVING_MODE_AUTOPILOT}");
  player.read();
  EXPECT_EQ(player.notices.back().input_waiting(), 7);
  EXPECT_EQ(player.view.last_input, 0);

  rig.step(540);
  player.read();
  EXPECT_EQ(player.view.last_input, 7);
  EXPECT_EQ(player.frames.back().last_input_age_ticks(), 540);
  EXPECT_EQ(player.focus().mode, DrivingMode::kAssist);
  EXPECT_EQ(player.focus().cruise_speed_mps, 21);
  EXPECT_EQ(rig.world().vehicle(player.vehicle()).lane_state.lane, 2);
}

TEST(Inputs, GiveEachManoeuvreATickOfItsOwn) {
  InputQueue inputs({});
  inputs.add(1, {.manoeuvre = Manoeuvre::kLeft});
  inputs.add(2, {.manoeuvre = Manoeuvre::kLeft});
  inputs.add(3, {.throttle = 1, .manoeuvre = Manoeuvre::kOvertake});
  const Drive first = *inputs.take(10);
  EXPECT_EQ(first.throttle, 1);
  EXPECT_EQ(first.manoeuvre, Manoeuvre::kLeft);
  EXPECT_EQ(inputs.take(11)->manoeuvre, Manoeuvre::kOvertake);
  EXPECT_FALSE(inputs.take(12));
  EXPECT_EQ(inputs.applied_at_tick(), 10);
}

TEST(Seat, IsTakenOverByWhoeverComesWithItsToken) {
  Rig rig(kEmptyRoad, v1::WORLD_MODE_REAL_TIME);
  Player first(rig, kAssisted);
  first.send("input {sequence: 3 speed_mps: 10}");
  const auto resume_with = [&](const std::string& token) {
    return Player(
        rig, fmt::format(R"(resume {{epoch: {} seat_token: "{}"}})", rig.hosted.epoch(), token));
  };
  EXPECT_EQ(resume_with(std::string(32, '0')).ending().reason(), v1::END_REASON_SEAT_GONE);
  EXPECT_FALSE(first.link->closed);

  const Player second = resume_with(first.view.welcome.seat_token());
  EXPECT_EQ(second.vehicle(), first.vehicle());
  EXPECT_EQ(second.view.welcome.last_input(), 3);
  EXPECT_EQ(first.ending().reason(), v1::END_REASON_TAKEN_OVER);
  first.send("input {sequence: 4 speed_mps: 30}");
  first.send("leave {}");
  rig.run_for(50ms);
  EXPECT_EQ(second.focus().cruise_speed_mps, 10);
}

TEST(Seat, WaitsOutTheGraceTimeInEveryMode) {
  for (const auto mode : {v1::WORLD_MODE_REAL_TIME, v1::WORLD_MODE_LOCK_STEP}) {
    Rig rig(kEmptyRoad, mode);
    Player player(rig, kFree);
    const VehicleId vehicle = player.vehicle();
    for (int round = 0; round < 2; ++round) {
      run_with(rig, 1s, player);
      player.cut();
      rig.run_for(29s);
      player.connect();
      EXPECT_EQ(player.view.welcome.start(), v1::START_RESUMED);
      EXPECT_EQ(player.vehicle(), vehicle);
    }
    player.cut();
    rig.run_for(31s);
    EXPECT_FALSE(rig.world().has_focus(vehicle));
    player.connect();
    EXPECT_EQ(player.view.welcome.start(), v1::START_AFRESH);
    EXPECT_GT(player.vehicle(), vehicle);
  }
}

TEST(Seat, IsFreeAtOnceWhenItsPlayerLeavesOrIsRemoved) {
  Rig rig("race = {min_players = 1, max_players = 1}", v1::WORLD_MODE_REAL_TIME);
  Player leaving(rig, "join {}");
  EXPECT_EQ(Player(rig, "join {}").ending().reason(), v1::END_REASON_FULL);
  leaving.send("leave {}");
  EXPECT_EQ(leaving.ending().reason(), v1::END_REASON_LEFT);

  Player removed(rig, "join {}");
  EXPECT_EQ(rig.hosted.describe().players(), 1);
  rig.apply(RemovePlayer{.player = removed.vehicle()});
  EXPECT_EQ(removed.ending().reason(), v1::END_REASON_SEAT_GONE);
  EXPECT_TRUE(rig.hosted.seats().empty());
}

TEST(Seat, LeavesItsCarBehindOnlyWhileThatHoldsTheHighway) {
  Rig rig("players = [{}]", v1::WORLD_MODE_REAL_TIME);
  Player player(rig, "join {}");
  rig.apply(RemovePlayer{.player = 1});
  player.cut();
  rig.run_for(31s);
  EXPECT_TRUE(rig.hosted.seats().empty());
  EXPECT_TRUE(rig.world().has_focus(player.vehicle()));

  const Player next(rig, "join {}");
  EXPECT_FALSE(rig.world().has_focus(player.vehicle()));
  next.send("leave {}");
  rig.apply(JoinPlayer());
  rig.run_for(1s);
  EXPECT_FALSE(rig.world().has_focus(next.vehicle()));
  EXPECT_EQ(rig.world().player_count(), 1);
}

TEST(Seat, RespawnsAndChangesItsOwnProfileOnly) {
  Rig rig(kEmptyRoad, v1::WORLD_MODE_PAUSED);
  Player player(rig, kFree);
  Player spectator(rig, "");
  player.send("respawn {}");
  player.send(R"(set_profile {name: "Red"})");
  player.send(R"(set_profile {player: 1 name: "Not mine"})");
  spectator.send("respawn {}");
  player.read();
  spectator.read();
  EXPECT_EQ(std::ranges::count_if(player.events, &v1::Event::has_respawned), 1);
  EXPECT_EQ(spectator.view.players.at(player.vehicle()).name(), "Red");
  EXPECT_THAT(player.notices.back().refusal().message(), HasSubstr("only name its own car"));
  EXPECT_THAT(spectator.notices.back().refusal().message(), HasSubstr("needs a seat"));
  spectator.expect_exact_view();
}

TEST(BadClient, IsToldWhatWasWrongAndChangesNothing) {
  const auto bytes = [](const char* text) {
    return parsed<v1::PlayRequest>(text).SerializeAsString();
  };
  for (const auto& [request, message] : std::vector<std::pair<std::string, std::string>>{
           {bytes("input {sequence: 1 steering: nan}"), "input.steering = nan"},
           {bytes("input {sequence: 1 throttle: 1.5}"), "input.throttle = 1.5"},
           {bytes("input {sequence: 1 brake: -inf}"), "input.brake = -inf"},
           {bytes("input {sequence: 1 speed_mps: -1}"), "input.speed_mps = -1"},
           {bytes("input {sequence: 1 hold_s: 11}"), "from 0 to 10"},
           {bytes("input {sequence: 1 mode: 9}"), "input.mode"},
           {bytes("input {throttle: 1}"), "count from 1"},
           {bytes("ack: 2"), "the last frame sent was 1"},
           {bytes("open {}"), "only the first"},
           {"\xff\xff", "not a well-formed"},
           {"\x78\x01", "field number 15 is unknown"},
           {"\x1a\x04\x08\x01\x78\x01", "field number 15 is unknown"},
           {std::string(20'000, 'x'), "at most 16384 bytes"}}) {
    Rig rig(kEmptyRoad, v1::WORLD_MODE_PAUSED);
    Player player(rig, kFree);
    player.send_bytes(request);
    EXPECT_EQ(player.ending().reason(), v1::END_REASON_INVALID) << message;
    EXPECT_THAT(player.ending().message(), HasSubstr(message));
    player.connect();
    EXPECT_EQ(player.view.welcome.last_input(), 0);
  }
}

TEST(BadClient, LeavesNoCarWhenItsOpeningIsRefused) {
  Rig rig(kEmptyRoad, v1::WORLD_MODE_PAUSED);
  for (const char* open : {"join {lane: 7}", "join {start_m: nan}",
                           R"(join {vehicle_class: "tank"})", "spectate {vehicle: 1}"}) {
    EXPECT_EQ(Player(rig, open).ending().reason(), v1::END_REASON_INVALID) << open;
  }
  EXPECT_EQ(Player(rig, "spectate {focus: 9}").ending().reason(), v1::END_REASON_NOT_FOUND);
  EXPECT_EQ(rig.world().player_count(), 0);
  EXPECT_EQ(refusal_of([] { read_open("\x08\x01"); }), Cause::kInvalidInput);
}

TEST(Flood, OfAnyRequestEndsItsStreamButABriskClientsDoesNot) {
  for (const auto& [request, allowed] : {std::pair("ping: 1", 1000),
                                         {"input {sequence: 1}", 1000},
                                         {"respawn {}", 20},
                                         {"set_profile {name: 'x'}", 20}}) {
    Rig rig(kEmptyRoad, v1::WORLD_MODE_REAL_TIME);
    Player player(rig, kFree);
    for (int second = 0; second < 5; ++second) {
      for (int i = 0; i < allowed / 4; ++i) player.send(request);
      run_with(rig, 1s, player);
    }
    EXPECT_FALSE(player.link->closed) << request;
    for (int i = 0; i <= allowed; ++i) player.send(request);
    EXPECT_EQ(player.ending().reason(), v1::END_REASON_FLOODING) << request;
  }
}

TEST(Flood, IsNotWhatAnInputForEachSteppedTickIs) {
  Rig rig(kEmptyRoad, v1::WORLD_MODE_LOCK_STEP);
  Player player(rig, kFree);
  for (int sequence = 1; sequence <= 3000; ++sequence) {
    player.send(fmt::format("input {{sequence: {}}}", sequence));
    rig.step(1);
  }
  player.read();
  EXPECT_EQ(player.view.last_input, 3000);
}

TEST(Flood, OfJoinsBarsOnlyItsOwnAddressAndOnlyForAWhile) {
  for (const bool says_goodbye : {true, false}) {
    Rig rig(kRoomyRing, v1::WORLD_MODE_REAL_TIME);
    for (int i = 0; i < 500; ++i) {
      const Player restless(rig, "join {}");
      ASSERT_NE(restless.vehicle(), 0);
      if (says_goodbye) restless.send("leave {}");
    }
    EXPECT_EQ(Player(rig, "join {}").ending().reason(), v1::END_REASON_FLOODING);
    EXPECT_NE(Player(rig, "join {}", "elsewhere").vehicle(), 0);
    rig.run_for(1s);
    EXPECT_NE(Player(rig, "join {}").vehicle(), 0);
  }
}

/// Joins 200 players at once, and has them leave after `stay`. Returns how many got a seat.
int visit_in_a_crowd(Rig& rig, TimePoint::duration stay) {
  std::list<Player> crowd;
  for (int i = 0; i < 200; ++i)
    crowd.emplace_back(rig, fmt::format("join {{start_m: {}}}", 90 * i));
  std::erase_if(crowd, [](const Player& player) { return player.vehicle() == 0; });
  rig.run_for(stay);
  for (const Player& player : crowd) player.send("leave {}");
  rig.run_for(250ms);
  return static_cast<int>(crowd.size());
}

TEST(Flood, OfJoinsIsHeldToItsLimitEvenInCrowds) {
  Rig rig(kRoomyRing, v1::WORLD_MODE_PAUSED);
  int joins = 0;
  for (int round = 0; round < 6; ++round) joins += visit_in_a_crowd(rig, 0s);
  EXPECT_EQ(joins, 600);
  rig.run_for(20s);
  for (int round = 0; round < 3; ++round) EXPECT_EQ(visit_in_a_crowd(rig, 5s), 200);
}

TEST(Flood, OfProfilesIsRefusedBeforeItCostsOthersTheirResume) {
  // Half the usual log, which is enough as long as each profile is in it once.
  Rig rig(kEmptyRoad, v1::WORLD_MODE_PAUSED, {.play_log_bytes = 2 * kMiB});
  Player away(rig, "");
  away.cut();
  std::string properties;
  for (int i = 0; i < 16; ++i)
    properties += fmt::format("properties {{name: '{0:032}' value: '{0:0128}'}}", i);
  std::list<Player> crowd;
  for (int i = 0; i < 10; ++i) crowd.emplace_back(rig, fmt::format("join {{{}}}", properties));
  for (int round = 0; round < 150; ++round) {
    for (const Player& player : crowd)
      player.send(fmt::format("set_profile {{name: '{}'}}", round));
    rig.run_for(300ms);
    for (Player& player : crowd) player.link->messages.clear();
  }
  for (int i = 0; i < 10; ++i) crowd.back().send("set_profile {name: 'one too many'}");
  v1::PlayResponse last;
  ASSERT_TRUE(last.ParseFromString(crowd.back().link->messages.back()));
  EXPECT_THAT(last.refusal().message(), HasSubstr("profiles change too often"));

  away.connect();
  EXPECT_EQ(away.view.welcome.start(), v1::START_RESUMED);
  away.read();
  EXPECT_GT(away.events.size(), 500);
  away.expect_exact_roster();
}

TEST(Flood, OfAnswersThatAreNeverReadEndsTheStream) {
  for (const char* request : {"ping: 1", "input {sequence: 1}", "follow {focus: 1}"}) {
    Rig rig(kEmptyRoad, v1::WORLD_MODE_PAUSED);
    Player player(rig, kFree);
    const std::string bytes = parsed<v1::PlayRequest>(request).SerializeAsString();
    const auto ask = [&](int times, std::size_t backlog) {
      player.link->backlog = backlog;
      for (int i = 0; i < times && !player.link->closed; ++i, rig.now += 1s)
        player.send_bytes(bytes);
    };
    // A large frame may be on its way, again and again.
    for (int round = 0; round < 30; ++round) {
      ask(1000, kMiB);
      ask(1, 0);
    }
    EXPECT_FALSE(player.link->closed) << request;
    ask(30'000, kMiB);
    EXPECT_EQ(player.ending().reason(), v1::END_REASON_STALLED) << request;
  }
}

}  // namespace
}  // namespace everroad::host
