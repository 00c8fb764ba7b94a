// Runs the real `everroad` binary, in a folder of its own.

#include <sys/wait.h>

#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "proto/codec/scenario.hpp"
#include "proto/codec/scenario_file.hpp"
#include "sim/world/world.hpp"

namespace everroad {
namespace {

using nlohmann::json;
using testing::HasSubstr;

constexpr std::string_view kScenario = R"(
    seed = 5
    lanes = {forward = 2, oncoming = 1}
    traffic = {density_per_lane_km = 12, truck_share = 0.3}
    players = [{start_m = -300, cruise_speed_mps = 40}, {start_m = 1e10}]
    obstacles = [{at_m = 300, lane = 0}])";

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

struct Outcome {
  int status;
  std::string out;
  std::string err;
};

class RunCommand : public testing::Test {
 protected:
  void SetUp() override {
    std::string name = testing::TempDir() + "everroad-XXXXXX";
    ASSERT_NE(mkdtemp(name.data()), nullptr);
    folder = name;
    write("s.toml", kScenario);
  }
  void TearDown() override { remove_all(folder); }

  void write(const std::string& name, std::string_view text) const {
    std::ofstream(folder / name) << text;
  }

  std::string read(const std::string& name) const {
    std::ostringstream text;
    text << std::ifstream(folder / name).rdbuf();
    return text.str();
  }

  /// `arguments` may end in a redirection or a pipe. Time and file size are capped.
  Outcome everroad(std::string_view arguments) const {
    write("command.sh", fmt::format("ulimit -t 60 -f 50000; '{}' {}", EVERROAD_BINARY, arguments));
    const std::string line =
        fmt::format("cd '{}' && bash -o pipefail command.sh >out 2>err", folder.string());
    // NOLINTNEXTLINE(bugprone-command-processor,concurrency-mt-unsafe): users run it from a shell.
    const int status = std::system(line.c_str());
    return {WEXITSTATUS(status), read("out"), read("err")};
  }

  void expect_failure(std::string_view arguments, int status, std::string_view message) const {
    const Outcome outcome = everroad(arguments);
    EXPECT_EQ(outcome.status, status) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(message)) << arguments;
    EXPECT_EQ(outcome.out, "") << arguments;
  }

  std::filesystem::path folder;
};

World make_world() {
  return World(codec::from_message(codec::parse_scenario(kScenario)));
}

void expect_row(const std::string& row, std::uint64_t tick, const VehicleState& vehicle) {
  SCOPED_TRACE(row);
  const std::vector<std::string> cells = split(row, ',');
  ASSERT_EQ(cells.size(), 14U);
  const auto lane = [](std::optional<int> index) { return index ? std::to_string(*index) : ""; };
  const std::array kinds{"car", "truck", "player"};
  EXPECT_EQ(std::stoull(cells[0]), tick);
  EXPECT_EQ(std::stoull(cells[1]), vehicle.id);
  EXPECT_EQ(cells[2], kinds.at(static_cast<std::size_t>(vehicle.kind)));
  for (int axis = 0; axis < 3; ++axis) {
    EXPECT_NEAR(std::stod(cells[3 + axis]), vehicle.position[axis], 1e-5);
  }
  const auto number = [&](int column) { return std::strtof(cells[column].c_str(), nullptr); };
  EXPECT_THAT(
      (std::array{number(6), number(7), number(8), number(9), number(10), number(13)}),
      testing::ElementsAre(vehicle.heading, vehicle.speed_mps, vehicle.acceleration_mps2,
                           vehicle.length_m, vehicle.width_m, vehicle.lane_state.change_progress));
  EXPECT_EQ(cells[11], lane(vehicle.lane_state.lane));
  EXPECT_EQ(cells[12], lane(vehicle.lane_state.change_lane));
}

TEST_F(RunCommand, HelpAndVersion) {
  EXPECT_THAT(everroad("--help").out, testing::AllOf(HasSubstr("run"), HasSubstr("serve")));
  EXPECT_THAT(everroad("run --help").out, HasSubstr("--trace-every"));
  const Outcome version = everroad("--version");
  EXPECT_EQ(version.status, 0);
  EXPECT_THAT(version.out, HasSubstr(fmt::format("(rules {})", kRulesVersion)));
}

