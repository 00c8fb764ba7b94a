#include "sim/spline/fit.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <glm/geometric.hpp>

#include "sim/math/planar.hpp"
#include "sim/spline/flaw.hpp"

namespace everroad {
namespace {

constexpr double kMostErrorM = 5e-4;
/// A vehicle's speed is out by about this share at most, and so is its heading, in radians.
constexpr double kMostSkew = 5e-4;
constexpr double kMostStrideTurn = 0.25;
constexpr double kLongestStrideM = 80;
constexpr double kShortestStrideM = 0.004;

class Fitter {
 public:
  Fitter(const SpanLine& line, FittedSpan& fitted) : line_(line), fitted_(fitted) {}

  /// Appends the strides from the last one, which is at `from_t`, up to `to_t`.
  void fit(const Bezier& cubic, double from_t, double to_t) {
    const Stride& from = fitted_.strides.back();
    const double step_t = (to_t - from_t) / 3;
    const double first_m = cubic.length_m(from_t, from_t + step_t);
    const double second_m = first_m + cubic.length_m(from_t + step_t, to_t - step_t);
    Stride to{cubic.at(to_t), cubic.direction(to_t),
              second_m + cubic.length_m(to_t - step_t, to_t)};
    to.turn = turn_between(from.tangent, to.tangent);
    const std::size_t point = to_t + from_t > 1 ? line_.to_point : line_.from_point;
    check_grade(to.tangent, point);
    if (std::abs(to.turn) * line_.half_width_m > to.length_m) refuse_bend(point);

    const auto parts_for = [&](double t, double along_m) {
      return parts_needed(from, to, cubic.at(t), cubic.direction(t), along_m);
    };
    const double radius_m = tightest_m(from, to);
    const double parts =
        std::max({parts_for(from_t + step_t, first_m), parts_for(to_t - step_t, second_m),
                  radius_m < line_.half_width_m ? 2.0 : 0.0});
    if (parts > 1 && to.length_m > kShortestStrideM) {
      const int count = static_cast<int>(std::ceil(parts));
      for (int part = 0; part < count; ++part) {
        fit(cubic, std::lerp(from_t, to_t, static_cast<double>(part) / count),
            std::lerp(from_t, to_t, (part + 1.0) / count));
      }
      return;
    }
    if (radius_m < line_.half_width_m) refuse_bend(point);
    fitted_.strides.push_back(to);
    fitted_.length_m += to.length_m;
    fitted_.tightest_m = std::min(fitted_.tightest_m, radius_m);
  }

 private:
  /// As `Curve` will have it, at the tighter end. Seen from above.
  static double tightest_m(const Stride& from, const Stride& to) {
    const Planar chord = planar(to.position - from.position);
    const Planar mean = planar(square_left(from.tangent) + square_left(to.tangent));
    const double across = glm::length(chord) * glm::length(mean);
    if (across == 0) return 0;
    const double turning = std::abs(to.turn) + std::abs(6 * glm::dot(chord, mean) / across);
    return turning > 0 ? glm::length(chord) / turning : std::numeric_limits<double>::infinity();
  }

  [[noreturn]] void refuse_bend(std::size_t point) const {
    refuse_shape(point, doubles_back(line_.half_width_m) + ": between points " +
                            std::to_string(line_.from_point) + " and " +
                            std::to_string(line_.to_point) +
                            " it bends with a radius of less than half that");
  }

  const SpanLine& line_;
  FittedSpan& fitted_;
};

}  // namespace

double parts_needed(const Stride& from, const Stride& to, const glm::dvec3& position,
                    const glm::dvec3& tangent, double along_m) {
  const Bezier hermite{{from.position, from.position + from.tangent * (to.length_m / 3),
                        to.position - to.tangent * (to.length_m / 3), to.position}};
  const double share = along_m / to.length_m;
  const double error = glm::distance(hermite.at(share), position) / kMostErrorM;
  const double skew = glm::distance(hermite.velocity(share) / to.length_m, tangent) / kMostSkew;
  // Errors fall with the fourth power of the length, and those of direction with about the third.
  const double worst = std::max(error, skew * std::sqrt(std::sqrt(skew)));
  return std::max({std::sqrt(std::sqrt(worst)), std::abs(to.turn) / kMostStrideTurn,
                   to.length_m / kLongestStrideM});
}

FittedSpan fit_span(const SpanLine& line) {
  const std::vector<Bezier> cubics = line.cubics();
  FittedSpan fitted{.strides = {{cubics.front().controls[0], cubics.front().direction(0)}},
                    .tightest_m = std::numeric_limits<double>::infinity()};
  Fitter fitter(line, fitted);
  for (const Bezier& cubic : cubics) fitter.fit(cubic, 0, 1);
  return fitted;
}

}  // namespace everroad
