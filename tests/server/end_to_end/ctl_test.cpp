// everroadctl against the real server, which also takes every call of the API once.

#include <csignal>
#include <set>

#include "tests/server/end_to_end/ctl.hpp"

namespace everroad::end_to_end {
namespace {

using testing::HasSubstr;

constexpr std::string_view kStraightAndEmpty = R"(
    lanes = {forward = 2, oncoming = 1}
    highway = {max_curve_deg = 0, max_grade_percent = 0}
    traffic = {density_per_lane_km = 0}
    players = [{name = "ada", start_m = 100, lane = 0}])";

TEST_F(Ctl, WatchPrintsARunningWorld) {
  serve();
  const std::vector<json> frames = lines({"watch", "--frames", "3", "--lane-state"});
  ASSERT_EQ(frames.size(), 3);
  EXPECT_EQ(frames[0]["whole_view"], true);
  EXPECT_EQ(frames[0]["entered"].size(), 8);
  EXPECT_EQ(frames[2]["chunks"].size(), 8);
  EXPECT_GT(frames[2]["tick"], frames[1]["tick"]);
  EXPECT_THAT(frames[2]["chunks"].dump(), HasSubstr("time_on_lane_s"));
}

TEST_F(Ctl, WatchShowsRecyclesWaypointsAndOriginShiftsUntilTheWorldIsDeleted) {
  serve({EVERROAD_SOURCE_DIR "/scenarios/overtaker.toml", "--lock-step"});
  Process watching(ctl({"watch"}));
  watching.read_line();
  one({"step", "9000"});
  one({"delete", "default"});

  std::set<std::string> seen;
  json frame;
  for (std::string line; !(line = watching.read_line()).empty();) {
    frame = json::parse(line);
    for (json& event : frame["events"]) {
      if (event.contains("segment_recycled")) {
        EXPECT_GE(event["segment_recycled"]["segment"]["lanes"][1]["waypoints"].size(), 21);
      }
      for (const auto& item : event.items()) seen.insert(item.key());
    }
  }
  EXPECT_THAT(seen, testing::IsSupersetOf({"segment_recycled", "origin_shifted"}));
  EXPECT_EQ(frame["tick"], 9000);
  EXPECT_GE(frame["focus"]["origin_m"]["z"], 2000);
  EXPECT_LE(frame["focus"]["position_from_origin_m"]["z"], 2000);
  const Outcome outcome = watching.wait();
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("world \"default\" was deleted"));
}

TEST_F(Ctl, ASteppedWorldHasTheHashOfRun) {
  serve();
  for (const std::string name : {"overtaker", "ring-1000"}) {
    const std::string file = EVERROAD_SOURCE_DIR "/scenarios/" + name + ".toml";
    one({"create", name, file, "--lock-step", "--seed", "11"});
    // The scenario that the server reports makes the same world again.
    const std::string copy =
        write("copy.json", one({"scenario", "--as-created", "--world", name}).dump());
    one({"step", "--world", name});
    const json world = one({"step", "1999", "--world", name});
    for (const std::string& source : {file, copy}) {
      const json run = json::parse(
          Process({EVERROAD_BINARY, "run", source, "--ticks", "2000", "--seed", "11"}).wait().out);
      EXPECT_EQ(world["hash"], run["hash"]);
      EXPECT_EQ(world["statistics"]["vehicle_updates"], run["vehicle_updates"]);
    }
  }
}

TEST_F(Ctl, TakesAWorldThroughItsLife) {
  serve();
  EXPECT_EQ(one({"create", "b", "--paused"})["mode"], "WORLD_MODE_PAUSED");
  const std::vector<json> worlds = lines({"list"});
  ASSERT_EQ(worlds.size(), 2);
  EXPECT_EQ(worlds[0]["name"], "b");
  EXPECT_EQ(one({"--world", "b", "resume"})["mode"], "WORLD_MODE_REAL_TIME");
  lines({"watch", "--world", "b", "--frames", "2"});
  const json paused = one({"pause", "--world", "b"});
  EXPECT_GT(paused["tick"], 0);
  EXPECT_EQ(one({"get", "--world", "b"})["hash"], paused["hash"]);
  one({"delete", "--world", "b"});
  EXPECT_EQ(one({"list"})["name"], "default");
}

