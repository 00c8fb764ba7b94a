#pragma once

// A focus is named by the id of its vehicle. The segments that an event names as new are live in
// `World::road()` until the next step, which is when to read their shapes.

#include <cstdint>
#include <string>
#include <variant>

#include <glm/vec3.hpp>

#include "sim/player/overtake_stage.hpp"
#include "sim/road/segment.hpp"
#include "sim/traffic/vehicle_state.hpp"

namespace everroad {

/// A focus has its first `segment_count` segments, from `first_segment` up.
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

/// An autopilot pulls out into the oncoming lane, or is back in its own.
struct Overtake {
  VehicleId vehicle;
  VehicleId other;  ///< The vehicle that it pulled out to pass.
  OvertakeStage stage;
};

struct Collision {
  VehicleId vehicle;
  VehicleId other;
  float closing_speed_mps;
};

/// A command has put a vehicle or an obstacle on the road, or moved one there.
struct VehiclePlaced {
  VehicleId vehicle;
};

/// A command has removed it. Traffic that comes and goes by itself makes no events.
struct VehicleRemoved {
  VehicleId vehicle;
};

/// A command from the script, or one given to `step`, could not be applied and changed nothing.
struct CommandRefused {
  std::string reason;
};

struct Event {
  std::uint64_t tick;  ///< The number of ticks that the world had run once it had happened.
  std::variant<WindowLaid, SegmentRecycled, WindowTurned, OriginShifted, Overtake, Collision,
               VehiclePlaced, VehicleRemoved, CommandRefused>
      what;
};

}  // namespace everroad
