#pragma once

#include <string_view>
#include <vector>

#include "sim/road/mesh.hpp"
#include "sim/road/road.hpp"

namespace everroad::output {

/// An object of a mesh file.
struct Surface {
  std::string_view name;
  Band band;
  bool shoulder = false;  ///< It has a plain colour in place of the texture.
};

/// `road`, and whatever of the shoulders lies beyond it.
inline std::vector<Surface> surfaces_of(const Road& road) {
  std::vector<Surface> surfaces{{"road", Band::centred(road.surface_m())}};
  const double inner_m = road.surface_m() / 2;
  const double outer_m = road.cross_section().paved_m();
  if (road.cross_section().shoulder_m > 0 && outer_m - inner_m > 0.001) {
    surfaces.push_back({"shoulder_left", {outer_m, inner_m}, true});
    surfaces.push_back({"shoulder_right", {-inner_m, -outer_m}, true});
  }
  return surfaces;
}

}  // namespace everroad::output
