#pragma once

#include <vector>

#include "sim/world/world.hpp"
#include "tests/sim/support/random_scenarios.hpp"

namespace everroad::testing {

/// The usual two lanes, with no traffic.
Scenario drawn(std::vector<SplinePoint> points, bool closed_loop = false);
/// Level, with straight spans. Each place is X and Z.
Scenario polyline(const std::vector<Planar>& places, bool closed_loop = false);
inline EditSpline edit(decltype(SplineEdit::edit) one) {
  return {{{std::move(one)}}};
}

/// It never crosses itself as it is drawn, but has every kind of span, handle and corner.
Scenario any_drawn_road(Dice& dice);
/// A batch of edits, or a flip.
Command any_road_change(Dice& dice, const World& world);

/// From a point to the nearest of a mesh's triangles, seen from above. 0 if it is on one.
double distance_from_mesh_m(const Mesh& mesh, const glm::dvec3& point);
/// Names a vertex that is not finite or a triangle that does not face up, or is empty.
std::string find_mesh_fault(const Mesh& mesh);
Mesh whole_mesh(const Scenario& scenario, std::optional<Range> stretch_m = {});
/// Of every number in every segment and lane.
std::uint64_t geometry_hash(const Road& road);

}  // namespace everroad::testing
