#include "sim/spline/spans.hpp"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

namespace everroad {
namespace {

constexpr double kSamePlaceM = 1e-3;

bool points_somewhere(const std::optional<Xyz>& handle) {
  return handle && glm::length(handle->vector()) >= kSamePlaceM;
}

/// The handle of a centripetal Catmull-Rom spline, which makes no cusp or loop within a span. Both
/// chords lead away from the point: into the handle's own span, and into the other.
glm::dvec3 catmull_rom_handle(const glm::dvec3& own, const glm::dvec3& other) {
  const double own_m = glm::length(own);
  const double other_m = glm::length(other);
  const double share = std::sqrt(other_m) / (std::sqrt(other_m) + std::sqrt(own_m));
  return (own - other * (own_m / other_m)) * (share / 3);
}

}  // namespace

bool Spans::is_void(std::size_t span) const {
  if (!loop_ && span + 1 == points_.size()) return true;
  if (!repeats_a_point(span)) return false;
  // Two handles can draw a loop out of one place, unless they are in line.
  const std::optional<Xyz>& out = given_handle(span, End::kStart);
  const std::optional<Xyz>& in = given_handle(span, End::kFinish);
  if (!points_[span].bezier_to_next || !points_somewhere(out) || !points_somewhere(in)) return true;
  constexpr double kInLineRad = 0.01;
  return glm::length(glm::cross(glm::normalize(out->vector()), glm::normalize(in->vector()))) <
         kInLineRad;
}

bool Spans::repeats_a_point(std::size_t span) const {
  // A point that was meant to be in the same place, between two that are far off.
  constexpr double kNearMissM = 0.1;
  constexpr double kFarOff = 20;
  const double chord_m = glm::length(chord(span, End::kStart));
  if (chord_m < kSamePlaceM) return true;
  const auto is_far = [&](std::size_t other) {
    return (!loop_ && other + 1 == points_.size()) ||
           glm::length(chord(other, End::kStart)) > kFarOff * chord_m;
  };
  return chord_m <= kNearMissM && points_.size() > 2 && is_far(previous(span)) &&
         is_far(next(span));
}

std::optional<std::size_t> Spans::before(std::size_t span) const {
  for (std::size_t step = 0; step < points_.size() && (loop_ || span > 0); ++step) {
    span = previous(span);
    if (!is_void(span)) return span;
  }
  return std::nullopt;
}

std::optional<std::size_t> Spans::after(std::size_t span) const {
  for (std::size_t step = 0; step < points_.size() && (loop_ || span + 1 < points_.size());
       ++step) {
    span = next(span);
    if (!is_void(span)) return span;
  }
  return std::nullopt;
}

Bezier Spans::curve(std::size_t span) const {
  // Of repeated points, the first counts.
  const std::optional<std::size_t> other = before(span);
  const glm::dvec3 from = points_[other ? next(*other) : span].position();
  const glm::dvec3 to = points_[next(span)].position();
  if (!points_[span].bezier_to_next) return Bezier::line(from, to);
  const std::optional<glm::dvec3> out = handle(span, End::kStart);
  const std::optional<glm::dvec3> in = handle(span, End::kFinish);
  if (!out && !in) return Bezier::line(from, to);
  // A free end has no curvature: its control point lies half way to the other.
  const glm::dvec3 second = out ? from + *out : (from + to + *in) / 2.0;
  return {{from, second, in ? to + *in : (second + to) / 2.0, to}};
}

std::size_t Spans::nearest_point(const glm::dvec3& place) const {
  constexpr int kSteps = 256;
  const auto away_m = [&](const SplinePoint& point) {
    return glm::distance(point.position(), place);
  };
  auto best =
      static_cast<std::size_t>(std::ranges::min_element(points_, {}, away_m) - points_.begin());
  double least_m = away_m(points_[best]);
  for (std::size_t span = 0; span < points_.size(); ++span) {
    if (is_void(span)) continue;
    const Bezier whole = curve(span);
    const auto& [a, b, c, d] = whole.controls;
    const double most_length_m = glm::distance(a, b) + glm::distance(b, c) + glm::distance(c, d);
    if (glm::distance(a, place) - most_length_m > least_m) continue;
    for (int step = 1; step < kSteps; ++step) {
      const double distance_m = glm::distance(whole.at(static_cast<double>(step) / kSteps), place);
      if (distance_m >= least_m) continue;
      least_m = distance_m;
      best = step > kSteps / 2 ? next(span) : span;
    }
  }
  return best;
}

glm::dvec3 Spans::chord(std::size_t span, End from) const {
  const glm::dvec3 onward = points_[next(span)].position() - points_[span].position();
  return from == End::kStart ? onward : -onward;
}

const std::optional<Xyz>& Spans::given_handle(std::size_t span, End end) const {
  return end == End::kStart ? points_[span].handle_out : points_[next(span)].handle_in;
}

std::optional<glm::dvec3> Spans::handle(std::size_t span, End end) const {
  if (const std::optional<Xyz>& given = given_handle(span, end)) return given->vector();
  const bool at_start = end == End::kStart;
  const End facing = at_start ? End::kFinish : End::kStart;
  const glm::dvec3 own = chord(span, end);
  const auto opposite = [&](const glm::dvec3& way) {
    return way * (-glm::length(own) / (3 * glm::length(way)));
  };

  const std::optional<std::size_t> other = at_start ? before(span) : after(span);
  if (other && !points_[*other].bezier_to_next) return opposite(chord(*other, facing));
  const std::size_t beside = other.value_or(at_start ? previous(span) : next(span));
  if (const std::optional<Xyz>& twin = given_handle(beside, facing); points_somewhere(twin)) {
    return opposite(twin->vector());
  }
  if (!other) return std::nullopt;
  const glm::dvec3 away = chord(*other, facing);
  return glm::length(away) < kSamePlaceM ? own / 3.0 : catmull_rom_handle(own, away);
}

}  // namespace everroad
