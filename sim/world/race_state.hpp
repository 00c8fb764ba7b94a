#pragma once

#include <cstdint>
#include <optional>

#include "sim/math/fields.hpp"
#include "sim/traffic/vehicle_state.hpp"

namespace everroad {

/// `[race]`. Its distances are along Z on the highway, and along the centre line of a finite road.
struct RaceSettings {
  static constexpr double kDefaultDistanceM = 5000;

  int min_players = 2;  ///< The countdown begins by itself once so many have joined.
  int max_players = 8;
  double start_m = 0;  ///< The start line. The grid lies behind it.
  double countdown_s = 5;
  /// With neither of these two, the default distance. With both, whichever comes first.
  std::optional<double> distance_m;
  std::optional<double> time_s;
  double finish_within_s = 30;  ///< How long the others have, once the winner has finished.
  /// How long after the result the players go back to the grid. Else only StartRace does that.
  std::optional<double> restart_after_s;

  static void fields(auto& self, auto&& visit) {
    visit("min_players", self.min_players, Range{1, 1000});
    visit("max_players", self.max_players, Range{1, 1000});
    visit("start_m", self.start_m, Range{-1e10, 1e10});
    visit("countdown_s", self.countdown_s, Range{0, 3600});
    visit("distance_m", self.distance_m, Range{10, 1e8});
    visit("time_s", self.time_s, Range{1, 1e6});
    visit("finish_within_s", self.finish_within_s, Range{0, 1e6});
    visit("restart_after_s", self.restart_after_s, Range{0, 1e6});
  }
};

/// While it waits, players drive as they like. The countdown puts them on the grid, along with any
/// who join during it. Later ones just drive, until the next race.
enum class RacePhase : std::uint8_t { kWaiting, kCountdown, kRunning, kFinished };

struct RaceStatus {
  RacePhase phase = RacePhase::kWaiting;
  std::uint32_t number = 1;      ///< Counts this world's races.
  std::uint64_t start_tick = 0;  ///< When the countdown ends, or ended. 0 while it waits.
  /// When a running race ends at the latest, or a finished one gives way to the next.
  std::optional<std::uint64_t> end_tick;

  static void fields(auto& self, auto&& visit) {
    visit("phase", self.phase);
    visit("number", self.number);
    visit("start_tick", self.start_tick);
    visit("end_tick", self.end_tick);
  }
};

struct Standing {
  VehicleId player = 0;
  double distance_m = 0;  ///< Past the start line, so negative on the grid.
  /// From the start to when it crossed the finish line, to a fraction of a tick.
  std::optional<double> time_s;

  static void fields(auto& self, auto&& visit) {
    visit("player", self.player);
    visit("distance_m", self.distance_m);
    visit("time_s", self.time_s);
  }
};

}  // namespace everroad
