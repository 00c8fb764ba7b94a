#pragma once

// A centre line in OpenDRIVE's terms. Its x is our X, its y is our -Z and its z is our Y: a quarter
// turn about X, which mirrors nothing. Its s is distance in the plan, whatever the grade.

#include <array>
#include <span>
#include <vector>

#include <glm/vec2.hpp>

#include "sim/math/bezier.hpp"

namespace everroad::output {

/// a + b p + c p² + d p³.
using Polynomial = std::array<double, 4>;

/// One cubic. For p from 0 to 1, `u` is how far it is ahead of its start, and `v` to the left.
struct PlanCurve {
  double s_m;
  double length_m;
  glm::dvec2 start;
  double heading;  ///< Anticlockwise from +x.
  Polynomial u;
  Polynomial v;
};

/// The height, by the distance beyond `s_m`.
struct Elevation {
  double s_m;
  Polynomial height;
};

class ReferenceLine {
 public:
  /// With `recut`, a loop begins in the middle of its longest cubic, and not at its own start.
  ReferenceLine(std::vector<Bezier> centre_line, bool recut);

  [[nodiscard]] std::span<const PlanCurve> curves() const { return curves_; }
  [[nodiscard]] double length_m() const { return curves_.back().s_m + curves_.back().length_m; }
  /// Height is not a cubic of s, so these are fitted, to within about a millimetre.
  [[nodiscard]] std::vector<Elevation> elevations() const;
  /// The s of the place that lies a share of the way along the road, as measured up and down hill.
  [[nodiscard]] double s_at(double share) const;

 private:
  std::vector<Bezier> centre_line_;
  std::vector<PlanCurve> curves_;
  std::vector<double> ends_m_;  ///< Of each cubic, along the road.
  double start_m_ = 0;          ///< How far along this line the road's own start is.
};

}  // namespace everroad::output
