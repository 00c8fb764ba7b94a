#include "sim/road/chainage.hpp"

#include <cmath>
#include <limits>

namespace everroad {

void Chainage::add_up() {
  starts_m_.resize(links.size() + 1);
  double length_m = 0;
  double turn = 0;
  float min_radius_m = std::numeric_limits<float>::infinity();
  for (std::size_t index = 0; index < links.size(); ++index) {
    starts_m_[index + 1] = length_m += links[index].length_m;
    turn += links[index].turn;
    min_radius_m = std::min(min_radius_m, links[index].min_radius_m);
  }
  turn_ = turn;
  min_radius_m_ = min_radius_m;
}

std::size_t Chainage::index_at(double at_m) const {
  return std::upper_bound(starts_m_.begin() + 1, starts_m_.end() - 1, at_m) - starts_m_.begin() - 1;
}

double Chainage::distance_bound_m(const glm::dvec3& point) const {
  // A coarse pass, and a fine one round its best.
  const auto stride = static_cast<std::size_t>(std::sqrt(static_cast<double>(links.size())));
  double least_m = std::numeric_limits<double>::infinity();
  std::size_t best = 0;
  const auto pass = [&](std::size_t first, std::size_t end, std::size_t step) {
    for (std::size_t index = first; index < std::min(end, links.size()); index += step) {
      const double bound_m = glm::distance(links[index].middle, point) + links[index].length_m / 2;
      if (bound_m >= least_m) continue;
      least_m = bound_m;
      best = index;
    }
  };
  pass(0, links.size(), stride);
  pass(best - std::min(best, stride), best + stride, 1);
  return least_m;
}

}  // namespace everroad
