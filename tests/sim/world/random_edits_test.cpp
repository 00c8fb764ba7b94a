// Any edit or flip, at any moment, on any road. The seed reproduces a failure.

#include <cmath>

#include <gtest/gtest.h>
#include <glm/geometric.hpp>

#include "sim/spline/spline.hpp"
#include "sim/world/queries.hpp"
#include "tests/sim/support/drawn_roads.hpp"
#include "tests/sim/support/helpers.hpp"
#include "tests/sim/support/referee.hpp"

namespace everroad::testing {
namespace {

glm::dvec3 place_along(const Road& road, double at_m) {
  const RoadPlace place = road.place_at(at_m);
  return path_point(road, road.segment(place.segment), place.spot).position;
}

/// However it came to be so, the road is the one that its points now draw.
void expect_as_if_built_afresh(const World& world) {
  Scenario scenario = world.current_scenario();
  scenario.traffic = {.count = 0};
  scenario.players.clear();
  const World fresh(scenario);
  const Road& road = world.road();
  ASSERT_NEAR(road.length_m(), fresh.road().length_m(), 1e-3);
  for (int step = 0; step <= 100; ++step) {
    const double at_m = road.length_m() * step / 100;
    ASSERT_LT(glm::distance(place_along(road, at_m), place_along(fresh.road(), at_m)), 2e-3);
  }
  for (std::size_t i = 0; i < road.live().size(); ++i) {
    const Segment& segment = road.segment(road.live()[i]);
    ASSERT_EQ(road.find(segment.id), road.live()[i]);
    const bool last = i + 1 == road.live().size();
    ASSERT_EQ(segment.next, last && !road.form().loop ? kNoSegment : road.live()[last ? 0 : i + 1]);
    if (segment.next != kNoSegment) {
      ASSERT_EQ(inspect_seam(road, segment, road.segment(segment.next)), "");
    }
  }
}

/// The links that following goes by agree with a search along the lanes.
void expect_leaders_to_be_right(const World& world) {
  const Traffic& traffic = world.traffic();
  for (const VehicleState& vehicle : world.vehicles()) {
    if (vehicle.lane_state.flags.changing || vehicle.lane_state.flags.wrong_way) continue;
    const std::optional<VehicleAhead> searched = vehicle_ahead(world, vehicle.id);
    const Neighbour linked = traffic.order.ahead_of(traffic.vehicles, world.row_of(vehicle.id));
    if (searched && searched->gap_m < kSightM - 30) {
      ASSERT_EQ(traffic.id_of(linked), searched->vehicle.id) << vehicle.id;
      ASSERT_NEAR(linked.gap_m, searched->gap_m, 0.01) << vehicle.id;
      ASSERT_GT(linked.gap_m, 0) << vehicle.id;
    } else if (linked && traffic.id_of(linked) != vehicle.id) {
      ASSERT_GT(linked.gap_m, kSightM - 31) << vehicle.id;
    }
  }
}

/// False if it was refused.
bool change_road(World& world, const Command& change) {
  const std::uint64_t hash = world.hash();
  const std::vector<VehicleState> before = world.vehicles();
  if (refusal([&] { command(world, change); }) != "(not refused)") {
    EXPECT_EQ(world.hash(), hash);
    return false;
  }
  EXPECT_EQ(world.vehicles().size(), before.size());
  for (const VehicleState& was : before) {
    EXPECT_EQ(world.vehicle(was.id).lane_state.lane, was.lane_state.lane);
    EXPECT_LT(world.vehicle(was.id).speed_mps, was.speed_mps + 1e-3);
  }
  return true;
}

void edit_seeds(std::uint64_t first, std::uint64_t count, Scenario (*draw)(Dice&)) {
  std::uint64_t changes = 0;
  for (std::uint64_t seed = first; seed < first + count; ++seed) {
    Dice dice(seed);
    World world = any_world(dice, draw);
    Referee referee(world);
    while (world.tick() < 600 && world.traffic().updates < 30'000) {
      SCOPED_TRACE("seed " + std::to_string(seed) + ", tick " + std::to_string(world.tick()));
      if (dice.one_in(15) && change_road(world, any_road_change(dice, world))) {
        ++changes;
        if (world.spline() != nullptr) {
          ASSERT_NO_FATAL_FAILURE(expect_as_if_built_afresh(world));
        }
        ASSERT_NO_FATAL_FAILURE(expect_leaders_to_be_right(world));
        referee.reset(world);
      }
      world.step();
      const std::string fault = referee.inspect(world);
      EXPECT_EQ(fault, "");
      if (!fault.empty()) break;
    }
  }
  EXPECT_GT(changes, 10 * count);
}

TEST(RandomEdits, KeepEveryInvariant) {
  edit_seeds(0, 80, any_drawn_road);
}

TEST(RandomFlips, KeepEveryInvariant) {
  edit_seeds(0, 30, any_scenario);
}

TEST(SlowRandomEdits, KeepEveryInvariant) {
  edit_seeds(80, 2000, any_drawn_road);
  edit_seeds(30, 500, any_scenario);
}

}  // namespace
}  // namespace everroad::testing
