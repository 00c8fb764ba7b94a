#include "clients/cpp/load/crowd.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

namespace everroad::load {
namespace {

constexpr double kMomentS = 0.001;
constexpr double kMostSilenceS = 5;
constexpr double kMostJoinS = 30;
constexpr double kMostLeaveS = 3;
constexpr int kPings = 10;
/// Few enough for any listener's backlog.
constexpr int kMostJoining = 100;

client::Clock::time_point as_time(double seconds) {
  return client::Clock::time_point(
      std::chrono::ceil<client::Clock::duration>(std::chrono::duration<double>(seconds)));
}

double unix_s() {
  return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
}

}  // namespace

Crowd::Crowd(const Plan& plan, std::function<void()> check)
    : plan_(plan),
      check_(std::move(check)),
      network_(plan.websocket ? client::over_websocket(*plan.websocket)
                              : client::over_grpc(plan.server)) {}

Crowd::~Crowd() {
  if (!plan_.world || !plan_.players) return;
  for (Subscriber& subscriber : subscribers_) {
    // The server may have ended the stream of one that hung, and be keeping its seat.
    if (!subscriber.is_active() && subscriber.view().welcome.vehicle() != 0) subscriber.connect();
    subscriber.leave();
  }
  const double end_s = now_s() + kMostLeaveS;
  while (now_s() < end_s && std::ranges::any_of(subscribers_, &Subscriber::is_connected)) {
    serve_a_moment();
  }
}

void Crowd::join(const std::vector<std::string>& worlds) {
  const auto joining = [this] { return std::ssize(subscribers_) - ledger_.joined; };
  for (const std::string& world : worlds) {
    for (int index = 0; index < plan_.subscribers; ++index) {
      add(world, index);
      // The clocks are compared while the first is alone, and round trips are quick.
      for (int pongs = ledger_.pongs; pongs < kPings; ++pongs) {
        subscribers_.front().ping();
        wait_until([&] { return ledger_.pongs > pongs; });
      }
      // The first frame tells the road's length, which the others' starts depend on.
      wait_until([&] { return ledger_.joined > 0 && joining() < kMostJoining; });
    }
  }
  wait_until([&] { return joining() == 0; });
  if (world_mode() == v1::WORLD_MODE_PAUSED) {
    throw std::invalid_argument(
        fmt::format("world \"{}\" is paused, so it sends no frames: resume it", worlds.front()));
  }
}

void Crowd::warm_up() {
  if (plan_.input_rate_hz > 0) start_inputs();
  next_moment_s_ = now_s();
  run_until(now_s() + plan_.warm_up_s);
  for (std::size_t i = 0; i < subscribers_.size(); ++i) {
    // Evenly spread, since a server may serve its subscribers in order.
    if (std::cmp_less(i * plan_.stalled % plan_.subscribers, plan_.stalled)) subscribers_[i].hang();
  }
}

Outcome Crowd::measure(const std::function<void()>& begun) {
  Outcome outcome;
  const double start_s = now_s();
  ledger_.figures = {.start_unix_s = unix_s()};
  begun();
  try {
    run_until(start_s + plan_.seconds);
  } catch (const std::runtime_error& error) {
    outcome.failure = error.what();
  }
  count_lag();
  ledger_.figures.seconds = now_s() - start_s;
  for (Subscriber& subscriber : subscribers_) subscriber.finish();

  outcome.figures = ledger_.figures;
  outcome.frame_rate_hz = ledger_.frame_rate_hz;
  outcome.dropped = ledger_.ended;
  if (outcome.failure.empty() && ledger_.first_end) {
    outcome.failure = fmt::format("{} subscribers were dropped, the first because: {}",
                                  ledger_.ended, ledger_.first_end->what());
  }
  if (outcome.failure.empty() && outcome.figures.frames == 0 &&
      world_mode() != v1::WORLD_MODE_REAL_TIME) {
    outcome.failure = "no frame came: the world's clock is stopped, and nobody stepped it";
  }
  return outcome;
}

void Crowd::add(const std::string& world, int index) {
  v1::Open open;
  open.set_world(world);
  if (plan_.players) {
    v1::JoinPlayer& player = *open.mutable_join();
    player.set_name(fmt::format("load {}", index));
    player.set_mode(plan_.mode);
    player.set_start_m(start_m(index));
    if (plan_.mode == v1::DRIVING_MODE_FREE) player.set_lane(0);
  }
  subscribers_.emplace_back(network_, open, ledger_).connect();
}

double Crowd::start_m(int index) const {
  if (index == 0) return 0;
  const v1::Road& road = subscribers_.front().view().road;
  const double along_m = index * plan_.spacing_m;
  return road.has_length_m() ? std::fmod(along_m, road.length_m()) : along_m;
}

void Crowd::wait_until(const std::function<bool()>& done) {
  const double start_s = now_s();
  if (ledger_.pongs == 0) ledger_.last_heard_s = start_s;
  while (!done()) {
    check_();
    if (ledger_.first_end) throw client::Error(*ledger_.first_end);
    check_server();
    if (now_s() > start_s + kMostJoinS) {
      throw std::runtime_error(fmt::format("only {} subscribers could join, and no more for {} s",
                                           ledger_.joined, kMostJoinS));
    }
    // Unlike serve_a_moment(), this returns as soon as something has happened.
    network_->poll(as_time(now_s() + kMomentS));
  }
}

void Crowd::run_until(double end_s) {
  while (now_s() < end_s) {
    check_();
    send_due_inputs();
    serve_a_moment();
    check_server();
    count_lag();
  }
}

void Crowd::count_lag() {
  for (const double at_s = now_s(); next_moment_s_ <= at_s; next_moment_s_ += kMomentS) {
    ledger_.figures.tool_lag.add(at_s - next_moment_s_);
  }
}

void Crowd::start_inputs() {
  const double period_s = 1 / plan_.input_rate_hz;
  turn_s_ = period_s / static_cast<double>(subscribers_.size());
  first_input_s_ = now_s();
  for (int turn = 0; Subscriber & subscriber : subscribers_) {
    subscriber.expect_inputs({*first_input_s_ + turn++ * turn_s_, period_s});
  }
}

void Crowd::send_due_inputs() {
  if (!first_input_s_) return;
  const double due = (now_s() - *first_input_s_) / turn_s_;
  for (; static_cast<double>(turns_) <= due; ++turns_) {
    subscribers_[turns_ % subscribers_.size()].send_input();
  }
}

void Crowd::serve_a_moment() {
  const double end_s = now_s() + kMomentS;
  while (now_s() < end_s) {
    if (network_->poll({})) continue;
    const double idle_from_s = now_s();
    network_->poll(as_time(end_s));
    ledger_.figures.tool_idle_s += now_s() - idle_from_s;
  }
}

void Crowd::check_server() const {
  if (ledger_.first_end && std::ranges::none_of(subscribers_, &Subscriber::is_active)) {
    throw std::runtime_error(fmt::format("every subscriber was dropped, the first because: {}",
                                         ledger_.first_end->what()));
  }
  const double most_s = kMostSilenceS + (ledger_.frame_rate_hz > 0 ? 1 / ledger_.frame_rate_hz : 0);
  if (now_s() > ledger_.last_heard_s + most_s) {
    throw std::runtime_error(fmt::format(
        "the server has sent nothing for {:.0f} s: it hangs, or the world's clock is stopped",
        most_s));
  }
}

}  // namespace everroad::load
