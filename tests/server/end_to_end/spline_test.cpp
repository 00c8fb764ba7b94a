// Editing, flipping, reading and saving a road, as a designer does it with everroadctl.

#include <cmath>
#include <fstream>

#include <fmt/core.h>

#include "clients/cpp/client.hpp"
#include "tests/server/end_to_end/ctl.hpp"

namespace everroad::end_to_end {
namespace {

using testing::HasSubstr;

constexpr const char* kCircuit = EVERROAD_SOURCE_DIR "/scenarios/circuit.toml";

/// 1,000 m of level, straight road along Z. What follows it is within [spline].
std::string straight(std::string_view before, std::string_view after = "") {
  return fmt::format("{}\n[spline]\npoints = [{{}}, {{z = 400}}, {{z = 1000}}]\n{}", before, after);
}

json xyz(double x, double y, double z) {
  return {{"x", x}, {"y", y}, {"z", z}};
}

class Designer : public Ctl {
 protected:
  std::string saved() const { return Process(ctl({"save", "-"})).wait().out; }
};

TEST_F(Designer, EditsEachPartOfASpline) {
  serve({write("s.toml", straight("seed = 3", "placement.x = 100")), "--paused"});
  const json edited = one({"move-point", "2", "100,0,1200"})["events"][0]["road_edited"];
  EXPECT_EQ(edited["revision"], 1);
  EXPECT_NEAR(edited["length_m"], 1200, 1e-6);
  EXPECT_FALSE(edited["laid"].empty());
  one({"add-point", "100,0,-300", "--index", "0", "--span", "straight"});
  one({"add-point", "-500,5,1500", "--handle-in", "-400,5,1500"});
  one({"remove-point", "2"});
  one({"set-handle", "1", "out", "100,0,90"});
  one({"set-handle", "2", "in", "100,0,1100"});
  one({"set-handle", "2", "in"});
  one({"edit-spline", "set_span = {index = 3, bezier_to_next = false}",
       R"({"set_road": {"edge": {"left": {"barrier": true}}}})"});
  one({"set-span", "3", "bezier"});
  one({"set-road", "--samples", "5", "--width", "9", "--tile-length", "4", "--uv-scale", "2",
       "--flips", "yes", "--placement", "0,7,0,0"});
  EXPECT_EQ(saved(), R"(seed = 3

[spline]
samples_per_span = 5
width_m = 9
tile_length_m = 4
uv_scale = 2
flips_with_handedness = true
placement = { y = 7 }
edge = { left = { barrier = true } }
points = [
  { x = 0, z = -300, bezier_to_next = false },
  { x = 0, z = 0, handle_out = { z = 90 } },
  { x = 0, z = 1200 },
  { x = -600, y = 5, z = 1500, handle_in = { x = 100 } },
]
)");

  json page = one({"spline", "--from", "1", "--max", "2"});
  EXPECT_EQ(page["revision"], 10);
  EXPECT_EQ(page["point_count"], 4);
  EXPECT_EQ(page["next_point"], 3);
  EXPECT_EQ(page["settings"]["points"].size(), 2);
  EXPECT_EQ(page["world_points"][0]["handle_out_m"], xyz(0, 7, 90));
  EXPECT_EQ(page["world_points"][1]["position_m"], xyz(0, 7, 1200));
  EXPECT_EQ(one({"scenario", "--as-created"})["spline"]["points"].size(), 3);
}

TEST_F(Designer, ACallMayRebuildTheRoadOnlySoOften) {
  serve({kCircuit, "--paused"});
  std::vector<std::string> send(17, "flip_handedness = {}");
  send.front() = "send";
  EXPECT_EQ(one(send)["events"].size(), 16);
  send.emplace_back("edit_spline.edits = [{set_road.width_m = 9}]");
  expect_failure(ctl(send), 2, "at most 16 of edit_spline and flip_handedness");
}

TEST_F(Designer, ARefusedEditChangesNothing) {
  serve({kCircuit, "--paused"});
  const std::string before = saved();
  const json hash = one({"get"})["hash"];
  const std::string good = "move_point = {index = 1, position_m = {x = 9, z = 310}}";
  expect_failure(ctl({"edit-spline", good, "remove_point.index = 5"}), 2, "edits[1].remove_point");
  expect_failure(ctl({"edit-spline", good, "move_point.index = 1"}), 2, "position_m is missing");
  expect_failure(ctl({"edit-spline", good, "add_point.position_m.x = nan"}), 2, "edits[1]");
  expect_failure(ctl({"set-road", "--width", "0.001"}), 2, "width_m = 0.001");
  expect_failure(ctl({"set-road", "--placement", "1,2,3"}), 2, "X,Y,Z,TURN");
  expect_failure(ctl({"set-span", "1", "curved"}), 2, "must be bezier or straight");
  expect_failure(ctl({"spline", "--max", "10001"}), 2, "from 0 to 10000");
  EXPECT_EQ(saved(), before);
  EXPECT_EQ(one({"get"})["hash"], hash);

  one({"create", "highway"});
  expect_failure(ctl({"--world", "highway", "spline"}), 2, "no spline");
  expect_failure(ctl({"--world", "highway", "remove-point", "0"}), 2, "spline");
}

TEST_F(Designer, AStaleRevisionHasItsOwnStatus) {
  serve({kCircuit, "--paused"});
  one({"move-point", "1", "5,0,300", "--revision", "0"});
  v1::SendCommandsRequest request;
  v1::EditSpline& edit = *request.add_commands()->mutable_edit_spline();
  edit.add_edits()->mutable_set_road()->set_uv_scale(2);
  edit.set_revision(0);
  EXPECT_THAT(
      [&] { client::Client(grpc_address).call(request); },
      testing::Throws<client::Error>(testing::Property(&client::Error::code, grpc::ABORTED)));
  expect_failure(ctl({"remove-point", "1", "--revision", "0"}), 1, "revision");
}

TEST_F(Designer, FlipsAnEdgeAndBack) {
  serve({write("s.toml", straight("lanes.oncoming = 0", R"(
      flips_with_handedness = true
      edge.attachments = [{name = "halt", t = 0.25}]
      edge.end_values = [{name = "water", start = 1, end = 2}])")),
         "--paused"});
  const json authored = one({"edges"});
  EXPECT_EQ(one({"flip-handedness"})["events"][0]["handedness_flipped"],
            json({{"left_hand_traffic", true}, {"turned_round", true}}));
  EXPECT_TRUE(one({"flip-handedness", "left"})["events"].empty());
  json edge = one({"edges"})["edges"][0];
  EXPECT_NEAR(edge["start_m"]["z"], 1000, 1e-3);
  EXPECT_EQ(edge["data"]["attachments"][0]["t"], 0.75);
  EXPECT_EQ(edge["data"]["end_values"][0]["start"], 2);
  EXPECT_NEAR(edge["attachment_positions_m"][0]["z"], 250, 1e-3);
  EXPECT_THAT(saved(),
              testing::AllOf(HasSubstr("left_hand_traffic = true"), HasSubstr("t = 0.25")));
  one({"flip-handedness", "right"});
  EXPECT_EQ(one({"edges"}), authored);

  one({"flip-handedness"});
  one({"set-road", "--flips", "no"});
  EXPECT_EQ(one({"edges"})["edges"][0]["turned_round"], false);
}

TEST_F(Designer, ASavedLoopTurnsRoundAsItDidBeforeItWasOpened) {
  serve({write("s.toml", R"(
      lanes.oncoming = 0
      spline = {closed_loop = true, points = [{}, {z = 400}, {x = 400}]})")});
  EXPECT_THAT(saved(), testing::Not(HasSubstr("flips_with_handedness")));
  one({"set-road", "--loop", "open"});
  EXPECT_THAT(saved(), HasSubstr("flips_with_handedness = true"));
}

TEST_F(Designer, EveryKindOfRoadHasAnEdgeAndMeshes) {
  serve();
  for (const std::string& road : {std::string("[highway]"), std::string("[ring]"), straight("")}) {
    SCOPED_TRACE(road);
    one({"delete", "default"});
    one({"create", "default", write("s.toml", road), "--paused"});
    EXPECT_EQ(one({"edges"})["edges"][0].contains("length_m"), road != "[highway]");
    json mesh = one({"mesh", lines({"path"}).at(0)["id"].dump()})["mesh"];
    const std::vector<double> at = mesh["positions_m"];
    EXPECT_NEAR(std::hypot(at.at(0) - at.at(3), at.at(2) - at.at(5)), 7, 1e-3);
    EXPECT_EQ(mesh["indices"].size(), at.size() - 6);
  }
}

TEST_F(Designer, TheSavedFileOfAShortenedRoadLoads) {
  serve({write("s.toml", straight(R"(
      players = [{start_m = 900}, {start_m = 50}]
      obstacles = [{at_m = 800}, {at_m = 200}]
      [[script]]
      edit_spline.edits = [{remove_point.index = 2}]
      [[script]]
      tick = 5
      edit_spline = {revision = 1, edits = [{add_point.position_m.z = 500}]})")),
         "--lock-step"});
  const json seed = one({"step"})["seed"];
  const std::string file = folder / "saved.toml";
  EXPECT_EQ(one({"save", file})["notes"].size(), 2);
  EXPECT_THAT(saved(), testing::StartsWith("# players[0].start_m = 900 was beyond"));

  EXPECT_EQ(one({"create", "again", file, "--lock-step"})["seed"], seed);
  json scenario = one({"--world", "again", "scenario"});
  EXPECT_EQ(scenario["players"][1]["start_m"], 50);
  EXPECT_EQ(scenario["obstacles"].size(), 1);
  EXPECT_NEAR(one({"--world", "again", "spline"})["length_m"], 400, 1e-6);
  one({"--world", "again", "step", "6"});
  EXPECT_NEAR(one({"--world", "again", "spline"})["length_m"], 500, 1e-6);
}

TEST_F(Designer, AnUneditedWorldIsSavedAsTheSameWorld) {
  serve();
  for (const std::string name : {"circuit", "overtaker", "race"}) {
    const json world =
        one({"create", name, EVERROAD_SOURCE_DIR "/scenarios/" + name + ".toml", "--paused"});
    for (const std::string& copy : {name + ".toml", name + ".json"}) {
      one({"--world", name, "save", folder / copy});
      EXPECT_EQ(one({"create", copy, folder / copy, "--paused"})["hash"], world["hash"]) << copy;
    }
  }
  expect_failure(ctl({"save", folder / "no/such.toml"}), 2, "No such file or directory");
  expect_failure(ctl({"save", ""}), 2, "the name is empty");
  one({"save", folder / "LOUD.JSON"});
  EXPECT_EQ(std::ifstream(folder / "LOUD.JSON").peek(), '{');
}

TEST_F(Designer, PagesFollowALongRoadThroughItsEdits) {
  std::string points;
  for (int i = 0; i < 12'000; ++i) points += fmt::format("{{x = {}, z = {}}},", i % 2, i * 30);
  serve({write("s.toml", "traffic.count = 0\nspline.points = [" + points + "]"), "--paused"});
  one({"move-point", "7", "3,0,210"});
  const std::vector<json> pages = lines({"spline"});
  ASSERT_EQ(pages.size(), 2);
  EXPECT_EQ(pages[1]["world_points"][0]["position_m"], xyz(0, 0, 300'000));
  double at_m = 0;
  for (const json& segment : lines({"path"})) {
    ASSERT_NEAR(segment["start_m"], at_m, 1e-3);
    at_m = segment["start_m"].get<double>() + segment["length_m"].get<double>();
  }
  EXPECT_NEAR(at_m, pages[0]["length_m"], 1e-3);
}

using SlowDesigner = Designer;

TEST_F(SlowDesigner, TheLongestSplineGoesToTheServerAndBackAsText) {
  std::string text = "seed = 1\n\n[spline]\npoints = [\n";
  for (int i = 1; i <= 100'000; ++i) {
    const double x = std::sin(i);
    text += fmt::format(
        "  {{ x = {0}, y = {0}, z = {1}, handle_in = {{ x = {0}, z = -10 }}, "
        "handle_out = {{ x = {2}, z = 10 }} }},\n",
        x, i * 30 + x, -x);
  }
  text += "]\n\n[traffic]\ncount = 10\n";
  serve();
  one({"delete", "default"});
  v1::CreateWorldRequest request;
  request.set_name("default");
  request.set_scenario_text(text);
  client::Client(grpc_address).call(request);
  EXPECT_TRUE(saved() == text);  // A difference would be too long to print.
}

}  // namespace
}  // namespace everroad::end_to_end
