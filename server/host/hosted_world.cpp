#include "server/host/hosted_world.hpp"

#include <utility>
#include <variant>

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "sim/math/invalid_input.hpp"

namespace everroad::host {
namespace {

std::uint64_t frames_by(std::uint64_t tick, const Scenario& scenario) {
  // Rounding, of the rates and of this arithmetic, can leave a whole count just short of whole.
  constexpr double kPastRounding = 1 + 1e-15;
  const double frames = static_cast<double>(tick) * scenario.frame_rate() / scenario.tick_rate_hz;
  return static_cast<std::uint64_t>(frames * kPastRounding);
}

// A script's command has no caller to tell, and the world may have no watcher.
void log_refusals(const std::string& name, const World& world) {
  for (const Event& event : world.events()) {
    if (const auto* refusal = std::get_if<CommandRefused>(&event.what)) {
      spdlog::warn("world \"{}\": the script's command at tick {} was refused: {}", name,
                   world.tick() - 1, refusal->reason);
    }
  }
}

void write(const Statistics& statistics, v1::Statistics* out) {
  out->set_vehicles(statistics.vehicles);
  out->set_vehicle_updates(statistics.vehicle_updates);
  out->set_mean_speed_mps(statistics.mean_speed_mps);
  out->set_lane_changes(statistics.lane_changes);
  out->set_collisions(statistics.collisions);
}

}  // namespace

HostedWorld::HostedWorld(std::string name, World world, v1::WorldMode mode, Now now,
                         const StreamLimits& limits)
    : name_(std::move(name)),
      world_(std::move(world)),
      mode_(mode),
      now_(std::move(now)),
      clock_(world_.scenario().tick_rate_hz),
      audience_(world_, limits) {
  clock_.start(now_());
}

void HostedWorld::advance() {
  const TimePoint until = now_() + kSlice;
  if (real_time()) {
    while (clock_.take_tick(now_())) {
      tick();
      if (now_() >= until) break;
    }
  } else if (!steps_.empty()) {
    continue_step(until);
  }
  show_if_still();
}

std::optional<TimePoint> HostedWorld::next_wake() const {
  if (real_time()) return clock_.next_due();
  if (!steps_.empty()) return now_();
  if (!audience_.up_to_date()) return now_() + kRetryPeriod;
  return std::nullopt;
}

void HostedWorld::pause() {
  require_clock();
  mode_ = v1::WORLD_MODE_PAUSED;
  show_if_still();
}

void HostedWorld::resume() {
  require_clock();
  if (!steps_.empty()) {
    throw Failure(Cause::kWrongMode, fmt::format("world \"{}\" is in the middle of a step", name_));
  }
  if (!real_time()) clock_.start(now_());
  mode_ = v1::WORLD_MODE_REAL_TIME;
}

void HostedWorld::step(std::uint64_t ticks, std::shared_ptr<Call> call) {
  if (ticks < 1 || ticks > kMaxStepTicks) {
    throw InvalidInput(fmt::format("ticks = {}: must be from 1 to {}", ticks, kMaxStepTicks));
  }
  if (real_time()) {
    throw Failure(Cause::kWrongMode,
                  fmt::format("world \"{}\" runs in real time: pause it to step it", name_));
  }
  if (steps_.size() >= kMaxWaitingSteps) {
    throw Failure(Cause::kOverLimit,
                  fmt::format("at most {} steps can wait for one world", kMaxWaitingSteps));
  }
  steps_.push_back({ticks, std::move(call)});
}

void HostedWorld::apply(std::span<const Command> commands) {
  world_.apply(commands);
  audience_.world_changed();
  show_if_still();
}

void HostedWorld::watch(const v1::WatchRequest& request, const std::shared_ptr<Link>& link) {
  audience_.add(request, link);
}

void HostedWorld::close(const Failure& reason) {
  mode_ = v1::WORLD_MODE_LOCK_STEP;
  for (const Step& step : std::exchange(steps_, {})) step.call->fail(reason);
  audience_.dismiss(reason);
}

v1::World HostedWorld::describe() const {
  v1::World out;
  out.set_name(name_);
  out.set_mode(mode_);
  out.set_seed(world_.scenario().seed.value());
  out.set_tick(world_.tick());
  out.set_time_s(world_.time_s());
  out.set_hash(fmt::format("{:016x}", world_.hash()));
  out.set_rules_version(kRulesVersion);
  write(world_.statistics(), out.mutable_statistics());
  out.set_overruns(clock_.overruns());
  out.set_dropped_ticks(clock_.dropped_ticks());
  out.set_watchers(static_cast<std::uint32_t>(audience_.size()));
  return out;
}

void HostedWorld::require_clock() const {
  if (mode_ == v1::WORLD_MODE_LOCK_STEP) {
    throw Failure(Cause::kWrongMode,
                  fmt::format("world \"{}\" is lock-step: it ticks only when stepped", name_));
  }
}

void HostedWorld::continue_step(TimePoint until) {
  Step& step = steps_.front();
  if (step.call->gone()) {
    step.call->fail(cancellation());
  } else {
    do {
      tick();
    } while (--step.ticks_left > 0 && now_() < until);
    if (step.ticks_left > 0) return;
    audience_.send_frames(real_time());
    step.call->reply(described_in<v1::StepWorldResponse>());
  }
  steps_.pop_front();
}

void HostedWorld::tick() {
  world_.step();
  log_refusals(name_, world_);
  audience_.world_changed();
  const Scenario& scenario = world_.scenario();
  if (frames_by(world_.tick(), scenario) > frames_by(world_.tick() - 1, scenario)) {
    audience_.send_frames(real_time());
  }
}

// No later frame would show the watchers where the world has come to rest.
void HostedWorld::show_if_still() {
  if (stands_still()) audience_.send_frames(real_time());
}

}  // namespace everroad::host