TEST_F(RunCommand, TheSummaryIsTheCores) {
  World world = make_world();
  while (world.tick() < 900) world.step();
  const Statistics statistics = world.statistics();
  const Outcome outcome = everroad("run s.toml --ticks 900");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, "");
  EXPECT_EQ(json::parse(outcome.out), json({{"tick", 900},
                                            {"hash", fmt::format("{:016x}", world.hash())},
                                            {"vehicles", statistics.vehicles},
                                            {"vehicle_updates", statistics.vehicle_updates},
                                            {"mean_speed_mps", statistics.mean_speed_mps},
                                            {"lane_changes", statistics.lane_changes},
                                            {"collisions", statistics.collisions}}));
  EXPECT_EQ(everroad("run s.toml --ticks 900 --trace t.csv --events e.jsonl").out, outcome.out);
}

TEST_F(RunCommand, ACarOnTheVergeIsTracedWithNoLane) {
  write("verge.toml", R"(
      traffic.density_per_lane_km = 0
      players = [{}]
      script = [{drive = {player = 1, mode = "free", steering = -0.5, throttle = 1}}])");
  ASSERT_EQ(everroad("run verge.toml --ticks 240 --trace t.csv --events e.jsonl").status, 0);
  const std::vector<std::string> rows = split(read("t.csv"), '\n');
  ASSERT_EQ(rows.size(), 242U);
  EXPECT_EQ(split(rows[1], ',').at(11), "0");
  const std::vector<std::string> last = split(rows.back(), ',');
  ASSERT_EQ(last.size(), 14U);
  EXPECT_LT(std::stod(last[3]), -3.5);
  EXPECT_EQ(last[11], "");
  EXPECT_THAT(read("e.jsonl"), HasSubstr(R"("collision":{"vehicle":1,"other":0,)"));
}

TEST_F(RunCommand, TheSeedOptionReplacesTheFilesSeed) {
  write("empty.toml", "");
  write("five.json", R"({"seed": 5})");
  const std::string five = everroad("run five.json --ticks 10").out;
  const std::string none = everroad("run empty.toml --ticks 10").out;
  EXPECT_NE(five, none);
  EXPECT_EQ(everroad("run empty.toml --ticks 10 --seed 5").out, five);
  EXPECT_EQ(everroad("run five.json --ticks 10 --seed 0").out, none);
}

TEST_F(RunCommand, TheTraceHoldsEveryVehicleAtEveryKthTickFromZero) {
  write("t.csv", "an older trace\n");
  ASSERT_EQ(everroad("run s.toml --ticks 950 --trace t.csv --trace-every 100").status, 0);
  const std::vector<std::string> rows = split(read("t.csv"), '\n');
  EXPECT_EQ(rows.at(0),
            "tick,id,kind,x,y,z,heading,speed,acceleration,length,width,lane,change_lane,"
            "change_progress");
  std::size_t next = 1;
  bool saw_change = false;
  for (World world = make_world(); world.tick() <= 950; world.step()) {
    if (world.tick() % 100 != 0) continue;
    for (const VehicleState& vehicle : world.vehicles()) {
      if (vehicle.kind == VehicleKind::kObstacle) continue;
      expect_row(rows.at(next++), world.tick(), vehicle);
      saw_change |= vehicle.lane_state.change_lane.has_value();
    }
  }
  EXPECT_EQ(next, rows.size());
  EXPECT_TRUE(saw_change);
}

TEST_F(RunCommand, EventLinesStartWithTheWorldsCreation) {
  ASSERT_EQ(everroad("run s.toml --ticks 7200 --events e.jsonl").status, 0);
  const std::vector<std::string> lines = split(read("e.jsonl"), '\n');
  EXPECT_THAT(lines.at(0), testing::StartsWith(R"({"tick":0,)"));
  std::set<std::string> names;
  for (const std::string& line : lines) {
    json event = json::parse(line);
    EXPECT_TRUE(event.at("tick").is_number_unsigned());
    event.erase("tick");
    ASSERT_EQ(event.size(), 1U) << line;
    names.insert(event.begin().key());
  }
  EXPECT_THAT(names, testing::IsSupersetOf({"window_laid", "segment_recycled", "origin_shifted"}));
}

TEST_F(RunCommand, EditsAndFlipsHaveEventLines) {
  write("road.toml", R"(
      spline.points = [{}, {z = 500}]
      script = [{tick = 2, edit_spline.edits = [{add_point.position_m.z = 800}]},
                {tick = 4, flip_handedness = {}}])");
  ASSERT_EQ(everroad("run road.toml --ticks 5 --events e.jsonl").status, 0);
  const std::vector<std::string> lines = split(read("e.jsonl"), '\n');
  ASSERT_EQ(lines.size(), 2U);
  EXPECT_NEAR(json::parse(lines[0])["road_edited"]["length_m"], 800, 1e-6);
  EXPECT_EQ(json::parse(lines[1])["handedness_flipped"],
            json({{"left_hand_traffic", true}, {"turned_round", false}}));
}

