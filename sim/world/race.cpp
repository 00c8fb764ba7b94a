#include "sim/world/race.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

namespace everroad {
namespace {

auto rank(const Standing& standing) {
  return std::tuple(standing.time_s.value_or(std::numeric_limits<double>::infinity()),
                    -standing.distance_m, standing.player);
}

}  // namespace

void Race::count_down(const Traffic& traffic, Events& events) {
  begin_next();
  status_.start_tick = traffic.tick + traffic.rules.ticks_in(settings_.countdown_s);
  announce(RacePhase::kCountdown, traffic.tick, events);
}

void Race::reset(std::uint64_t tick, Events& events) {
  begin_next();
  announce(RacePhase::kWaiting, tick, events);
}

void Race::enter(VehicleId player, int slot, double distance_m) {
  racers_.push_back({{player, distance_m}, slot});
}

void Race::withdraw(VehicleId player) {
  if (!is_racing(player)) return;
  std::erase_if(racers_, [&](const Racer& racer) { return racer.standing.player == player; });
}

void Race::note(std::size_t racer, double distance_m, double lap_m, const Traffic& traffic) {
  Standing& standing = racers_[racer].standing;
  const double before_m = standing.distance_m;
  distance_m += racers_[racer].credit_m;
  if (lap_m > 0) distance_m += lap_m * std::floor((before_m - distance_m) / lap_m + 0.5);
  standing.distance_m = distance_m;
  if (!settings_.distance_m || distance_m < *settings_.distance_m) return;

  const double early = (distance_m - *settings_.distance_m) / (distance_m - before_m);
  standing.distance_m = *settings_.distance_m;
  standing.time_s =
      (static_cast<double>(traffic.tick - status_.start_tick) - early) / traffic.rules.rate_hz;
}

void Race::rebase(std::size_t racer, double distance_m) {
  racers_[racer].credit_m = racers_[racer].standing.distance_m - distance_m;
}

void Race::advance(const Traffic& traffic, Events& events) {
  const TrafficRules& rules = traffic.rules;
  if (status_.phase == RacePhase::kCountdown && traffic.tick >= status_.start_tick) {
    status_.start_tick = traffic.tick;
    if (settings_.time_s) status_.end_tick = traffic.tick + rules.ticks_in(*settings_.time_s);
    announce(RacePhase::kRunning, traffic.tick, events);
  }
  if (status_.phase != RacePhase::kRunning) return;

  place_finishers(traffic, events);
  const bool time_is_up = status_.end_tick && traffic.tick >= *status_.end_tick;
  if (finishers_ < std::ssize(racers_) && !time_is_up) return;
  status_.end_tick.reset();
  if (settings_.restart_after_s) {
    status_.end_tick = traffic.tick + rules.ticks_in(*settings_.restart_after_s);
  }
  announce(RacePhase::kFinished, traffic.tick, events);
  events.push_back({traffic.tick, RaceResult{status_.number, standings()}});
}

bool Race::is_racing(VehicleId player) const {
  return status_.phase != RacePhase::kFinished &&
         std::ranges::any_of(racers_, [&](const Racer& racer) {
           return racer.standing.player == player && !racer.standing.time_s;
         });
}

std::vector<Standing> Race::standings() const {
  std::vector<Standing> standings;
  standings.reserve(racers_.size());
  for (const Racer& racer : racers_) standings.push_back(racer.standing);
  std::ranges::sort(standings, {}, rank);
  return standings;
}

void Race::begin_next() {
  status_ = {.number = status_.number + (status_.phase == RacePhase::kWaiting ? 0 : 1)};
  racers_.clear();
  finishers_ = 0;
}

void Race::place_finishers(const Traffic& traffic, Events& events) {
  for (;;) {
    Racer* next = nullptr;
    for (Racer& racer : racers_) {
      if (!racer.standing.time_s || racer.place != 0) continue;
      if (next == nullptr || rank(racer.standing) < rank(next->standing)) next = &racer;
    }
    if (next == nullptr) return;
    next->place = ++finishers_;
    events.push_back(
        {traffic.tick, RacerFinished{next->standing.player, next->place, *next->standing.time_s}});
    const std::uint64_t last_tick =
        traffic.tick + traffic.rules.ticks_in(settings_.finish_within_s);
    status_.end_tick = std::min(status_.end_tick.value_or(last_tick), last_tick);
  }
}

void Race::announce(RacePhase phase, std::uint64_t tick, Events& events) {
  status_.phase = phase;
  events.push_back({tick, RacePhaseChanged{status_}});
}

}  // namespace everroad
