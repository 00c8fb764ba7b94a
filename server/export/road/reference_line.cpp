#include "server/export/road/reference_line.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <glm/geometric.hpp>

namespace everroad::output {
namespace {

constexpr double kHeightToleranceM = 0.001;
constexpr double kShortestFitM = 0.01;

glm::dvec2 in_plan(const glm::dvec3& vector) {
  return {vector.x, -vector.z};
}

/// About its start, where doubles are finest.
Bezier flattened(const Bezier& cubic) {
  Bezier flat;
  std::ranges::transform(cubic.controls, flat.controls.begin(), [&](const glm::dvec3& control) {
    return (control - cubic.controls.front()) * glm::dvec3(1, 0, 1);
  });
  return flat;
}

/// How far a cubic that starts at the origin has gone along an axis.
Polynomial along_axis(const Bezier& flat, const glm::dvec2& axis) {
  const auto reach = [&](int index) { return glm::dot(in_plan(flat.controls[index]), axis); };
  return {0, 3 * reach(1), 3 * reach(2) - 6 * reach(1), reach(3) - 3 * reach(2) + 3 * reach(1)};
}

PlanCurve plan_curve(const Bezier& cubic, double s_m) {
  const Bezier flat = flattened(cubic);
  const glm::dvec2 ahead = in_plan(flat.direction(0));
  return {.s_m = s_m,
          .length_m = flat.length_m(),
          .start = in_plan(cubic.controls.front()),
          .heading = std::atan2(ahead.y, ahead.x),
          .u = along_axis(flat, ahead),
          .v = along_axis(flat, {-ahead.y, ahead.x})};
}

/// Fits one cubic's height with Hermite pieces, and halves any that strays.
class HeightFit {
 public:
  HeightFit(const Bezier& cubic, std::vector<Elevation>& elevations)
      : cubic_(cubic), flat_(flattened(cubic)), elevations_(elevations) {}

  void cover(const PlanCurve& curve) {
    fit(spot_at(0, curve.s_m), spot_at(1, curve.s_m + curve.length_m));
  }

 private:
  struct Spot {
    double t;
    double s_m;
    double height_m;
    double grade;
  };

  [[nodiscard]] Spot spot_at(double t, double s_m) const {
    const glm::dvec3 direction = cubic_.direction(t);
    return {t, s_m, cubic_.at(t).y, direction.y / glm::length(in_plan(direction))};
  }

  [[nodiscard]] bool holds(const Polynomial& height, const Spot& from, const Spot& to) const {
    constexpr int kProbes = 6;
    double t = from.t;
    double run_m = 0;
    for (int probe = 1; probe < kProbes; ++probe) {
      const double next_t = from.t + (to.t - from.t) * probe / kProbes;
      run_m += flat_.length_m(t, next_t);
      t = next_t;
      const double fitted_m =
          height[0] + run_m * (height[1] + run_m * (height[2] + run_m * height[3]));
      if (std::abs(fitted_m - cubic_.at(t).y) > kHeightToleranceM) return false;
    }
    return true;
  }

  void fit(const Spot& from, const Spot& to) {
    const double run_m = to.s_m - from.s_m;
    const double mean_grade = (to.height_m - from.height_m) / run_m;
    const Polynomial height{from.height_m, from.grade,
                            (3 * mean_grade - 2 * from.grade - to.grade) / run_m,
                            (from.grade + to.grade - 2 * mean_grade) / (run_m * run_m)};
    if (run_m < kShortestFitM || holds(height, from, to)) {
      elevations_.push_back({from.s_m, height});
      return;
    }
    const double t = (from.t + to.t) / 2;
    const Spot middle = spot_at(t, from.s_m + flat_.length_m(from.t, t));
    fit(from, middle);
    fit(middle, to);
  }

  const Bezier& cubic_;
  Bezier flat_;
  std::vector<Elevation>& elevations_;
};

/// Returns how many cubics now come before the one that was first.
std::size_t begin_in_longest(std::vector<Bezier>& loop) {
  const auto longest =
      std::ranges::max_element(loop, {}, [](const Bezier& cubic) { return cubic.length_m(); });
  const Bezier whole = *longest;
  const std::size_t moved = loop.end() - longest;
  std::ranges::rotate(loop, longest);
  loop.front() = whole.part(0.5, 1);
  loop.push_back(whole.part(0, 0.5));
  return moved;
}

}  // namespace

ReferenceLine::ReferenceLine(std::vector<Bezier> centre_line, bool recut)
    : centre_line_(std::move(centre_line)) {
  const std::size_t before_start = recut ? begin_in_longest(centre_line_) : 0;
  for (const Bezier& cubic : centre_line_) {
    curves_.push_back(plan_curve(cubic, curves_.empty() ? 0 : length_m()));
    ends_m_.push_back((ends_m_.empty() ? 0 : ends_m_.back()) + cubic.length_m());
  }
  if (recut) start_m_ = ends_m_[before_start - 1];
}

std::vector<Elevation> ReferenceLine::elevations() const {
  std::vector<Elevation> elevations;
  for (std::size_t index = 0; index < curves_.size(); ++index) {
    const Bezier& cubic = centre_line_[index];
    const Polynomial level{cubic.controls.front().y};
    if (std::ranges::count(cubic.controls, level[0], &glm::dvec3::y) < 4) {
      HeightFit(cubic, elevations).cover(curves_[index]);
    } else if (elevations.empty() || elevations.back().height != level) {
      elevations.push_back({curves_[index].s_m, level});
    }
  }
  return elevations;
}

double ReferenceLine::s_at(double share) const {
  double at_m = start_m_ + share * ends_m_.back();
  if (at_m > ends_m_.back()) at_m = std::min(at_m - ends_m_.back(), start_m_);
  const auto index = std::ranges::lower_bound(ends_m_, at_m) - ends_m_.begin();
  const Bezier& cubic = centre_line_[index];
  const double t = cubic.t_at(at_m - (index > 0 ? ends_m_[index - 1] : 0));
  return std::min(curves_[index].s_m + flattened(cubic).length_m(0, t), length_m());
}

}  // namespace everroad::output
