#pragma once

// What there is room for in a scenario: in its lanes, in its bends, and within a world's limits.
// Each check throws InvalidInput, beginning with `key`.

#include <optional>
#include <string>

#include "sim/world/scenario.hpp"

namespace everroad {

inline constexpr double kLeastClearanceM = 0.25;
inline constexpr double kMaxSegments = 200'000;

struct Size {
  double length_m;
  double width_m;
};

/// To a tenth, for a message.
std::string rounded_down(double value);
HighwaySettings highway_of(const Scenario& scenario);
double waypoint_spacing_m(const Scenario& scenario);
/// Whether the road is a ring that turns round with handedness.
bool ring_flips(const Scenario& scenario);
double live_segments(const Scenario& scenario);
/// Of generated traffic.
Size largest_vehicle(const Scenario& scenario);
/// The tightest bend in which boxes that keep their lanes and gaps stay apart.
double least_lane_radius_m(const Scenario& scenario, const LaneSettings& lanes, Size size);
/// Likewise, of the centre line.
double least_radius_m(const Scenario& scenario, Size size);
/// How many players a world can hold, besides its pace cars.
int room_for_players(const Scenario& scenario);

/// For something staged. A neighbour in the next lane may be `beside_m` wide.
void check_size(const std::string& key, Size size, double beside_m, const Scenario& scenario);
/// Whether a class can be driven on this road.
void check_class(const std::string& key, const std::optional<std::string>& name,
                 const Scenario& scenario);
void check_density(const std::string& key, double density, const Scenario& scenario);
/// The part of that which needs the road's length. A spline's is known only once it is built.
void check_vehicle_count(const std::string& key, double density, double road_m,
                         const Scenario& scenario);
/// For a closed spline whose heading changes by `turn` in all.
void check_loop(const std::string& parent, const LaneSettings& section, double length_m,
                double turn);

}  // namespace everroad
