#pragma once

#include <span>
#include <vector>

#include <glm/vec3.hpp>

#include "sim/world/survey.hpp"

namespace everroad::output {

/// A stretch of road that floats can hold, once an anchor and a whole V are taken from it.
struct MeshPart {
  std::span<const MeshSample> samples;
  glm::dvec3 anchor{};  ///< A float holds it exactly.
  double base_v = 0;
  bool whole_road = false;  ///< It is near enough to the origin to need neither.

  /// Where two parts meet, they give exactly the same place.
  [[nodiscard]] glm::vec3 local(const glm::dvec3& position) const;
};

/// Each part begins with the last sample of the one before.
std::vector<MeshPart> parts_of(const Survey& survey);

}  // namespace everroad::output
