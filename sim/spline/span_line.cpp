#include "sim/spline/span_line.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <span>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "sim/math/hash.hpp"
#include "sim/math/planar.hpp"

namespace everroad {
namespace {

/// Null beyond an end of the road.
class MaybeCurve {
 public:
  MaybeCurve(const Spans& spans, std::optional<std::size_t> span) {
    if (span) curve_ = spans.curve(*span);
  }
  [[nodiscard]] const Bezier* get() const { return curve_ ? &*curve_ : nullptr; }

 private:
  std::optional<Bezier> curve_;
};

/// How much of a span an arc can have, whose other end is the joint of `before` and `after`.
double usable_m(const Spans& spans, std::optional<std::size_t> before,
                std::optional<std::size_t> after, std::size_t span, double half_width_m) {
  const bool shared =
      needs_arc(MaybeCurve(spans, before).get(), MaybeCurve(spans, after).get(), half_width_m);
  return spans.curve(span).length_m() * (shared ? 0.5 : 0.99);
}

/// Whether an edge of the road runs backward, or all but stands, from one sample to the next.
/// `way` is -1 if they are in the opposite order to the road's.
bool folds(const MeshSample& from, const MeshSample& to, double way, double half_width_m) {
  const Planar step = planar(to.position - from.position) * way;
  const Planar swing = planar(to.left - from.left) * half_width_m;
  return std::ranges::any_of(std::array{from.left, to.left}, [&](const glm::dvec3& left) {
    const Planar ahead = -left_of(planar(left));
    return std::abs(glm::dot(swing, ahead)) >= 0.98 * glm::dot(step, ahead);
  });
}

/// Samples near a mitre, if they stayed square to the road, would have their inner vertices beyond
/// the mitre's. So the fewest that will do have theirs spread along the inner edge instead. `leg`
/// begins with the mitre.
void lean_toward_mitre(std::span<MeshSample> leg, double way, double reach_m, double half_width_m) {
  const auto out_m = [&](std::size_t sample) { return std::abs(leg[sample].v - leg[0].v); };
  const auto step_folds = [&](const MeshSample& from, const MeshSample& to) {
    return folds(from, to, way, half_width_m);
  };
  std::size_t square = 0;
  for (std::size_t sample = 1; sample < leg.size() && out_m(sample - 1) < reach_m; ++sample) {
    if (step_folds(leg[sample - 1], leg[sample])) square = sample;
  }
  for (; square != 0 && square < leg.size(); ++square) {
    const Planar run = planar(leg[square].position - leg[0].position);
    const double inward_m =
        glm::dot(planar(leg[square].left - leg[0].left), run) < 0 ? half_width_m : -half_width_m;
    const auto inner = [&](const MeshSample& sample) {
      return planar(sample.position + sample.left * inward_m);
    };
    std::vector<MeshSample> trial(leg.begin(),
                                  leg.begin() + static_cast<std::ptrdiff_t>(square) + 1);
    for (std::size_t sample = 1; sample < square; ++sample) {
      const Planar vertex =
          glm::mix(inner(leg[0]), inner(leg[square]), out_m(sample) / out_m(square));
      const Planar left = (vertex - planar(leg[sample].position)) / inward_m;
      trial[sample].left = glm::dvec3(left.x, 0, left.y) / std::min(glm::length(left), 1.0);
    }
    if (std::ranges::adjacent_find(trial, step_folds) != trial.end()) continue;
    std::ranges::copy(trial, leg.begin());
    return;
  }
}

}  // namespace

SpanLine::SpanLine(const Spans& spans, std::size_t span, double half_width)
    : from_point(span),
      to_point(spans.next(span)),
      half_width_m(half_width),
      curve(spans.curve(span)) {
  const std::optional<std::size_t> before = spans.before(span);
  const std::optional<std::size_t> after = spans.after(span);
  const auto most_reach_m = [&](std::optional<std::size_t> first,
                                std::optional<std::size_t> second) {
    double least_m = std::numeric_limits<double>::infinity();
    if (first) least_m = usable_m(spans, spans.before(*first), first, *first, half_width_m);
    if (second)
      least_m =
          std::min(least_m, usable_m(spans, second, spans.after(*second), *second, half_width_m));
    return least_m;
  };
  start = join_spans(MaybeCurve(spans, before).get(), &curve, half_width_m, from_point,
                     [&] { return most_reach_m(before, span); });
  end = join_spans(&curve, MaybeCurve(spans, after).get(), half_width_m, to_point,
                   [&] { return most_reach_m(span, after); });
}

std::vector<Bezier> SpanLine::cubics() const {
  constexpr double kNoLengthM = 1e-4;
  std::vector<Bezier> line;
  // At an end of the road, the whole arc is this span's.
  if (start.arc) line.assign(start.arc->begin() + (start.leave_t == 1 ? 0 : 1), start.arc->end());
  const Bezier kept = curve.part(start.meet_t, end.leave_t);
  if (!start.arc || !end.arc || kept.length_m() > kNoLengthM) line.push_back(kept);
  if (end.arc)
    line.insert(line.end(), end.arc->begin(), end.arc->end() - (end.meet_t == 0 ? 0 : 1));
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
  lean_toward_mitre(all, 1, start.reach_m, half_width_m);
  std::ranges::reverse(all);
  lean_toward_mitre(all, -1, end.reach_m, half_width_m);
  std::ranges::reverse(all);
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
    if (!joint->arc) continue;
    for (const Bezier& half : *joint->arc) std::ranges::for_each(half.controls, add);
  }
  return hasher.finish() | 1U;
}

}  // namespace everroad