TEST_F(Ctl, StagesASceneAllOrNone) {
  serve({write("s.toml", kStraightAndEmpty), "--paused"});
  const std::string truck = place({"place-vehicle", "300", "--truck", "--speed", "10"});
  const std::string cone = place({"place-obstacle", "500", "--lane", "1", "--length", "2"});
  one({"set-speed", truck, "7", "--at-once"});
  one({"move-vehicle", cone, "--at", "600"});
  one({"change-lane", truck, "1"});
  const json vehicle = one({"vehicle", truck})["vehicle"];
  EXPECT_EQ(vehicle["kind"], "VEHICLE_KIND_TRUCK");
  EXPECT_EQ(vehicle["speed_mps"], 7);
  EXPECT_EQ(vehicle["lane_state"]["change_lane"], 1);
  EXPECT_NEAR(one({"vehicle-ahead", "--point", "0,0,400", "--lane", "1"})["gap_m"], 199, 1e-3);
  EXPECT_EQ(one({"vehicle-ahead", "--vehicle", "1"})["vehicle"]["id"].dump(), truck);

  const std::string removal = "remove_vehicle = {vehicle = " + cone + "}";
  expect_failure(ctl({"send", removal, R"({"remove_vehicle": {"vehicle": 999}})"}), 2, "999");
  EXPECT_EQ(lines({"vehicles"}).size(), 3);
  one({"send", removal});
  one({"remove-vehicle", truck});
  EXPECT_EQ(lines({"vehicles"}).size(), 1);
  one({"set-density", "10"});
  EXPECT_GT(one({"step", "6000"})["statistics"]["vehicles"], 1);
}

TEST_F(Ctl, AsksAboutTheRoad) {
  serve({write("s.toml", kStraightAndEmpty), "--paused"});
  EXPECT_EQ(lines({"path"}).size(), 8);
  EXPECT_EQ(one({"segment", "2"})["segment"]["lanes"][2]["side"], "SIDE_LEFT");
  EXPECT_EQ(one({"find-segment", "--point", "-20,0,450"})["match"],
            json({{"segment", 2}, {"offset_m", -20}, {"on_road", false}}));
  EXPECT_EQ(one({"find-segment", "--vehicle", "1"})["match"]["segment"], 0);
  const json closest = one({"closest-point", "-9,0,123", "--lane", "2", "--near-focus", "1"});
  EXPECT_NEAR(closest["point"]["distance_m"], 12.5, 1e-3);
  EXPECT_EQ(closest["scope"], "SEARCH_SCOPE_NEAR_FOCUS");
  EXPECT_NEAR(one({"closest-waypoint", "0,0,123"})["point"]["position_m"]["z"], 120, 1e-3);
  EXPECT_NEAR(one({"direction-ahead"})["direction"]["z"], 1, 1e-6);
  EXPECT_NEAR(one({"focus"})["focus"]["closest_point"]["position_m"]["z"], 100, 1e-3);
  EXPECT_EQ(one({"foci"})["player"]["name"], "ada");
}

TEST_F(Ctl, TakesAPlayerThroughARace) {
  serve(
      {write("s.toml", "traffic.density_per_lane_km = 0\nrace = {distance_m = 100}"), "--paused"});
  const json joined = one({"join-player", "ada", "--class", "truck", "--mode", "free", "--property",
                           "colour=red", "--property", "motto=a=b"});
  EXPECT_THAT(joined.dump(), HasSubstr(R"({"name":"motto","value":"a=b"})"));
  EXPECT_THAT(joined.dump(), HasSubstr("window_laid"));
  EXPECT_THAT(joined.dump(), testing::Not(HasSubstr("centre_line")));
  const std::string id = one({"players"})["id"].dump();
  one({"set-profile", id, "--name", "bo", "--property", "motto="});
  one({"drive", id, "--steering", "-1", "--reverse", "--hold", "1"});
  one({"drive", id, "--mode", "assist", "--speed", "20"});
  one({"start-race"});
  EXPECT_EQ(one({"race"})["race"]["phase"], "RACE_PHASE_COUNTDOWN");
  one({"step", "1800"});
  const json winner = one({"race"})["standings"][0];
  EXPECT_EQ(winner["name"], "bo");
  EXPECT_GT(winner["time_s"], 5);
  const json player = one({"players"});
  EXPECT_EQ(player["vehicle_class"], "truck");
  EXPECT_EQ(player["properties"].dump(), R"([{"name":"colour","value":"red"}])");
  EXPECT_THAT(one({"respawn", id}).dump(), HasSubstr("respawned"));

  expect_failure(ctl({"drive", id, "--mode", "fast"}), 2, "must be one of free, assist, autopilot");
  expect_failure(ctl({"drive", id, "--throttle", "2"}), 2, "throttle = 2");
  expect_failure(ctl({"set-profile", id, "--property", "red"}), 2, "NAME=VALUE");
  one({"remove-player", id});
  EXPECT_EQ(lines({"players"}).size(), 0);
}

