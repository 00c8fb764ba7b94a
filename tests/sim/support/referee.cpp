#include "tests/sim/support/referee.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <sstream>

#include <glm/geometric.hpp>

#include "sim/road/waypoints.hpp"
#include "sim/world/queries.hpp"

namespace everroad::testing {
namespace {

constexpr double kHardestBrakingMps2 = 9;
constexpr double kHardestAccelerationMps2 = 6;

std::string say(const auto&... parts) {
  std::ostringstream text;
  (text << ... << parts);
  return text.str();
}

/// False for NaN.
bool within(double value, double low, double high) {
  return value >= low && value <= high;
}

std::string describe(const VehicleState& vehicle) {
  const LaneState& state = vehicle.lane_state;
  return say("vehicle ", vehicle.id, " (segment ", vehicle.segment, ", lane ",
             state.lane.value_or(-1), " to ", state.change_lane.value_or(-1), " at ",
             state.change_progress, ", along ", state.along_m, ", ", vehicle.speed_mps, " m/s, ",
             vehicle.length_m, " m)");
}

/// How far a box reaches from its centre along the direction with that heading.
double reach(const VehicleState& box, double heading) {
  return std::abs(std::cos(box.heading - heading)) * box.length_m / 2 +
         std::abs(std::sin(box.heading - heading)) * box.width_m / 2;
}

std::string find_jump(const VehicleState& was, const VehicleState& is, const World& world) {
  const Scenario& scenario = world.scenario();
  const double tick_s = 1 / scenario.tick_rate_hz;
  const double gain = (is.speed_mps - was.speed_mps) / tick_s;
  if (!within(gain, -kHardestBrakingMps2 - 0.02, kHardestAccelerationMps2 + 0.02)) {
    return say(describe(is), " changed speed at ", gain, " m/s^2");
  }

  // The quickest lane change takes a second, and peaks at 1.5 times its mean rate.
  const bool changing = was.lane_state.flags.changing || is.lane_state.flags.changing;
  const double sideways_m = changing ? 1.5 * scenario.lanes.width_m * tick_s : 0;
  const double driven_m = (was.speed_mps + is.speed_mps) / 2 * tick_s;
  const double moved_m = glm::distance(was.position, is.position);
  const double stopping_m = is.speed_mps == 0 ? driven_m : 0;
  // On a tight bend the straight way is shorter than the road.
  const double turned = std::abs(std::remainder(is.heading - was.heading, 2 * std::numbers::pi));
  // An arc is the least cut short, and a corner in the middle of the way the most.
  const double short_cut_m = driven_m * turned * turned / (scenario.spline ? 8 : 24);
  // A lane's length takes no account of its being steeper than the centre line in a tight bend.
  const double steeper_m = scenario.spline ? std::abs(is.position.y - was.position.y) / 2 : 0;
  // Where a straight meets a corner, the lanes' lengths part within a tick. A vehicle between two
  // of them then gains or loses some centimetres.
  const bool between_tight_lanes = scenario.spline && changing && world.road().min_radius_m() < 15;
  const double tolerance_m = (between_tight_lanes ? 0.5 : 0.02) * driven_m + steeper_m + 1e-3;
  if (!within(moved_m, driven_m - stopping_m - short_cut_m - tolerance_m,
              std::hypot(driven_m, sideways_m) + tolerance_m)) {
    return say(describe(is), " moved ", moved_m, " m while driving ", driven_m);
  }

  const double tightest_radius_m = scenario.spline ? 1.1 : 5;
  if (!(turned <= driven_m / tightest_radius_m + (changing ? 0.4 : 1e-3))) {
    return say(describe(is), " turned by ", turned);
  }
  return {};
}

std::string find_step(const Segment& first, const CurvePoint& end, const Segment& second,
                      const CurvePoint& start) {
  const double step_m = glm::distance(first.anchor + glm::dvec3(end.position),
                                      second.anchor + glm::dvec3(start.position));
  const double kink = glm::distance(end.direction, start.direction);
  if (step_m < 1e-3 && kink < 1e-4) return {};
  return say("segments ", first.id, " and ", second.id, " meet ", step_m, " m and ", kink,
             " rad apart");
}

std::string inspect_seams(const Road& road, SegmentId id) {
  for (const SegmentId first_id : {id - 1, id}) {
    if (road.find(first_id) == kNoSegment || road.find(first_id + 1) == kNoSegment) {
      return say("segment ", id, " of a window lacks a neighbour");
    }
    std::string fault = inspect_seam(road, road.segment(road.find(first_id)),
                                     road.segment(road.find(first_id + 1)));
    if (!fault.empty()) return fault;
  }
  return {};
}

std::string inspect_events(const World& world) {
  std::map<VehicleId, int> recycles;
  for (const Event& event : world.events()) {
    if (const auto* crash = std::get_if<Collision>(&event.what)) {
      return say("vehicle ", crash->vehicle, " hit ", crash->other, " at ",
                 crash->closing_speed_mps);
    }
    if (const auto* recycled = std::get_if<SegmentRecycled>(&event.what)) {
      if (++recycles[recycled->focus] > 1) return "two recycles in one tick";
      if (std::string fault = inspect_seams(world.road(), recycled->laid); !fault.empty()) {
        return fault;
      }
    }
  }
  return {};
}

bool respawned(const World& world, VehicleId id) {
  return std::ranges::any_of(world.events(), [&](const Event& event) {
    const auto* one = std::get_if<Respawned>(&event.what);
    return one != nullptr && one->player == id;
  });
}

/// On a drawn road, which may cross itself or bend so tightly that long vehicles overhang.
std::string find_overlap_in_lanes(const World& world, const std::vector<VehicleState>& vehicles) {
  for (const VehicleState& vehicle : vehicles) {
    const std::optional<VehicleAhead> ahead = vehicle_ahead(world, vehicle.id);
    if (ahead && ahead->gap_m < 0)
      return say(describe(vehicle), " overlaps ", describe(ahead->vehicle));
  }
  return {};
}

/// Whether traffic may not appear or vanish there.
bool in_plain_sight(const World& world, const VehicleState& vehicle) {
  if (world.spline() != nullptr) {
    const Edge edge = world.edge();
    const double near_m = 5 + vehicle.speed_mps * 1.5 / world.scenario().tick_rate_hz +
                          world.road().cross_section().paved_m();
    // It may also have made way for a player who has come round.
    return world.events().empty() && (world.road().form().loop ||
                                      std::min(glm::distance(vehicle.position, edge.start),
                                               glm::distance(vehicle.position, edge.end)) > near_m);
  }
  const SegmentId id = vehicle.segment;
  return std::ranges::any_of(world.foci(), [&](const Focus& focus) {
    return !focus.window || (id >= focus.window->first_segment &&
                             id < focus.window->first_segment + focus.window->segment_count);
  });
}

}  // namespace

std::string inspect_seam(const Road& road, const Segment& first, const Segment& second) {
  for (int index = 0; index < first.lane_count; ++index) {
    const auto one = lane_waypoints(road, road.lanes(first)[index]);
    const auto other = lane_waypoints(road, road.lanes(second)[index]);
    std::string fault = road.lanes(first)[index].direction == Direction::kForward
                            ? find_step(first, one.back(), second, other.front())
                            : find_step(first, one.front(), second, other.back());
    if (!fault.empty()) return fault;
  }
  return {};
}

bool boxes_overlap(const VehicleState& a, const VehicleState& b) {
  const glm::dvec3 apart = b.position - a.position;
  for (const double box_heading : {a.heading, b.heading}) {
    for (const double axis : {box_heading, box_heading + std::numbers::pi / 2}) {
      const double distance = std::abs(apart.x * std::sin(axis) + apart.z * std::cos(axis));
      if (distance >= reach(a, axis) + reach(b, axis)) return false;
    }
  }
  return true;
}

std::string find_overlap(std::vector<VehicleState> vehicles) {
  constexpr double kLongestM = 30;
  std::ranges::sort(vehicles, {}, [](const VehicleState& vehicle) { return vehicle.position.z; });
  for (auto a = vehicles.begin(); a != vehicles.end(); ++a) {
    for (auto b = a + 1; b != vehicles.end() && b->position.z - a->position.z < kLongestM; ++b) {
      if (boxes_overlap(*a, *b)) return say(describe(*a), " overlaps ", describe(*b));
    }
  }
  return {};
}

Referee::Referee(const World& world) {
  reset(world);
}

void Referee::reset(const World& world) {
  before_.clear();
  for (const VehicleState& vehicle : world.vehicles()) {
    before_[vehicle.id] = vehicle;
    highest_id_ = std::max(highest_id_, vehicle.id);
  }
}

std::string Referee::inspect(const World& world) {
  const std::vector<VehicleState> now = world.vehicles();
  std::string fault = inspect_events(world);
  if (fault.empty())
    fault = world.spline() != nullptr ? find_overlap_in_lanes(world, now) : find_overlap(now);
  if (fault.empty()) fault = inspect_vehicles(world, now);
  return fault.empty() ? fault : say("tick ", world.tick(), ": ", fault);
}

std::string Referee::inspect_vehicles(const World& world, const std::vector<VehicleState>& now) {
  std::map<VehicleId, VehicleState> gone = std::move(before_);
  before_.clear();
  for (const VehicleState& vehicle : now) {
    if (!before_.emplace(vehicle.id, vehicle).second) return describe(vehicle) + " is there twice";
    const LaneState& state = vehicle.lane_state;
    if (!within(state.along_m, 0, state.lane_length_m)) {
      return describe(vehicle) + " is beyond its lane";
    }
    if (const auto was = gone.extract(vehicle.id)) {
      std::string fault =
          respawned(world, vehicle.id) ? "" : find_jump(was.mapped(), vehicle, world);
      if (!fault.empty()) return fault;
    } else if (vehicle.id <= highest_id_) {
      return describe(vehicle) + " has an old id";
    } else if (in_plain_sight(world, vehicle)) {
      return describe(vehicle) + " appeared in plain sight";
    }
    highest_id_ = std::max(highest_id_, vehicle.id);
  }
  for (const auto& [id, vehicle] : gone) {
    if (in_plain_sight(world, vehicle)) return describe(vehicle) + " vanished from plain sight";
  }
  return {};
}

}  // namespace everroad::testing
