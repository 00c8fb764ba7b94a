#include "sim/math/bezier.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <glm/geometric.hpp>

namespace everroad {

Bezier Bezier::line(const glm::dvec3& from, const glm::dvec3& to) {
  const glm::dvec3 third = (to - from) / 3.0;
  return {{from, from + third, to - third, to}};
}

glm::dvec3 Bezier::at(double t) const {
  if (t == 1) return controls[3];
  // From the first point, so that a coordinate that all four share comes out exactly.
  const auto& [a, b, c, d] = controls;
  const double s = 1 - t;
  return a + ((b - a) * (3 * s * s) + ((c - a) * (3 * s) + (d - a) * t) * t) * t;
}

glm::dvec3 Bezier::velocity(double t) const {
  const auto& [a, b, c, d] = controls;
  const double s = 1 - t;
  return (b - a) * (3 * s * s) + (c - b) * (6 * s * t) + (d - c) * (3 * t * t);
}

glm::dvec3 Bezier::direction(double t) const {
  constexpr double kStandingM = 1e-6;
  const auto& [a, b, c, d] = controls;
  for (const glm::dvec3& way : {velocity(t), t < 0.5 ? c - a : d - b, d - a}) {
    if (const double length = glm::length(way); length > kStandingM) return way / length;
  }
  return {0, 0, 1};
}

// By Gauss and Legendre's rule with five points, which is all but exact where the speed is steady.
// Elsewhere the way is halved.
double Bezier::length_m(double from_t, double to_t) const {
  constexpr double kSteady = 1.1;
  constexpr double kLeastStep = 1e-3;
  constexpr std::array kNodes{-0.906179845938664, -0.5384693101056831, 0.0, 0.5384693101056831,
                              0.906179845938664};
  constexpr std::array kWeights{0.23692688505618908, 0.47862867049936647, 128.0 / 225,
                                0.47862867049936647, 0.23692688505618908};
  const double middle = (from_t + to_t) / 2;
  const double half = (to_t - from_t) / 2;
  double sum = 0;
  double slowest = std::numeric_limits<double>::infinity();
  double fastest = 0;
  for (std::size_t i = 0; i < kNodes.size(); ++i) {
    const double speed = glm::length(velocity(middle + half * kNodes[i]));
    sum += kWeights[i] * speed;
    slowest = std::min(slowest, speed);
    fastest = std::max(fastest, speed);
  }
  if (fastest <= kSteady * slowest || std::abs(half) < kLeastStep) return half * sum;
  return length_m(from_t, middle) + length_m(middle, to_t);
}

double Bezier::t_at(double along_m) const {
  constexpr int kMostSteps = 60;
  constexpr double kCloseEnoughM = 1e-7;
  // Newton's method, kept within a bracket since the speed may be zero.
  double low = 0;
  double high = 1;
  double t = 0;
  double short_m = along_m;
  for (int step = 0; step < kMostSteps && std::abs(short_m) > kCloseEnoughM; ++step) {
    (short_m > 0 ? low : high) = t;
    double next = t + short_m / std::max(glm::length(velocity(t)), kCloseEnoughM);
    if (next <= low || next >= high) next = (low + high) / 2;
    short_m -= length_m(t, next);
    t = next;
  }
  return t;
}

Bezier Bezier::part(double from_t, double to_t) const {
  if (from_t == 0 && to_t == 1) return *this;
  const glm::dvec3 first = at(from_t);
  const glm::dvec3 last = at(to_t);
  const double third = (to_t - from_t) / 3;
  return {{first, first + velocity(from_t) * third, last - velocity(to_t) * third, last}};
}

}  // namespace everroad
