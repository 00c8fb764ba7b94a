#pragma once

// A focus is named by the id of its vehicle. The segments that an event names as new are in
// `World::road()` until the next step, unless a later event of the same step has moved or removed
// that focus.

#include <cstdint>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include <glm/vec3.hpp>

#include "sim/player/overtake_stage.hpp"
#include "sim/road/segment.hpp"
#include "sim/traffic/collisions.hpp"
#include "sim/traffic/vehicle_state.hpp"
#include "sim/world/player_state.hpp"
#include "sim/world/race_state.hpp"

namespace everroad {

/// A focus has a whole new window and origin: `segment_count` segments, from `first_segment` up.
struct WindowLaid {
  VehicleId focus;
  SegmentId first_segment;
  int segment_count;
  glm::dvec3 origin;
};

/// The rearmost segment of a window has moved to its front.
struct SegmentRecycled {
  VehicleId focus;
  int pool_slot;  ///< See `pool_slot()`: the same for both segments.
  SegmentId retired;
  SegmentId laid;
};

/// A focus has gone far enough the other way for its window to reach out in that direction.
struct WindowTurned {
  VehicleId focus;
  Direction direction;
};

struct OriginShifted {
  VehicleId focus;
  glm::dvec3 shift;
  glm::dvec3 origin;  ///< After the shift.
};

/// A car under lane assist or on autopilot pulls out into the oncoming lane, or is back in its own.
struct Overtake {
  VehicleId vehicle;
  VehicleId other;  ///< The vehicle that it pulled out to pass.
  OvertakeStage stage;
};

/// A command has put a vehicle or an obstacle on the road, or moved one there.
struct VehiclePlaced {
  VehicleId vehicle;
};

/// A command has removed it, it found no lane after a spin-out, or it has made room for a player.
/// Traffic that comes and goes by itself makes no events.
struct VehicleRemoved {
  VehicleId vehicle;
};

/// A command from the script, or one given to `step`, could not be applied and changed nothing.
struct CommandRefused {
  std::string reason;
};

struct PlayerJoined {
  VehicleId player;
  std::shared_ptr<const Profile> profile;
  ClassIndex vehicle_class;
};

struct PlayerLeft {
  VehicleId player;
  Score score;
};

struct ProfileChanged {
  VehicleId player;
  std::shared_ptr<const Profile> profile;
};

/// A player's car has been lifted to another place. Clients should not interpolate that.
struct Respawned {
  VehicleId player;
};

struct RacePhaseChanged {
  RaceStatus race;
};

struct RacerFinished {
  VehicleId player;
  int place;  ///< From 1.
  double time_s;
};

/// The race is over. The winner comes first.
struct RaceResult {
  std::uint32_t number;
  std::vector<Standing> standings;
};

/// Vehicles have moved with the road. Clients should not interpolate across this.
struct RoadEdited {
  std::uint64_t revision;  ///< The spline's.
  double length_m;
  /// Every segment has changed, and the two lists are empty.
  bool whole_road = false;
  std::vector<SegmentId> retired;
  std::vector<SegmentId> laid;
};

/// Every segment has new lanes, and every vehicle a new place. Clients should not interpolate that.
struct HandednessFlipped {
  bool left_hand_traffic;
  bool turned_round;  ///< The road now runs the other way than before.
};

struct Event {
  std::uint64_t tick;  ///< The number of ticks that the world had run once it had happened.
  std::variant<WindowLaid, SegmentRecycled, WindowTurned, OriginShifted, Overtake, Collision,
               VehiclePlaced, VehicleRemoved, CommandRefused, PlayerJoined, PlayerLeft,
               ProfileChanged, Respawned, Overtook, NearMiss, DistanceDriven, RacePhaseChanged,
               RacerFinished, RaceResult, RoadEdited, HandednessFlipped>
      what;
};

}  // namespace everroad
