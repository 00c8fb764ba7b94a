#pragma once

// The one mesh builder. Each kind of road gives it samples of its centre line.

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "sim/road/road.hpp"

namespace everroad {

struct MeshSample {
  glm::dvec3 position{};   ///< Absolute.
  glm::dvec3 direction{};  ///< Unit length.
  /// Level. It leads to the line that is one metre to the left, so it is longer in a mitre.
  glm::dvec3 left{};
  double v = 0;
};

/// A band along the road, by the offsets of its edges from the centre line.
struct Band {
  double left_m;
  double right_m;

  static Band centred(double width_m) { return {width_m / 2, -width_m / 2}; }
};

/// It is in doubles, and absolute. To narrow it to floats with no loss, first take an anchor from
/// the positions, and a whole number from V.
struct Mesh {
  std::vector<glm::dvec3> positions;  ///< Two a sample: the left, then the right.
  std::vector<glm::vec3> normals;
  std::vector<glm::dvec2> uvs;         ///< U is 0 on the left and 1 on the right.
  std::vector<std::uint32_t> indices;  ///< Two triangles a step, anticlockwise from above.
  glm::dvec3 min{};
  glm::dvec3 max{};
};

/// From at least two samples.
Mesh build_mesh(std::span<const MeshSample> samples, Band band);

/// The level unit vector to the left of a direction.
glm::dvec3 square_left(const glm::dvec3& direction);

/// Evenly spaced along a segment or a part of it, with both ends. V runs from one value to the
/// other.
std::vector<MeshSample> mesh_samples(const Road& road, const Segment& segment, double from_v,
                                     double to_v,
                                     Range along_m = {0, std::numeric_limits<double>::infinity()});

}  // namespace everroad
