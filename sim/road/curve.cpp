#include "sim/road/curve.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <glm/geometric.hpp>

#include "sim/math/elementary.hpp"
#include "sim/math/wide_loops.hpp"

namespace everroad {
namespace {

// These are inlined into the loop over riders, which is then vectorised.

[[gnu::always_inline]] inline float level_length(const glm::vec3& direction) {
  return std::sqrt(direction.x * direction.x + direction.z * direction.z);
}

[[gnu::always_inline]] inline glm::vec3 level_left(const glm::vec3& direction) {
  const float scale = 1 / level_length(direction);
  return {direction.z * scale, 0, -direction.x * scale};
}

/// How far through a span a place is, by its distance along the line at `offset_m`.
[[gnu::always_inline]] inline float fraction_of(const Knot& from, const Knot& to, float bulge,
                                                float along_m, float offset_m) {
  const float start = from.along_m - offset_m * from.turn;
  const float length = to.along_m - offset_m * to.turn - start;
  const float into = lesser(greater(along_m - start, 0), length);
  const float quadratic = offset_m * bulge;
  const float linear = length - quadratic;
  return lesser(2 * into / (linear + std::sqrt(linear * linear + 4 * quadratic * into)), 1);
}

[[gnu::always_inline]] inline CurvePoint point_in(const Knot& from, const Knot& to, float t,
                                                  float offset_m) {
  // The cubic in powers of t, for a span of unit length.
  const float length = to.along_m - from.along_m;
  const glm::vec3 chord = (to.position - from.position) * (1 / length);
  const glm::vec3 cubic = from.tangent + to.tangent - 2.0F * chord;
  const glm::vec3 quadratic = chord - from.tangent - cubic;
  const glm::vec3 centre =
      from.position + (from.tangent + (quadratic + cubic * t) * t) * (t * length);
  const glm::vec3 velocity = from.tangent + (2.0F * quadratic + cubic * (3 * t)) * t;
  return {centre + level_left(velocity) * offset_m, glm::normalize(velocity)};
}

[[gnu::always_inline]] inline glm::vec3 yawed(const CurvePoint& at, float way, float yaw_sine) {
  return at.direction * way + level_left(at.direction) * yaw_sine;
}

EVERROAD_WIDE_LOOPS void pose_riders(const Knot* __restrict knots, const float* __restrict bulges,
                                     int spans, Riders& __restrict riders) {
  constexpr int kBlock = 8;
  const int count = (riders.count + kBlock - 1) / kBlock * kBlock;
  Riders::Column<int> span{};
  for (int knot = 1; knot < spans; ++knot) {
    for (int i = 0; i < count; ++i) {
      span[i] +=
          riders.along_m[i] > knots[knot].along_m - riders.line_m[i] * knots[knot].turn ? 1 : 0;
    }
  }
  Riders::Column<Knot> from;
  Riders::Column<Knot> to;
  Riders::Column<float> bulge;
  for (int i = 0; i < count; ++i) {
    from[i] = knots[span[i]];
    to[i] = knots[span[i] + 1];
    bulge[i] = bulges[span[i]];
  }
  for (int i = 0; i < count; ++i) {
    const float t = fraction_of(from[i], to[i], bulge[i], riders.along_m[i], riders.line_m[i]);
    const CurvePoint at = point_in(from[i], to[i], t, riders.offset_m[i]);
    const glm::vec3 facing = yawed(at, riders.way[i], riders.yaw_sine[i]);
    riders.x[i] = at.position.x;
    riders.y[i] = at.position.y;
    riders.z[i] = at.position.z;
    riders.heading[i] = math::quick_atan2(facing.x, facing.z);
    riders.pitch[i] = math::quick_atan2(facing.y, level_length(facing));
  }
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

Curve Curve::reversed() const {
  const Knot& last = knots_[spans()];
  Curve other;
  other.count_ = count_;
  for (int knot = 0; knot <= spans(); ++knot) {
    const Knot& from = knots_[spans() - knot];
    other.knots_[knot] = {from.position, turned_round(from.tangent), last.along_m - from.along_m,
                          from.turn - last.turn};
  }
  std::reverse_copy(bulges_.begin(), bulges_.begin() + spans(), other.bulges_.begin());
  return other;
}

void Curve::turn(const Rotation& rotation) {
  for (Knot& knot : std::span(knots_.data(), count_)) {
    knot.position = rotation.apply(knot.position);
    knot.tangent = rotation.apply(knot.tangent);
  }
}

Tightest Curve::tightest() const {
  float leftward = 0;
  float rightward = 0;
  // A wiggle that is shorter than a car slows nobody.
  constexpr float kShortestBendM = 4;
  for (int first = 0; first < spans();) {
    int last = first + 1;
    while (last < spans() && knots_[last].along_m - knots_[first].along_m < kShortestBendM) ++last;
    while (first > 0 && knots_[last].along_m - knots_[first].along_m < kShortestBendM) --first;
    const float bend =
        (knots_[last].turn - knots_[first].turn) / (knots_[last].along_m - knots_[first].along_m);
    leftward = greater(leftward, bend);
    rightward = greater(rightward, -bend);
    first = last;
  }
  Tightest radii;
  if (leftward > 0) radii.left_m = 1 / leftward;
  if (rightward > 0) radii.right_m = 1 / rightward;
  return radii;
}

Bezier Curve::span_as_bezier(int span) const {
  const Knot& from = knots_[span];
  const Knot& to = knots_[span + 1];
  const double third_m = (double{to.along_m} - from.along_m) / 3;
  const glm::dvec3 first = from.position;
  const glm::dvec3 last = to.position;
  return {{first, first + glm::dvec3(from.tangent) * third_m,
           last - glm::dvec3(to.tangent) * third_m, last}};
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
  return {span, fraction_of(knots_[span], knots_[span + 1], bulges_[span], along_m, offset_m)};
}

CurvePoint Curve::point(CurveSpot spot, float offset_m) const {
  return point_in(knots_[spot.span], knots_[spot.span + 1], spot.fraction, offset_m);
}

void Curve::pose(Riders& riders) const {
  pose_riders(knots_.data(), bulges_.data(), spans(), riders);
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
  return level_left(direction);
}

float heading_of(const glm::vec3& direction) {
  return math::quick_atan2(direction.x, direction.z);
}

float pitch_of(const glm::vec3& direction) {
  return math::quick_atan2(direction.y, level_length(direction));
}

glm::vec3 facing_on(const CurvePoint& at, float way, float yaw_sine) {
  return yawed(at, way, yaw_sine);
}

}  // namespace everroad