TEST_F(RunCommand, UsageErrorsExitWithTwo) {
  expect_failure("", 2, "Usage");
  expect_failure("rnu", 2, "rnu");
  expect_failure("run --ticks 1", 2, "SCENARIO is required");
  expect_failure("run s.toml", 2, "--ticks is required");
  expect_failure("run s.toml --ticks 1 --fast", 2, "--fast");
  expect_failure("run s.toml --ticks 1 --trace-every 2", 2, "requires --trace");
  expect_failure("run s.toml --ticks 1 --trace t --trace-every 0", 2, "a whole number from 1");
  for (const char* bad : {"-1", "ten", "1.5", "0x10", "''", "18446744073709551616"}) {
    expect_failure(fmt::format("run s.toml --ticks {}", bad), 2, "a whole number from 0");
    expect_failure(fmt::format("run s.toml --ticks 1 --seed {}", bad), 2, "a whole number from 0");
  }
}

TEST_F(RunCommand, ABadScenarioExitsWithTwoAndLeavesOutputsAlone) {
  write("t.csv", "precious");
  const std::initializer_list<std::pair<const char*, const char*>> cases = {
      {"lanes.forwrd = 2", "bad.toml: lanes.forwrd = 2: unknown key"},
      {"lanes.forward = 9", "bad.toml: lanes.forward = 9: must be from 1 to 8"},
      {"[[obstacles]]", "bad.toml: obstacles[0].at_m is missing"},
      {"ring.length_m = 500\ntraffic.count = 1000", "bad.toml: traffic.count = 1000"},
  };
  for (const auto& [text, message] : cases) {
    write("bad.toml", text);
    expect_failure("run bad.toml --ticks 1 --trace t.csv --events e.jsonl", 2, message);
  }
  expect_failure("run gone.toml --ticks 1 --trace t.csv", 2, "gone.toml: cannot be read");
  EXPECT_EQ(read("t.csv"), "precious");
  EXPECT_FALSE(exists(folder / "e.jsonl"));
}

TEST_F(RunCommand, BadOutputsAreRefusedBeforeAnythingIsOverwritten) {
  write("t.csv", "precious");
  create_symlink("s.toml", folder / "link");
  const std::string endless = "run s.toml --ticks 1000000000000 ";
  expect_failure(endless + "--trace t.csv --events no/e.jsonl", 2, "No such file or directory");
  expect_failure(endless + "--trace . --events t.csv", 2, "Is a directory");
  expect_failure(endless + "--trace ''", 2, "cannot write to");
  expect_failure(endless + "--events link", 2, "it is also the scenario");
  expect_failure(endless + "--trace t.csv --events ./t.csv", 2, "it is also the trace");
  expect_failure(endless + "--trace new --events ./new", 2, "it is also the trace");
  expect_failure(endless + "--trace t.csv >>t.csv", 2, "it is also standard output");
  EXPECT_EQ(read("t.csv"), "precious");
  EXPECT_EQ(read("s.toml"), kScenario);
}

TEST_F(RunCommand, AFailedWriteExitsWithOne) {
  expect_failure("run s.toml --ticks 0 --trace /dev/full", 1, "No space left");
  expect_failure("run s.toml --ticks 0 --events /dev/full", 1, "No space left");
  expect_failure("run s.toml --ticks 0 >/dev/full", 1, "standard output failed");
  expect_failure("run s.toml --ticks 1000 --trace /dev/stdout | head -1 >first", 1, "Broken pipe");
}

TEST_F(RunCommand, ARefusedScriptCommandEndsTheRunWithTwo) {
  write("script.toml", "script = [{tick = 30, remove_vehicle.vehicle = 9999}]");
  EXPECT_EQ(everroad("run script.toml --ticks 30").status, 0);
  expect_failure("run script.toml --ticks 31", 2, "9999");
  expect_failure("run script.toml --ticks 900 --events e.jsonl", 2, "tick 30");
  EXPECT_THAT(split(read("e.jsonl"), '\n').back(), HasSubstr("command_refused"));
}

}  // namespace
}  // namespace everroad
