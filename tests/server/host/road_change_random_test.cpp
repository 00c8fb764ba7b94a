// A seed picks edits and flips, and which viewers stall, are cut off and come back meanwhile.

#include <algorithm>
#include <list>
#include <random>

#include "sim/spline/spline.hpp"
#include "tests/server/host/play_fakes.hpp"
#include "tests/server/host/reader.hpp"
#include "tests/server/host/splines.hpp"

namespace everroad::host {
namespace {

using namespace std::chrono_literals;

bool changes_road(const v1::Event& event) {
  return event.has_road_edited() || event.has_handedness_flipped();
}

class Roadworks {
 public:
  Roadworks(unsigned seed, const std::string& road)
      : random_(seed),
        rig_(fmt::format("seed = {}\ntraffic = {{density_per_lane_km = 8}}\n{}", seed, road),
             v1::WORLD_MODE_REAL_TIME, {.real_time_backlog_bytes = 1}),
        reader_{rig_.watch(parsed<v1::WatchRequest>("meshes: true"))} {
    for (const char* open :
         {"join {mode: DRIVING_MODE_AUTOPILOT} radius_m: 150 meshes: true",
          "join {mode: DRIVING_MODE_FREE} lane_waypoints: true", "radius_m: 300", "meshes: true"}) {
      players_.emplace_back(rig_, open);
    }
  }

  void run_round() {
    if (below(4) == 0) change_road();
    rig_.run_for(1ms * below(70));
    if (below(3) == 0) reader_.read();
    for (Player& player : players_) {
      const unsigned choice = below(20);
      if (choice == 0) {
        player.cut();
      } else if (!player.link) {
        if (choice < 6) player.connect();
      } else {
        if (choice < 4) player.link->backlog = choice == 1 ? kMiB : 0;
        if (choice > 8) read(player);
      }
    }
  }

  void expect_all_exact() {
    for (int frame = 0; frame < 10; ++frame) {
      rig_.run_for(50ms - (rig_.now - TimePoint()) % 50ms);
      reader_.read();
      for (Player& player : players_) {
        if (!player.link) player.connect();
        player.link->backlog = 0;
        read(player);
      }
    }
    reader_.expect_exact_view(rig_.world());
    EXPECT_EQ(reader_.view.road.revision(), rig_.world().road().revision());
    for (const Player& player : players_) {
      player.expect_exact_view();
      EXPECT_FALSE(player.view.chunks.empty());
      EXPECT_EQ(player.view.road.DebugString(), reader_.view.road.DebugString());
      EXPECT_EQ(std::ranges::count_if(player.events, changes_road), changes);
    }
  }

  int changes = 0;

 private:
  unsigned below(std::size_t limit) { return static_cast<unsigned>(random_() % limit); }

  /// No frame may bring what the client has, and just those with the event may be flagged.
  static void read(Player& player) {
    for (;;) {
      std::map<SegmentId, std::uint64_t> had;
      for (const auto& [id, chunk] : player.view.chunks) had[id] = chunk.segment.revision();
      const bool had_road = player.view.road.kind() != v1::ROAD_KIND_UNSPECIFIED;
      const v1::PlayResponse* response = player.read_one();
      if (response == nullptr) break;
      for (const v1::Segment& segment : response->entered()) {
        EXPECT_FALSE(had.contains(segment.id()) && had[segment.id()] == segment.revision());
      }
      EXPECT_EQ(response->road_changed(),
                had_road && std::ranges::any_of(response->events(), changes_road));
    }
    player.read();
  }

  Command draw_change() {
    const Spline* spline = rig_.world().spline();
    const unsigned choice = below(16);
    if (spline == nullptr || choice == 0) return FlipHandedness();
    const int index = static_cast<int>(below(spline->settings().points.size() - 1));
    const glm::dvec3 here = spline->world_point(index).position;
    const glm::dvec3 next = spline->world_point(index + 1).position;
    const glm::dvec3 nudge{below(21) - 10.0, below(3) - 1.0, below(21) - 10.0};
    switch (choice) {
      case 1: return edit(SetRoad{.closed_loop = below(2) == 0});
      case 2: return edit(SetRoad{.width_m = 7.0 + below(5)});
      case 3: return edit(SetRoad{.tile_length_m = 1.0 + below(20)});
      case 4: return edit(SetRoad{.samples_per_span = 2 + static_cast<int>(below(20))});
      case 5: return edit(SetRoad{.placement = Placement{.x = nudge.x, .turn_rad = nudge.z}});
      case 6: return edit(RemovePoint{.index = index});
      case 7: return edit(AddPoint{.index = index + 1, .position_m = Xyz::of((here + next) / 2.0)});
      case 8: return edit(SetSpan{.index = index, .bezier_to_next = below(2) == 0});
      default: return edit(MovePoint{.index = index, .position_m = Xyz::of(here + nudge)});
    }
  }

  void change_road() {
    const Command command = draw_change();
    const std::uint64_t before = rig_.world().road().revision();
    std::ignore = refusal_of([&] { rig_.apply(command); });
    if (rig_.world().road().revision() != before) ++changes;
  }

  std::mt19937 random_;
  Rig rig_;
  Reader reader_;
  std::list<Player> players_;
};

void run_roadworks(unsigned first_seed, unsigned end_seed) {
  const std::string one_way = "lanes = {forward = 2, oncoming = 0}\n";
  const std::vector<std::string> roads{circuit(), circuit() + one_way,
                                       "ring = {length_m = 3000}\n" + one_way,
                                       "highway = {segment_length_m = 50}"};
  for (unsigned seed = first_seed; seed < end_seed; ++seed) {
    SCOPED_TRACE(seed);
    Roadworks works(seed, roads[seed % roads.size()]);
    for (int round = 1; round <= 400 && !testing::Test::HasFailure(); ++round) {
      works.run_round();
      if (round % 40 == 0) works.expect_all_exact();
    }
    EXPECT_GT(works.changes, 50);
  }
}

TEST(Roadworks, LeaveEveryCopyEqualToTheWorld) {
  run_roadworks(0, 4);
}

TEST(SlowRoadworks, DoSoForManySeeds) {
  run_roadworks(4, 100);
}

}  // namespace
}  // namespace everroad::host
