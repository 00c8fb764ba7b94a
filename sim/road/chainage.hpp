#pragma once

#include <algorithm>
#include <vector>

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

namespace everroad {

/// A few numbers for each segment of a finite road, in order. They lie close together, so that a
/// pass over the whole road need not touch the segments themselves.
class Chainage {
 public:
  struct Link {
    glm::dvec3
        middle{};  ///< Absolute. No point of the centre line is over half its length from it.
    double length_m = 0;
    float turn = 0;
    float min_radius_m = 0;  ///< Of its lanes.
  };

  std::vector<Link> links;

  /// Call this after changing the links.
  void add_up();

  [[nodiscard]] double start_m(std::size_t index) const { return starts_m_[index]; }
  [[nodiscard]] double length_m() const { return starts_m_.back(); }
  /// The whole change of heading, from which the length of any lane follows.
  [[nodiscard]] double turn() const { return turn_; }
  [[nodiscard]] float min_radius_m() const { return min_radius_m_; }
  /// The segment that holds that distance, or the one at the nearer end.
  [[nodiscard]] std::size_t index_at(double at_m) const;
  /// Some point of the road is no further than this from `point`.
  [[nodiscard]] double distance_bound_m(const glm::dvec3& point) const;

  /// Calls `visit(index)`, in order, for each segment that may come within `radius_m` of `point`.
  void for_each_within(const glm::dvec3& point, double radius_m, const auto& visit) const {
    for (std::size_t index = 0; index < links.size();) {
      const Link& link = links[index];
      const double clear_m = glm::distance(link.middle, point) - link.length_m / 2 - radius_m;
      if (clear_m <= 0) visit(index);
      ++index;
      // The road cannot come any nearer than by the length that it runs.
      const double next_m = starts_m_[index] + clear_m;
      if (next_m > length_m()) return;
      if (clear_m > link.length_m) index = std::max(index, index_at(next_m));
    }
  }

 private:
  std::vector<double> starts_m_{0};  ///< With the end of the last.
  double turn_ = 0;
  float min_radius_m_ = 0;
};

}  // namespace everroad
