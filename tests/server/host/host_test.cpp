// The host on real threads, through its API. The thread sanitizer runs these.

#include <atomic>
#include <condition_variable>
#include <future>
#include <mutex>
#include <thread>

#include <fmt/core.h>

#include "everroad/v1/query_service.pb.h"
#include "server/host/api.hpp"
#include "tests/server/host/fakes.hpp"

namespace everroad::host {
namespace {

using google::protobuf::Message;
using testing::HasSubstr;

/// A second answer would throw, and no answer would hang.
class Waiter : public Call {
 public:
  std::atomic<bool> left = false;

  void reply(const Message& response) override { promise_.set_value(response.SerializeAsString()); }
  void fail(const Failure& failure) override { promise_.set_value(failure); }
  bool gone() const override { return left; }

  bool answered() const { return future_.wait_for(std::chrono::seconds(0)) == kReady; }
  std::optional<Cause> cause() const {
    const auto* failure = std::get_if<Failure>(&future_.get());
    return failure ? std::optional(failure->cause()) : std::nullopt;
  }
  template <typename Response>
  Response get() const {
    if (cause()) throw Failure(std::get<Failure>(future_.get()));
    Response response;
    EXPECT_TRUE(response.ParseFromString(std::get<std::string>(future_.get())));
    return response;
  }

 private:
  static constexpr auto kReady = std::future_status::ready;
  std::promise<std::variant<std::string, Failure>> promise_;
  std::shared_future<std::variant<std::string, Failure>> future_ = promise_.get_future();
};

struct CountingLink : WatchLink {
  std::mutex mutex;
  std::condition_variable sent;
  int frames = 0;
  std::promise<Cause> ending;

  void send(const Frame& /*frame*/) override {
    const std::scoped_lock lock(mutex);
    ++frames;
    sent.notify_all();
  }
  void fail(const Failure& failure) override { ending.set_value(failure.cause()); }
  bool gone() const override { return false; }
  std::size_t backlog_bytes() const override { return 0; }

