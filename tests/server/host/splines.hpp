#pragma once

// Scenarios with a spline road. Each is TOML with no table headers, so more keys can follow.

#include <cmath>
#include <numbers>
#include <span>
#include <string>
#include <vector>

#include <fmt/core.h>
#include <glm/vec2.hpp>

#include "sim/world/commands.hpp"

namespace everroad::host {

/// Each point is an x and a z.
inline std::string spline_through(std::span<const glm::dvec2> points, bool loop = false) {
  std::string text =
      fmt::format("spline = {{closed_loop = {}, tile_length_m = 7, points = [", loop);
  for (const glm::dvec2& point : points) {
    text += fmt::format("{{x = {:.3f}, z = {:.3f}}},", point.x, point.y);
  }
  return text + "]}\n";
}

/// Out along +Z and back, with a point every 100 m.
inline std::string hairpin(int length_m, double apart_m) {
  std::vector<glm::dvec2> points;
  for (int z = 0; z <= length_m; z += 100) points.emplace_back(0, z);
  points.emplace_back(apart_m / 2, length_m + apart_m);
  for (int z = length_m; z >= 0; z -= 100) points.emplace_back(apart_m, z);
  return spline_through(points);
}

inline constexpr int kCircuitPoints = 24;

/// A point of a circle round the origin, `turns` from the first.
inline glm::dvec2 on_circuit(double turns, double radius_m = 400) {
  const double angle = 2 * std::numbers::pi * turns;
  return {radius_m * std::cos(angle), radius_m * std::sin(angle)};
}

/// A loop that a view of the default radius holds whole, from anywhere on it.
inline std::string circuit() {
  std::vector<glm::dvec2> points;
  points.reserve(kCircuitPoints);
  for (int i = 0; i < kCircuitPoints; ++i) points.push_back(on_circuit(1.0 * i / kCircuitPoints));
  return spline_through(points, true);
}

inline Command edit(const auto& change) {
  return EditSpline{.edits = {SplineEdit{change}}};
}

/// Moves a point of the circuit to another distance from its middle.
inline Command bulge(int index, double radius_m = 420) {
  const glm::dvec2 to = on_circuit(1.0 * index / kCircuitPoints, radius_m);
  return edit(MovePoint{.index = index, .position_m = {to.x, 2, to.y}});
}

}  // namespace everroad::host
