#pragma once

// A player's car is in one of two states. In a lane, it is moved by the traffic's own loops, under
// lane assist or the autopilot. Loose, it is moved by the bicycle model: by the player's controls,
// or by those that bring it back to a lane.

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>

#include "sim/player/autopilot.hpp"
#include "sim/player/car.hpp"
#include "sim/player/lane_assist.hpp"
#include "sim/player/profile.hpp"
#include "sim/player/scorer.hpp"

namespace everroad {

class Player {
 public:
  static constexpr std::uint64_t kForEver = std::numeric_limits<std::uint64_t>::max();

  /// Its vehicle is already in a lane, wanting its cruise speed.
  Player(Traffic& traffic, const Road& road, Row row, const Build& build, DrivingMode mode);

  void set_mode(Traffic& traffic, DrivingMode mode);
  /// They are heeded up to and including `last_tick`.
  void set_controls(const Controls& controls, std::uint64_t last_tick);
  void set_cruise_speed(Traffic& traffic, float speed_mps);
  void ask(Manoeuvre manoeuvre, const Traffic& traffic);
  /// Call this when its vehicle has been put in a lane from outside.
  void note_lifted(Traffic& traffic, const Road& road);

  /// Call this when its left and right have been swapped.
  void note_mirrored(Traffic& traffic) { assist_.cancel(traffic, row_); }

  /// Call this every tick, while footprints are laid. A loose car also moves, which nobody sees
  /// until they are next laid. Gives the stage that an overtake has just reached.
  std::optional<OvertakeStage> drive(Traffic& traffic, const Road& road) {
    // Most small worlds have only a pace car, which needs none of the rest.
    const bool paces = pace_car && mode_ == DrivingMode::kAutopilot && cruising_ &&
                       !traffic.vehicles.is_loose(row_);
    return paces ? autopilot_.drive(traffic, road, true) : drive_closely(traffic, road);
  }

  /// On the grid, it stands whatever it is told.
  void set_on_grid(Traffic& traffic, bool on_grid);
  [[nodiscard]] bool on_grid() const { return on_grid_; }
  [[nodiscard]] bool held(std::uint64_t tick) const;
  /// True once each time that it has tried for too long to get back into a lane.
  bool gives_up() {
    if (astray_s_ < kStrandedS) return false;
    astray_s_ = 0;
    return true;
  }
  [[nodiscard]] Row row() const { return row_; }
  [[nodiscard]] const Car& car() const { return car_; }
  [[nodiscard]] DrivingMode mode() const { return mode_; }
  [[nodiscard]] float cruise_speed_mps() const { return cruise_speed_mps_; }
  /// The way that it means to go: as it was last put down, or has since driven for a while.
  [[nodiscard]] Direction way() const { return way_; }
  void set_way(Direction way);
  [[nodiscard]] VehicleId overtaken() const { return autopilot_.overtaken(); }

  std::shared_ptr<const Profile> profile;
  bool pace_car = false;
  float damage = 0;
  Scorer scorer;

  static void fields(auto& self, auto&& visit) {
    visit("row", self.row_);
    visit("profile", *self.profile);
    visit("pace_car", self.pace_car);
    visit("damage", self.damage);
    visit("scorer", self.scorer);
    visit("mode", self.mode_);
    visit("controls", self.controls_);
    visit("last_heeded_tick", self.last_heeded_tick_);
    visit("cruise_speed_mps", self.cruise_speed_mps_);
    visit("on_grid", self.on_grid_);
    visit("cruising", self.cruising_);
    visit("way", self.way_);
    visit("other_way_m", self.other_way_m_);
    visit("astray_s", self.astray_s_);
    visit("autopilot", self.autopilot_);
    visit("assist", self.assist_);
  }

 private:
  static constexpr float kStrandedS = 24;

  std::optional<OvertakeStage> drive_closely(Traffic& traffic, const Road& road);
  void heed_hold(Traffic& traffic);
  void note_way(const Traffic& traffic, const Road& road);
  void drive_loose(Traffic& traffic, const Road& road);

  Row row_;
  Car car_;
  DrivingMode mode_;
  Controls controls_;
  std::uint64_t last_heeded_tick_ = kForEver;
  float cruise_speed_mps_;
  bool on_grid_ = false;
  bool cruising_ = true;  ///< Its vehicle wants the cruise speed, and not to halt.
  Direction way_;
  float other_way_m_ = 0;
  float astray_s_ = 0;
  Autopilot autopilot_;
  LaneAssist assist_;
};

}  // namespace everroad
