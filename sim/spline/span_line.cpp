#include "sim/spline/span_line.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "sim/math/hash.hpp"

namespace everroad {
namespace {

/// Whether an edge of the road runs backward, or all but stands, from one sample to the next.
bool folds(const MeshSample& from, const MeshSample& to, double half_width_m) {
  const glm::dvec3 step = to.position - from.position;
  const double swing = std::abs(glm::dot(to.left - from.left, step)) * half_width_m;
  return swing > 0.98 * (step.x * step.x + step.z * step.z);
}

/// Samples near a mitre, if they stayed square to the road, would have their inner vertices beyond
/// the mitre's. So they lean toward it, the nearer the more. `first` is the mitre, and `leg` leads
/// away from it: along the road if `way` is +1, else against it.
void lean_toward_mitre(auto first, auto last, const Bezier& leg, double way, const Joint& joint,
                       double half_width_m) {
  const auto out_m = [&](auto sample) { return std::abs(sample->v - first->v); };
  const auto square_at = [&](double at_m) {
    return way * square_left(leg.direction(leg.t_at(at_m)));
  };
  double zone_m = 0;
  for (auto sample = first; sample + 1 != last && out_m(sample) < joint.reach_m; ++sample) {
    if (folds(*sample, *(sample + 1), half_width_m)) zone_m = out_m(sample + 1);
  }
  if (zone_m == 0) return;
  const auto swing_m = [&] {
    const glm::dvec3 onward = glm::normalize(leg.at(leg.t_at(zone_m)) - leg.controls[0]);
    return half_width_m * std::abs(glm::dot(joint.left - square_at(zone_m), onward));
  };
  const double longest_m = leg.length_m() / 2;
  zone_m = std::min(zone_m, longest_m);
  while (zone_m < longest_m && swing_m() > 0.8 * zone_m) zone_m = std::min(1.1 * zone_m, longest_m);
  const glm::dvec3 square = square_at(zone_m);
  for (auto sample = first + 1; sample != last && out_m(sample) < zone_m; ++sample) {
    sample->left = glm::mix(joint.left, square, out_m(sample) / zone_m);
  }
}

}  // namespace

SpanLine::SpanLine(const Spans& spans, std::size_t span, double half_width)
    : from_point(span),
      to_point(spans.next(span)),
      half_width_m(half_width),
      curve(spans.curve(span)) {
  const auto curve_of = [&](std::optional<std::size_t> other) {
    return other ? std::optional(spans.curve(*other)) : std::nullopt;
  };
  const std::optional<Bezier> before = curve_of(spans.before(span));
  const std::optional<Bezier> after = curve_of(spans.after(span));
  start = join_spans(before ? &*before : nullptr, &curve, half_width_m, from_point);
  end = join_spans(&curve, after ? &*after : nullptr, half_width_m, to_point);
}

std::vector<Bezier> SpanLine::cubics() const {
  constexpr double kNoLengthM = 1e-4;
  std::vector<Bezier> line;
  // At an end of the road, the whole arc is this span's.
  if (start.arc) line.push_back(start.arc->part(start.leave_t == 1 ? 0 : 0.5, 1));
  const Bezier kept = curve.part(start.meet_t, end.leave_t);
  if (!start.arc || !end.arc || kept.length_m() > kNoLengthM) line.push_back(kept);
  if (end.arc) line.push_back(end.arc->part(0, end.meet_t == 0 ? 1 : 0.5));
  return line;
}

std::vector<MeshSample> SpanLine::samples(int steps) const {
  std::vector<MeshSample> all;
  all.reserve(steps + 1);
  all.push_back({curve.controls[0], start.direction, start.left, 0});
  for (int step = 1; step < steps; ++step) {
    const double t = static_cast<double>(step) / steps;
    const glm::dvec3 direction = curve.direction(t);
    all.push_back({curve.at(t), direction, square_left(direction),
                   all.back().v + curve.length_m((step - 1.0) / steps, t)});
  }
  all.push_back({curve.controls[3], end.direction, end.left, curve.length_m()});
  lean_toward_mitre(all.begin(), all.end(), curve, 1, start, half_width_m);
  lean_toward_mitre(all.rbegin(), all.rend(), curve.reversed(), -1, end, half_width_m);
  return all;
}

std::uint64_t SpanLine::fingerprint() const {
  Hasher hasher;
  const auto add = [&](const glm::dvec3& vector) {
    for (const double part : {vector.x, vector.y, vector.z}) hasher.add(part);
  };
  std::ranges::for_each(curve.controls, add);
  for (const Joint* joint : {&start, &end}) {
    // Finer than this is rounding, in a neighbour whose direction has not changed.
    constexpr double kGrains = 1e9;
    add(glm::floor(joint->left * kGrains + 0.5));
    add(glm::floor(joint->direction * kGrains + 0.5));
    hasher.add(joint->reach_m);
    if (joint->arc) std::ranges::for_each(joint->arc->controls, add);
  }
  return hasher.finish() | 1U;
}

}  // namespace everroad
