#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "everroad/v1/world_service.pb.h"
#include "server/host/audience.hpp"
#include "server/host/tick_clock.hpp"

namespace everroad::host {

/// A world with its clock, its steps and its watchers. It has no thread and reads no clock of its
/// own: its owner calls `advance` when `next_wake` says so. What it refuses, it throws.
class HostedWorld {
 public:
  using Now = std::function<TimePoint()>;

  HostedWorld(std::string name, World world, v1::WorldMode mode, Now now,
              const StreamLimits& limits = {});
  HostedWorld(const HostedWorld&) = delete;
  HostedWorld& operator=(const HostedWorld&) = delete;

  /// Does what is due, for one slice of time at most.
  void advance();
  /// None if there is nothing to do until somebody asks.
  [[nodiscard]] std::optional<TimePoint> next_wake() const;

  void pause();
  void resume();
  /// Queues ticks for `advance`, which replies with a StepWorldResponse after the last.
  void step(std::uint64_t ticks, std::shared_ptr<Call> call);
  /// All or none. `world().events()` then tells what they did.
  void apply(std::span<const Command> commands);
  void watch(const v1::WatchRequest& request, const std::shared_ptr<Link>& link);
  /// Stops the clock, and ends every stream and step.
  void close(const Failure& reason);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const World& world() const { return world_; }
  /// A response whose `world` describes this one.
  template <typename Response>
  [[nodiscard]] Response described_in() const {
    Response response;
    *response.mutable_world() = describe();
    return response;
  }
  [[nodiscard]] v1::World describe() const;

 private:
  struct Step {
    std::uint64_t ticks_left;
    std::shared_ptr<Call> call;
  };

  [[nodiscard]] bool real_time() const { return mode_ == v1::WORLD_MODE_REAL_TIME; }
  [[nodiscard]] bool stands_still() const { return !real_time() && steps_.empty(); }
  void require_clock() const;
  void continue_step(TimePoint until);
  void tick();
  void show_if_still();

  std::string name_;
  World world_;
  v1::WorldMode mode_;
  Now now_;
  TickClock clock_;
  std::deque<Step> steps_;
  Audience audience_;
};

}  // namespace everroad::host