  void await_frames(int count) {
    std::unique_lock lock(mutex);
    sent.wait(lock, [&] { return frames >= count; });
  }
};

std::shared_ptr<Waiter> ask(Host& host, const std::string& method, const Message& request,
                            std::shared_ptr<Waiter> call = std::make_shared<Waiter>()) {
  const auto* found = request.GetDescriptor()->file()->service(0)->FindMethodByName(method);
  answer(host, *found, request.SerializeAsString(), call);
  return call;
}

template <typename Request>
Request about(const std::string& world) {
  Request request;
  request.set_world(world);
  return request;
}

v1::CreateWorldRequest creation(const std::string& name, v1::WorldMode mode,
                                const std::string& scenario = "tick_rate_hz = 200") {
  v1::CreateWorldRequest request;
  request.set_name(name);
  request.set_mode(mode);
  request.set_scenario_text("frame_rate_hz = 60\n" + scenario);
  return request;
}

v1::World create(Host& host, const v1::CreateWorldRequest& request) {
  return ask(host, "CreateWorld", request)->get<v1::CreateWorldResponse>().world();
}

std::shared_ptr<Waiter> step(Host& host, const std::string& world, std::uint64_t ticks) {
  auto request = about<v1::StepWorldRequest>(world);
  request.set_ticks(ticks);
  return ask(host, "StepWorld", request);
}

std::shared_ptr<CountingLink> watch_world(Host& host, const std::string& world) {
  auto link = std::make_shared<CountingLink>();
  watch(host, about<v1::WatchRequest>(world).SerializeAsString(), link);
  return link;
}

/// The longest step of this takes minutes.
constexpr const char* kHeavy = "ring = {length_m = 200000}\ntraffic = {count = 10000}";

TEST(Host, DrawsSeedsThatJsonCanHold) {
  Host host(1);
  const std::uint64_t one = create(host, creation("a", v1::WORLD_MODE_PAUSED)).seed();
  const std::uint64_t other = create(host, creation("b", v1::WORLD_MODE_PAUSED)).seed();
  EXPECT_NE(one, other);
  EXPECT_LT(std::max(one, other), std::uint64_t{1} << 53);

  auto seeded = creation("c", v1::WORLD_MODE_PAUSED, "seed = 0");
  EXPECT_EQ(create(host, seeded).seed(), 0);
  seeded.set_name("d");
  seeded.set_seed(12);
  EXPECT_EQ(create(host, seeded).seed(), 12);
}

TEST(Host, ARefusedOrCancelledCreationLeavesNothing) {
  Host host(1);
  const auto refusal = [&](const auto& request) {
    return ask(host, "CreateWorld", request)->cause();
  };
  for (const std::string name : {"", "..", "-a", "a/b", "a\nb", "\xc3\xa9"}) {
    EXPECT_EQ(refusal(creation(name, v1::WORLD_MODE_PAUSED)), Cause::kInvalidInput) << name;
  }
  EXPECT_EQ(refusal(creation(std::string(65, 'a'), v1::WORLD_MODE_PAUSED)), Cause::kInvalidInput);
  EXPECT_EQ(refusal(creation("a", static_cast<v1::WorldMode>(9))), Cause::kInvalidInput);
  for (const char* scenario : {"sed = 1", "ring = {}\ntraffic = {count = 99999}"}) {
    auto request = creation("a", v1::WORLD_MODE_PAUSED);
    request.set_scenario_text(scenario);
    EXPECT_EQ(refusal(request), Cause::kInvalidInput) << scenario;
  }
  const auto impatient = std::make_shared<Waiter>();
  impatient->left = true;
  ask(host, "CreateWorld", creation("a", v1::WORLD_MODE_PAUSED), impatient);
  EXPECT_EQ(impatient->cause(), Cause::kCancelled);
  EXPECT_THAT(host.names(), testing::IsEmpty());
}

TEST(Host, OfRivalCreationsOneWins) {
  Host host(2);
  std::vector<std::shared_ptr<Waiter>> calls(8);
  for (auto& call : calls) call = ask(host, "CreateWorld", creation("a", v1::WORLD_MODE_PAUSED));
  EXPECT_EQ(std::ranges::count(calls, std::optional<Cause>(), &Waiter::cause), 1);
  EXPECT_EQ(std::ranges::count(calls, std::optional(Cause::kAlreadyExists), &Waiter::cause), 7);
}

TEST(Host, ALongStepSharesItsThreadAndEndsWhenAsked) {
  Host host(1);
  create(host, creation("live", v1::WORLD_MODE_REAL_TIME));
  std::vector<std::shared_ptr<Waiter>> steps;
  for (const char* name : {"cancelled", "deleted", "stopped"}) {
    create(host, creation(name, v1::WORLD_MODE_LOCK_STEP, kHeavy));
    steps.push_back(step(host, name, kMaxStepTicks));
  }
  const auto link = watch_world(host, "live");
  link->await_frames(10);
  EXPECT_TRUE(std::ranges::none_of(steps, &Waiter::answered));

  steps[0]->left = true;
  EXPECT_EQ(steps[0]->cause(), Cause::kCancelled);
  ask(host, "DeleteWorld", about<v1::DeleteWorldRequest>("deleted"));
  EXPECT_EQ(steps[1]->cause(), Cause::kNotFound);
  host.stop();
  EXPECT_EQ(steps[2]->cause(), Cause::kShuttingDown);
  EXPECT_EQ(link->ending.get_future().get(), Cause::kShuttingDown);
  EXPECT_EQ(step(host, "live", 1)->cause(), Cause::kShuttingDown);
}

TEST(Host, ManyClientsAtOnceGetTheSameWorld) {
  constexpr const char* kScenario = "seed = 3";
  World bare = world_of(std::string(kScenario) + "\nframe_rate_hz = 60");
  while (bare.tick() < 200) bare.step();

  Host host(3);
  create(host, creation("default", v1::WORLD_MODE_REAL_TIME));
  const auto visit = [&](const std::string& name) {
    create(host, creation(name, v1::WORLD_MODE_LOCK_STEP, kScenario));
    const auto own = watch_world(host, name);
    const auto shared = watch_world(host, "");
    const auto stepping = step(host, name, 200);
    EXPECT_EQ(ask(host, "ListVehicles", v1::ListVehiclesRequest())->cause(), std::nullopt);
    EXPECT_THAT(ask(host, "ListWorlds", v1::ListWorldsRequest())
                    ->get<v1::ListWorldsResponse>()
                    .SerializeAsString(),
                HasSubstr(name));
    EXPECT_EQ(stepping->get<v1::StepWorldResponse>().world().hash(),
              fmt::format("{:016x}", bare.hash()));
    EXPECT_EQ(ask(host, "DeleteWorld", about<v1::DeleteWorldRequest>(name))->cause(), std::nullopt);
    EXPECT_EQ(own->ending.get_future().get(), Cause::kNotFound);
    EXPECT_EQ(own->frames, 201);
    shared->await_frames(2);
  };
  std::vector<std::jthread> clients(6);
  for (std::size_t client = 0; client < clients.size(); ++client) {
    clients[client] = std::jthread([&, client] {
      for (int round = 0; round < 5; ++round) visit(fmt::format("world-{}", client));
    });
  }
  clients.clear();
  EXPECT_THAT(host.names(), testing::ElementsAre("default"));
}

std::shared_ptr<Waiter> send(Host& host, const std::string& command) {
  v1::SendCommandsRequest request;
  *request.add_commands() = codec::parse_command(command);
  return ask(host, "SendCommands", request);
}

TEST(Host, AnAnswerThatIsWrittenLaterShowsTheRoadAsItWasAskedFor) {
  Host host(1);
  create(host, creation("default", v1::WORLD_MODE_REAL_TIME, "spline.points = [{}, {z = 500}]"));
  std::vector<std::pair<std::shared_ptr<Waiter>, std::shared_ptr<Waiter>>> answers;
  for (int i = 0; i < 50; ++i) {
    send(host, fmt::format("edit_spline.edits = [{{add_point.position_m.z = {}}}]", 600 + 100 * i));
    answers.emplace_back(ask(host, "GetSpline", v1::GetSplineRequest()),
                         ask(host, "GetScenario", v1::GetScenarioRequest()));
  }
  for (int points = 3; const auto& [spline, scenario] : answers) {
    EXPECT_EQ(spline->get<v1::GetSplineResponse>().world_points_size(), points);
    EXPECT_EQ(scenario->get<v1::GetScenarioResponse>().scenario().spline().points_size(), points);
    ++points;
  }
}

TEST(Host, ASavedScenarioSaysWhatNoLongerSuitsItsRoad) {
  const auto notes_after_shortening = [](const std::string& more) {
    Host host(1);
    create(host, creation("default", v1::WORLD_MODE_PAUSED,
                          "spline.points = [{}, {z = 100}, {z = 3000}]\n" + more));
    send(host, "set_density.density_per_lane_km = 0");
    for (int id = 1; id <= 20; ++id) send(host, fmt::format("remove_player.player = {}", id));
    EXPECT_FALSE(send(host, "edit_spline.edits = [{remove_point.index = 2}]")->cause());
    return ask(host, "GetScenario", v1::GetScenarioRequest())
        ->get<v1::GetScenarioResponse>()
        .notes();
  };
  EXPECT_THAT(
      notes_after_shortening("traffic = {count = 80, truck_share = 0}"),
      testing::ElementsAre("traffic.count = 80 no longer fits on the road, and is now 20."));
  std::string players;
  for (int i = 0; i < 20; ++i) players += "[[players]]\n";
  EXPECT_THAT(notes_after_shortening(players),
              testing::ElementsAre(HasSubstr("must be put right before it loads: players[")));
}

TEST(Host, EveryCallThatRacesWithStopIsAnswered) {
  for (int round = 0; round < 20; ++round) {
    Host host(2);
    create(host, creation("default", v1::WORLD_MODE_PAUSED));
    std::vector<std::shared_ptr<Waiter>> calls;
    {
      const std::jthread stopper([&] { host.stop(); });
      for (int i = 0; i < 10; ++i) {
        calls.push_back(step(host, "default", 10));
        calls.push_back(ask(host, "ListWorlds", v1::ListWorldsRequest()));
        calls.push_back(ask(host, "GetScenario", v1::GetScenarioRequest()));
        calls.push_back(ask(host, "CreateWorld", creation(std::to_string(i), {})));
      }
    }
    for (const auto& call : calls) {
      ASSERT_TRUE(call->answered());
      EXPECT_EQ(call->cause().value_or(Cause::kShuttingDown), Cause::kShuttingDown);
    }
  }
}

}  // namespace
}  // namespace everroad::host
