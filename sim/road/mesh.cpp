#include "sim/road/mesh.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "sim/road/waypoints.hpp"

namespace everroad {

Mesh build_mesh(std::span<const MeshSample> samples, Band band) {
  Mesh mesh;
  mesh.positions.reserve(2 * samples.size());
  mesh.normals.reserve(2 * samples.size());
  mesh.uvs.reserve(2 * samples.size());
  for (const MeshSample& sample : samples) {
    // The road is level across, whichever way a mitre lies.
    const glm::vec3 normal =
        glm::normalize(glm::cross(sample.direction, square_left(sample.direction)));
    for (const int u : {0, 1}) {
      mesh.positions.push_back(sample.position +
                               sample.left * (u == 0 ? band.left_m : band.right_m));
      mesh.normals.push_back(normal + 0.0F);
      mesh.uvs.emplace_back(u, sample.v);
    }
  }

  mesh.indices.reserve(6 * (samples.size() - 1));
  // A step that is too coarse for its bend is twisted, and one of its triangles would face down.
  const auto add_facing_up = [&](std::uint32_t first, std::uint32_t second, std::uint32_t third) {
    const glm::dvec3& corner = mesh.positions[first];
    const bool down =
        glm::cross(mesh.positions[second] - corner, mesh.positions[third] - corner).y < 0;
    mesh.indices.insert(mesh.indices.end(), {first, down ? third : second, down ? second : third});
  };
  for (std::uint32_t left = 0; left + 2 < mesh.positions.size(); left += 2) {
    add_facing_up(left, left + 1, left + 2);
    add_facing_up(left + 1, left + 3, left + 2);
  }

  mesh.min = mesh.max = mesh.positions.front();
  for (const glm::dvec3& position : mesh.positions) {
    mesh.min = glm::min(mesh.min, position);
    mesh.max = glm::max(mesh.max, position);
  }
  return mesh;
}

glm::dvec3 square_left(const glm::dvec3& direction) {
  return glm::normalize(glm::dvec3(direction.z, 0, 0 - direction.x));
}

std::vector<MeshSample> mesh_samples(const Road& road, const Segment& segment, double from_v,
                                     double to_v, Range along_m) {
  constexpr double kMostTurnPerStep = 0.05;
  const Curve& centre = segment.centre;
  const double length_m = centre.length_m();
  const double from_m = std::max(along_m.min, 0.0);
  const double to_m = std::min(along_m.max, length_m);
  const int steps = step_count(to_m - from_m, std::min(road.waypoint_spacing_m(),
                                                       kMostTurnPerStep * centre.tightest().at(0)));
  std::vector<MeshSample> samples;
  samples.reserve(steps + 1);
  for (int step = 0; step <= steps; ++step) {
    const double share = static_cast<double>(step) / steps;
    const double at_m = std::lerp(from_m, to_m, share);
    CurvePoint at = centre.point(centre.locate(static_cast<float>(at_m)));
    if (at_m == length_m) at = {centre.knots().back().position, centre.knots().back().tangent};
    const glm::dvec3 direction = glm::normalize(glm::dvec3(at.direction));
    samples.push_back({segment.anchor + glm::dvec3(at.position), direction, square_left(direction),
                       std::lerp(from_v, to_v, share)});
  }
  return samples;
}

}  // namespace everroad