TEST_F(Ctl, TurnsEveryPage) {
  serve({write("s.toml", "ring = {length_m = 600000}\ntraffic = {count = 12000}"), "--paused"});
  EXPECT_EQ(lines({"path"}).size(), 2400);
  std::set<std::uint64_t> ids;
  for (const json& vehicle : lines({"vehicles"}))
    EXPECT_TRUE(ids.insert(vehicle["id"].get<std::uint64_t>()).second);
  EXPECT_EQ(ids.size(), 12'000);
}

TEST_F(Ctl, BadInputExitsWithTwo) {
  serve({"--lock-step"});
  expect_failure(ctl({"wach"}), 2, "wach");
  expect_failure(ctl({"watch", "--frames", "0"}), 2, "--frames 0");
  expect_failure(ctl({"watch", "--world", "other"}), 2, "there is no world \"other\"");
  expect_failure(ctl({"watch", "--focus", "1", "--vehicle", "1"}), 2, "does not go with");
  expect_failure(ctl({"create", "a", write("bad.toml", "tick_rate_hz = 1")}), 2,
                 "tick_rate_hz = 1");
  expect_failure(ctl({"create", "a\nb"}), 2, R"(world name "a\nb")");
  expect_failure(ctl({"step", "-1"}), 2, "-1: must be a whole number, and not negative");
  expect_failure(ctl({"change-lane", "1", "99999999999"}), 2, "99999999999: is far out of range");
  expect_failure(ctl({"step", "10000001"}), 2, "from 1 to 10000000");
  expect_failure(ctl({"pause", "--world", ""}), 2, "empty");
  expect_failure(ctl({"closest-point", "1,2"}), 2, "X,Y,Z");
  expect_failure(ctl({"closest-point", "nan,0,0"}), 2, "finite");
  expect_failure({EVERROADCTL_BINARY, "list", "--server", "nonsense"}, 2, "HOST:PORT");
  expect_failure(ctl({"pause"}), 1, "lock-step");
}

TEST_F(Ctl, NeverIgnoresOrGuessesAWorld) {
  serve();
  expect_failure(ctl({"--world", "a", "list"}), 2, "--world does not go with list");
  expect_failure(ctl({"--world", "a", "create", "b"}), 2, "--world does not go with create");
  expect_failure(ctl({"--world", "a", "get", "--world", "default"}), 2, "--world is given twice");
  expect_failure(ctl({"delete"}), 2, "name the world to delete");
  EXPECT_THAT(Process(ctl({"delete", "--help"})).wait().out, testing::Not(HasSubstr("default")));
  EXPECT_EQ(one({"list"})["name"], "default");
}

TEST_F(Ctl, ARefusedBatchNamesTheCommand) {
  serve({"--lock-step"});
  for (const char* bad : {"", "set_sped = {}", "set_speed = {", "set_speed.vehicle = 1",
                          "tick = 1\nremove_vehicle.vehicle = 2", "remove_vehicle.vehicle = 999"}) {
    expect_failure(ctl({"send", "set_speed = {vehicle = 1, speed_mps = 9}", bad}), 2,
                   "commands[1]");
  }
}

TEST_F(Ctl, SaysWhenNoServerAnswers) {
  serve();
  // The server's other port takes connections, but does not speak gRPC.
  expect_failure({EVERROADCTL_BINARY, "watch", "--server", http_address}, 1, http_address);
  server.reset();
  expect_failure(ctl({"watch"}), 1, "no server answers at " + grpc_address);
}

TEST_F(Ctl, IgnoresAProxyInTheEnvironment) {
  serve();
  Arguments command = ctl({"list"});
  command.insert(command.begin(),
                 {"env", "no_proxy=", "no_grpc_proxy=", "grpc_proxy=http://" + http_address});
  EXPECT_EQ(Process(command).wait().status, 0);
}

TEST_F(Ctl, IsQuietOnAClosedPipeAndOnInterrupt) {
  serve();
  Process piped(ctl({"watch"}));
  piped.read_line();
  piped.close_output();
  const Outcome closed = piped.wait();
  EXPECT_EQ(closed.status, 0);
  EXPECT_EQ(closed.err, "");

  Process watching(ctl({"watch"}));
  watching.read_line();
  watching.signal(SIGINT);
  const Outcome interrupted = watching.wait();
  EXPECT_EQ(interrupted.status, -SIGINT);
  EXPECT_EQ(interrupted.err, "");
}

}  // namespace
}  // namespace everroad::end_to_end
