#include "sim/road/curve.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <glm/geometric.hpp>

#include "sim/math/elementary.hpp"

namespace everroad {
namespace {

float level_length(const glm::vec3& direction) {
  return std::sqrt(direction.x * direction.x + direction.z * direction.z);
}

/// Where a gently curved function that rises from `at_low` to `at_high`, over 0 to 1, is zero.
float find_root(const auto& function, double at_low, double at_high) {
  constexpr int kMaxSteps = 12;
  constexpr double kCloseEnoughM = 1e-4;
  double low = 0;
  double high = 1;
  float guess = 0;
  for (int step = 0; step < kMaxSteps; ++step) {
    guess = static_cast<float>(low + (high - low) * at_low / (at_low - at_high));
    const double value = function(guess);
    if (std::abs(value) < kCloseEnoughM) break;
    (value < 0 ? low : high) = guess;
    (value < 0 ? at_low : at_high) = value;
  }
  return guess;
}

}  // namespace

void Curve::add(const Knot& knot) {
  knots_.at(count_) = knot;
  if (count_++ == 0) return;
  // The mean heading is the chord's, and t (1 - t) has a mean of a sixth.
  const Knot& from = knots_[count_ - 2];
  const glm::vec3 chord = knot.position - from.position;
  const glm::vec3 left = glm::normalize(left_of(from.tangent) + left_of(knot.tangent));
  bulges_[count_ - 2] = 6 * glm::dot(chord, left) / level_length(chord);
}

float Curve::along_m(CurveSpot spot, float offset_m) const {
  const float start = knot_along(spot.span, offset_m);
  const float end = knot_along(spot.span + 1, offset_m);
  const float t = spot.fraction;
  return std::min(start + (end - start - offset_m * bulges_[spot.span] * (1 - t)) * t, end);
}

CurveSpot Curve::locate(float along_m, float offset_m) const {
  // Knots are near enough evenly spaced for the first guess to be right or next to right.
  const float guess = along_m / length_m(offset_m) * static_cast<float>(spans());
  int span = std::clamp(static_cast<int>(guess), 0, spans() - 1);
  while (span > 0 && along_m < knot_along(span, offset_m)) --span;
  while (span < spans() - 1 && along_m > knot_along(span + 1, offset_m)) ++span;
  const float start = knot_along(span, offset_m);
  const float length = knot_along(span + 1, offset_m) - start;
  const float into = std::clamp(along_m - start, 0.0F, length);
  const float quadratic = offset_m * bulges_[span];
  const float linear = length - quadratic;
  const float fraction = 2 * into / (linear + std::sqrt(linear * linear + 4 * quadratic * into));
  return {span, std::min(fraction, 1.0F)};
}

CurvePoint Curve::point(CurveSpot spot, float offset_m) const {
  const Knot& from = knots_[spot.span];
  const Knot& to = knots_[spot.span + 1];
  const float length = to.along_m - from.along_m;
  const float t = spot.fraction;

  // The cubic in powers of t, for a span of unit length.
  const glm::vec3 chord = (to.position - from.position) * (1 / length);
  const glm::vec3 cubic = from.tangent + to.tangent - 2.0F * chord;
  const glm::vec3 quadratic = chord - from.tangent - cubic;
  const glm::vec3 centre =
      from.position + (from.tangent + (quadratic + cubic * t) * t) * (t * length);
  const glm::vec3 velocity = from.tangent + (2.0F * quadratic + cubic * (3 * t)) * t;
  return {centre + left_of(velocity) * offset_m, glm::normalize(velocity)};
}

float Curve::curvature(CurveSpot spot, float offset_m) const {
  const Knot& from = knots_[spot.span];
  const Knot& to = knots_[spot.span + 1];
  const float turning = to.turn - from.turn + bulges_[spot.span] * (1 - 2 * spot.fraction);
  return turning / (to.along_m - from.along_m - offset_m * turning);
}

CurveSpot Curve::closest(const glm::dvec3& target, float offset_m) const {
  CurveSpot best{};
  double least = std::numeric_limits<double>::infinity();
  const auto consider = [&](CurveSpot spot) {
    const glm::dvec3 away = glm::dvec3(point(spot, offset_m).position) - target;
    if (const double squared = glm::dot(away, away); squared < least) {
      least = squared;
      best = spot;
    }
  };
  // Rises through zero where the line stops nearing the target and starts to leave it.
  const auto receding = [&](CurveSpot spot) {
    const CurvePoint at = point(spot, offset_m);
    glm::dvec3 direction = at.direction;
    // A line inside a bend is shorter than the centre line, and so steeper.
    direction.y *= 1 + offset_m * curvature(spot, offset_m);
    return glm::dot(glm::dvec3(at.position) - target, direction);
  };

  consider({0, 0});
  consider({spans() - 1, 1});
  double at_start = receding({0, 0});
  for (int span = 0; span < spans(); ++span) {
    const double at_end = receding({span, 1});
    if (at_start < 0 && at_end >= 0) {
      consider({span, find_root([&](float t) { return receding({span, t}); }, at_start, at_end)});
    }
    at_start = at_end;
  }
  return best;
}

glm::vec3 left_of(const glm::vec3& direction) {
  const float scale = 1 / level_length(direction);
  return {direction.z * scale, 0, -direction.x * scale};
}

float heading_of(const glm::vec3& direction) {
  return static_cast<float>(math::atan2(direction.x, direction.z));
}

float pitch_of(const glm::vec3& direction) {
  return static_cast<float>(math::atan2(direction.y, level_length(direction)));
}

}  // namespace everroad
