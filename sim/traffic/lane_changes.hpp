#pragma once

#include "sim/traffic/traffic.hpp"

namespace everroad {

/// Who would be next to a vehicle in a neighbouring lane, as it faces.
inline Neighbours neighbours_in(const Traffic& traffic, const Road& road, Row body, LaneId to) {
  const Vehicles& vehicles = traffic.vehicles;
  const LaneId from = vehicles.lane[body];
  const Neighbours found =
      traffic.order.around(road, vehicles, {to, road.abreast(from, vehicles.along_m[body], to)},
                           vehicles.half_length_m[body]);
  const bool against = road.lane(from).direction != road.lane(to).direction;
  return vehicles.status[body].wrong_way != against ? found.turned_round() : found;
}

/// Whether a vehicle fits between these two with nobody braking by more than `limit_mps2`.
bool fits_between(const Traffic& traffic, Row body, const Neighbours& neighbours, float limit_mps2);

/// Turns a lane change back, if it is not going back already.
void give_up(LaneChange& change);

/// How far a changing vehicle is from its lane's middle, as a share of the way to the other's.
inline float sideways_share(const LaneChange& change) {
  return math::smoothstep(change.progress);
}

/// After the move: advances each change, and brings its shadow abreast of its body.
void advance_lane_changes(Traffic& traffic, const Road& road);

void bring_shadow_abreast(Traffic& traffic, const Road& road, const LaneChange& change);

/// Once all rows are within their lanes: ends the changes that have arrived or gone back.
void finish_lane_changes(Traffic& traffic, const Road& road);

}  // namespace everroad
