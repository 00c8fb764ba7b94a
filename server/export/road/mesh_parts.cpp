#include "server/export/road/mesh_parts.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

namespace everroad::output {
namespace {

/// Up to here, a float is out by at most half a millimetre.
constexpr double kFloatReachM = 16'384;
constexpr double kPartLengthM = 2048;
constexpr double kAnchorStepM = 1024;
/// The spacing of floats at the far end of a part.
constexpr double kPartGridM = 1.0 / 4096;

glm::dvec3 snapped(const glm::dvec3& position, double step) {
  return glm::floor(position / step + 0.5) * step;
}

}  // namespace

glm::vec3 MeshPart::local(const glm::dvec3& position) const {
  return whole_road ? position : snapped(position - anchor, kPartGridM);
}

std::vector<MeshPart> parts_of(const Survey& survey) {
  const std::span samples = survey.samples;
  const auto within_reach = [&](const MeshSample& sample) {
    const glm::dvec3 away = glm::abs(sample.position);
    return std::max({away.x, away.y, away.z, std::abs(sample.v) / survey.v_per_m}) < kFloatReachM;
  };
  if (std::ranges::all_of(samples, within_reach)) return {{.samples = samples, .whole_road = true}};

  std::vector<MeshPart> parts;
  for (auto first = samples.begin(); first + 1 != samples.end();) {
    const double last_v = first->v + kPartLengthM * survey.v_per_m;
    const auto end = std::find_if(first + 2, samples.end(),
                                  [&](const MeshSample& sample) { return sample.v > last_v; });
    parts.push_back({{first, end}, snapped(first->position, kAnchorStepM), std::floor(first->v)});
    first = end - 1;
  }
  return parts;
}

}  // namespace everroad::output
