#pragma once

#include <algorithm>
#include <cmath>

#include "sim/math/fields.hpp"

namespace everroad {

inline constexpr Range kTileLengthRange{0.01, 1e6};
inline constexpr Range kUvScaleRange{0.01, 1000};

/// How fast V grows, by the settings of any kind of road. On a loop of `loop_m`, the tiles are
/// stretched a little so that V ends on a whole number.
double v_per_m(const auto& settings, double loop_m = 0) {
  const double rate = settings.uv_scale / settings.tile_length_m;
  return loop_m == 0 ? rate : std::max(std::floor(loop_m * rate + 0.5), 1.0) / loop_m;
}

}  // namespace everroad
