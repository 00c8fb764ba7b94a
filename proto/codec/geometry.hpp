#pragma once

#include <glm/vec3.hpp>

#include "everroad/v1/geometry.pb.h"

namespace everroad::codec {

/// Fills a Vector3 from doubles, or a Vector3f from floats.
template <typename Number>
void write(const glm::vec<3, Number>& vector, auto* out) {
  out->set_x(vector.x);
  out->set_y(vector.y);
  out->set_z(vector.z);
}

inline glm::dvec3 from_message(const v1::Vector3& vector) {
  return {vector.x(), vector.y(), vector.z()};
}

}  // namespace everroad::codec
