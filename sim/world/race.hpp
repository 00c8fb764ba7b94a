#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim/traffic/traffic.hpp"
#include "sim/world/events.hpp"
#include "sim/world/race_state.hpp"

namespace everroad {

/// The clock and the standings of a race. It moves no car: the world does that.
class Race {
 public:
  /// Its phases and finishes are appended to `events`, here and below.
  using Events = std::vector<Event>;

  explicit Race(const RaceSettings& settings) : settings_(settings) {}

  /// Begins the countdown of a race with nobody in it yet.
  void count_down(const Traffic& traffic, Events& events);
  /// Back to waiting for players.
  void reset(std::uint64_t tick, Events& events);
  void enter(VehicleId player, int slot, double distance_m);
  /// One who has finished keeps its place.
  void withdraw(VehicleId player);
  /// Notes that a racer is so far past the line, or that plus whole laps. Call `advance` after all.
  void note(std::size_t racer, double distance_m, double lap_m, const Traffic& traffic);
  /// The road has changed, and a racer who has come no further is now so far past the line.
  void rebase(std::size_t racer, double distance_m);
  /// Starts and ends the race when it is time to.
  void advance(const Traffic& traffic, Events& events);

  struct Racer {
    Standing standing;
    int slot = 0;         ///< On the grid.
    int place = 0;        ///< Once it has finished.
    double credit_m = 0;  ///< Makes up for what changes of the road have done to its distance.

    static void fields(auto& self, auto&& visit) {
      visit("standing", self.standing);
      visit("slot", self.slot);
      visit("place", self.place);
      visit("credit_m", self.credit_m);
    }
  };

  [[nodiscard]] const RaceStatus& status() const { return status_; }
  [[nodiscard]] std::span<const Racer> racers() const { return racers_; }
  /// Whether that player is in a race that has yet to end for it.
  [[nodiscard]] bool is_racing(VehicleId player) const;
  [[nodiscard]] std::vector<Standing> standings() const;

  static void fields(auto& self, auto&& visit) {
    visit("status", self.status_);
    visit("racers", self.racers_);
    visit("finishers", self.finishers_);
  }

 private:
  void begin_next();
  void place_finishers(const Traffic& traffic, Events& events);
  void announce(RacePhase phase, std::uint64_t tick, Events& events);

  RaceSettings settings_;
  RaceStatus status_;
  std::vector<Racer> racers_;
  int finishers_ = 0;
};

}  // namespace everroad
