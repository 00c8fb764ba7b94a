#pragma once

// A scenario's road alone, for exporting. It needs no traffic, and so no room for any.

#include <optional>
#include <vector>

#include "sim/math/bezier.hpp"
#include "sim/road/edge.hpp"
#include "sim/road/mesh.hpp"
#include "sim/road/road.hpp"
#include "sim/spline/spline.hpp"
#include "sim/world/scenario.hpp"

namespace everroad {

inline constexpr Range kDefaultSurveyM{0, 2000};
inline constexpr double kLongestSurveyM = 1e6;

/// All is absolute, and runs the way that the road is driven under the scenario's handedness.
struct Survey {
  /// Its lanes and cross-section. On the highway it holds the segments that the stretch touches.
  Road road;
  Edge edge;
  /// The line that lanes keep to, as cubics that join smoothly. A span of a spline is one of them,
  /// exactly, less whatever the rounding of a sharp corner takes from its ends.
  std::vector<Bezier> centre_line;
  /// For `build_mesh`, from end to end. A loop's last is its first again, with a whole V.
  std::vector<MeshSample> samples;
  double v_per_m = 0;
  std::vector<WorldPoint> points;  ///< A spline's, in the authored order.
};

/// `stretch_m` is along Z, and is for the highway only. Throws InvalidInput.
Survey survey(const Scenario& scenario, std::optional<Range> stretch_m = {});

}  // namespace everroad
