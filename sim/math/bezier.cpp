#include "sim/math/bezier.hpp"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

namespace everroad {
namespace {

/// By Gauss and Legendre's rule, with five points.
double rough_length_m(const Bezier& curve, double from_t, double to_t) {
  const double middle = (from_t + to_t) / 2;
  const double half = (to_t - from_t) / 2;
  const auto speed = [&](double node) { return glm::length(curve.velocity(middle + half * node)); };
  const auto pair = [&](double node) { return speed(-node) + speed(node); };
  return half * (speed(0) * (128.0 / 225) + pair(0.5384693101056831) * 0.47862867049936647 +
                 pair(0.906179845938664) * 0.23692688505618908);
}

double refined_length_m(const Bezier& curve, double from_t, double to_t, double rough_m) {
  constexpr double kCloseEnoughM = 1e-6;
  constexpr double kLeastStep = 1e-4;
  const double middle = (from_t + to_t) / 2;
  const double first_m = rough_length_m(curve, from_t, middle);
  const double second_m = rough_length_m(curve, middle, to_t);
  if (std::abs(first_m + second_m - rough_m) < kCloseEnoughM ||
      std::abs(to_t - from_t) < kLeastStep) {
    return first_m + second_m;
  }
  return refined_length_m(curve, from_t, middle, first_m) +
         refined_length_m(curve, middle, to_t, second_m);
}

}  // namespace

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

double Bezier::length_m(double from_t, double to_t) const {
  return refined_length_m(*this, from_t, to_t, rough_length_m(*this, from_t, to_t));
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
