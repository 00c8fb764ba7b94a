// Clocks, modes and steps, under a fake clock.

#include "server/host/hosted_world.hpp"

#include "tests/server/host/fakes.hpp"

namespace everroad::host {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view kFiftyHertz = "tick_rate_hz = 50";

TEST(RealTime, TicksAtItsRateWithoutDrift) {
  Rig rig("tick_rate_hz = 60", v1::WORLD_MODE_REAL_TIME);
  rig.run_for(600s - 1ns);
  EXPECT_EQ(rig.world().tick(), 35'999);
  rig.run_for(1ns);
  EXPECT_EQ(rig.world().tick(), 36'000);
  EXPECT_EQ(rig.hosted.describe().overruns(), 0);
}

TEST(RealTime, CatchesUpAndCountsOverruns) {
  Rig rig(kFiftyHertz, v1::WORLD_MODE_REAL_TIME);
  rig.now += 110ms;
  rig.hosted.advance();
  const v1::World state = rig.hosted.describe();
  EXPECT_EQ(state.tick(), 5);
  EXPECT_EQ(state.overruns(), 4);
  EXPECT_EQ(state.dropped_ticks(), 0);
  EXPECT_EQ(rig.hosted.next_wake(), rig.now + 10ms);
}

TEST(RealTime, GivesUpWhatIsTooLongAgo) {
  Rig rig(kFiftyHertz, v1::WORLD_MODE_REAL_TIME);
  rig.now += 1h;
  rig.hosted.advance();
  EXPECT_EQ(rig.world().tick(), 13);  // Those due in the last 250 ms.
  EXPECT_EQ(rig.hosted.describe().dropped_ticks(), 3600 * 50 - 13);
  rig.run_for(1s);
  EXPECT_EQ(rig.world().tick(), 63);
}

TEST(RealTime, AnOverloadedWorldYieldsItsThreadAfterEachTick) {
  Rig rig(kFiftyHertz, v1::WORLD_MODE_REAL_TIME);
  rig.cost = 100ms;
  for (std::uint64_t turn = 1; turn <= 20; ++turn) {
    rig.hosted.advance();
    ASSERT_EQ(rig.world().tick(), turn);
  }
}

TEST(RealTime, APauseIsNotCaughtUpOn) {
  Rig rig(kFiftyHertz, v1::WORLD_MODE_REAL_TIME);
  rig.run_for(1s);
  rig.hosted.pause();
  EXPECT_EQ(rig.hosted.next_wake(), std::nullopt);
  rig.run_for(1h);
  rig.step(7);
  rig.hosted.resume();
  rig.run_for(10ms);
  rig.hosted.resume();  // Changes nothing.
  rig.run_for(990ms);
  const v1::World state = rig.hosted.describe();
  EXPECT_EQ(state.tick(), 107);
  EXPECT_EQ(state.overruns() + state.dropped_ticks(), 0);
}

TEST(Modes, EachRefusesWhatBelongsToAnother) {
  Rig running("", v1::WORLD_MODE_REAL_TIME);
  EXPECT_EQ(refusal_of([&] { running.step(1); }), Cause::kWrongMode);

  Rig lock_step("", v1::WORLD_MODE_LOCK_STEP);
  EXPECT_EQ(refusal_of([&] { lock_step.hosted.pause(); }), Cause::kWrongMode);
  EXPECT_EQ(refusal_of([&] { lock_step.hosted.resume(); }), Cause::kWrongMode);

  Rig paused("", v1::WORLD_MODE_PAUSED);
  paused.queue_step(10);
  EXPECT_EQ(refusal_of([&] { paused.hosted.resume(); }), Cause::kWrongMode);
}

TEST(Step, IsBounded) {
  Rig rig("", v1::WORLD_MODE_LOCK_STEP);
  EXPECT_EQ(refusal_of([&] { rig.queue_step(0); }), Cause::kInvalidInput);
  EXPECT_EQ(refusal_of([&] { rig.queue_step(kMaxStepTicks + 1); }), Cause::kInvalidInput);
  for (std::size_t i = 0; i < kMaxWaitingSteps; ++i) rig.queue_step(kMaxStepTicks);
  EXPECT_EQ(refusal_of([&] { rig.queue_step(1); }), Cause::kOverLimit);
}

TEST(Step, RunsInSlicesAndCallsTakeTurns) {
  Rig rig("", v1::WORLD_MODE_LOCK_STEP);
  rig.cost = 100us;
  const auto first = rig.queue_step(1000);
  const auto second = rig.queue_step(5);
  rig.hosted.advance();
  EXPECT_EQ(rig.world().tick(), kSlice / rig.cost);
  EXPECT_FALSE(first->world);

  rig.run_for(1s);
  ASSERT_TRUE(first->world && second->world);
  EXPECT_EQ(first->world->tick(), 1000);
  EXPECT_EQ(second->world->tick(), 1005);
  EXPECT_EQ(rig.hosted.next_wake(), std::nullopt);
}

TEST(Step, StopsWhenCancelledAndShowsWatchersWhere) {
  Rig rig("", v1::WORLD_MODE_LOCK_STEP);
  const auto link = rig.watch();
  rig.cost = 100us;
  const auto call = rig.queue_step(1000);
  rig.hosted.advance();
  call->left = true;
  rig.run_for(1s);
  EXPECT_EQ(call->cause(), Cause::kCancelled);
  EXPECT_EQ(rig.world().tick(), 20);
  EXPECT_EQ(link->read().back().tick(), 20);
}

TEST(Close, EndsStepsAndStreamsAfterTheLastState) {
  Rig rig("", v1::WORLD_MODE_LOCK_STEP, {.stepped_backlog_bytes = 1});
  const auto stalled = rig.watch();
  rig.step(100);
  const auto call = rig.queue_step(1000);
  rig.hosted.close({Cause::kShuttingDown, "closing"});
  EXPECT_EQ(call->cause(), Cause::kShuttingDown);
  EXPECT_EQ(stalled->cause(), Cause::kShuttingDown);
  EXPECT_EQ(stalled->read().back().tick(), 100);
  EXPECT_EQ(rig.hosted.next_wake(), std::nullopt);
}

TEST(Hash, IsThatOfTheBareWorldWhateverTheHostDoes) {
  constexpr std::string_view kScenario = "seed = 9\nlanes = {forward = 2}";
  const Command faster = SetSpeed{.vehicle = 1, .speed_mps = 45};
  World bare = world_of(kScenario);
  while (bare.tick() < 6000) bare.step({&faster, bare.tick() == 600 ? 1U : 0U});

  Rig rig(kScenario, v1::WORLD_MODE_REAL_TIME);
  v1::WatchRequest detailed;
  detailed.set_lane_state(true);
  const auto links = {rig.watch(), rig.watch(detailed)};
  rig.run_for(10s);
  rig.apply(faster);
  rig.hosted.pause();
  EXPECT_EQ(refusal_of([&] { rig.apply(RemoveVehicle{.vehicle = 99'999}); }), Cause::kNotFound);
  rig.step(5400);
  EXPECT_EQ(rig.hosted.describe().watchers(), links.size());
  EXPECT_EQ(rig.world().hash(), bare.hash());
}

}  // namespace
}  // namespace everroad::host
