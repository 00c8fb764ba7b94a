// What a spline gives to meshes and exports. It is worked out on demand, span by span.

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "sim/spline/spline.hpp"

namespace everroad {
namespace {

/// Drops the samples before a distance, and begins with one there. Their V is their distance.
void cut_before(std::vector<MeshSample>& samples, double at_m, double way) {
  constexpr double kOnASampleM = 1e-4;
  auto next = std::find_if(samples.begin(), samples.end() - 1, [&](const MeshSample& sample) {
    return (sample.v - at_m) * way > -kOnASampleM;
  });
  const bool is_last = next + 1 == samples.end();
  if (next != samples.begin() && (is_last || std::abs(next->v - at_m) >= kOnASampleM)) {
    const MeshSample& to = *next;
    MeshSample& from = *--next;
    const double share = (at_m - from.v) / (to.v - from.v);
    from = {from.position + (to.position - from.position) * share,
            glm::normalize(glm::mix(from.direction, to.direction, share)),
            glm::mix(from.left, to.left, share), at_m};
  }
  next->v = at_m;
  samples.erase(samples.begin(), next);
}

}  // namespace

double Spline::v_per_m() const {
  return everroad::v_per_m(settings_, settings_.closed_loop ? layout_.starts.back().curve_m : 0);
}

Spline::Stretch Spline::stretch(const Road& road, Range along_m) const {
  // The road's own sums round differently, and must not reach a hair into the next span.
  constexpr double kHairM = 1e-5;
  const std::vector<Layout::Start>& starts = layout_.starts;
  const double line_m = starts.back().line_m;
  if (road.form().turned_round) along_m = {line_m - along_m.max, line_m - along_m.min};
  const auto span_at = [&](double at_m) {
    const auto after = std::ranges::upper_bound(starts, std::clamp(at_m, 0.0, line_m - kHairM), {},
                                                &Layout::Start::line_m);
    return static_cast<std::size_t>(after - starts.begin()) - 1;
  };
  const auto on_curve_m = [&](std::size_t span, double at_m) {
    const double share =
        std::clamp((at_m - starts[span].line_m) / layout_.spans[span].line_m, 0.0, 1.0);
    return std::lerp(starts[span].curve_m, starts[span + 1].curve_m, share);
  };
  const std::size_t first = span_at(along_m.min + kHairM);
  const std::size_t last = std::max(span_at(along_m.max - kHairM), first);
  return {first, last, {on_curve_m(first, along_m.min), on_curve_m(last, along_m.max)}};
}

double Spline::v_at(const Road& road, double curve_m) const {
  const double whole_m = layout_.starts.back().curve_m;
  // As a share of the whole, so that a loop's last is a whole number exactly.
  const double whole_v =
      settings_.closed_loop ? std::floor(whole_m * v_per_m() + 0.5) : whole_m * v_per_m();
  return (road.form().turned_round ? whole_m - curve_m : curve_m) / whole_m * whole_v;
}

Range Spline::v_range(const Road& road, Range along_m) const {
  const auto [from_m, to_m] = stretch(road, along_m).curve_m;
  const auto [low, high] = std::minmax({v_at(road, from_m), v_at(road, to_m)});
  return {low, high};
}

std::vector<MeshSample> Spline::samples(const Road& road, Range along_m) const {
  const auto [first, last, curve_m] = stretch(road, along_m);
  const bool turned_round = road.form().turned_round;
  const Spans spans(settings_);
  std::vector<MeshSample> all;
  all.reserve((last - first + 1) * settings_.samples_per_span + 1);
  for (std::size_t span = first; span <= last; ++span) {
    if (layout_.spans[span].line_m == 0) continue;
    if (!all.empty()) all.pop_back();
    for (MeshSample sample :
         SpanLine(spans, span, layout_.half_width_m).samples(settings_.samples_per_span)) {
      sample.v += layout_.starts[span].curve_m;
      all.push_back(sample);
    }
  }
  cut_before(all, curve_m.min, 1);
  std::ranges::reverse(all);
  cut_before(all, curve_m.max, -1);
  if (!turned_round) std::ranges::reverse(all);

  const Transform transform(settings_.placement);
  const double way = turned_round ? -1 : 1;
  for (MeshSample& sample : all) {
    sample = {transform.point(sample.position), transform.rotation.apply(sample.direction * way),
              transform.rotation.apply(sample.left * way), v_at(road, sample.v)};
  }
  return all;
}

std::vector<Bezier> Spline::centre_line(const Road& road) const {
  const Spans spans(settings_);
  const Transform transform(settings_.placement);
  const bool turned_round = road.form().turned_round;
  std::vector<Bezier> line;
  for (std::size_t span = 0; span < layout_.spans.size(); ++span) {
    if (layout_.spans[span].line_m == 0) continue;
    for (Bezier cubic : SpanLine(spans, span, layout_.half_width_m).cubics()) {
      for (glm::dvec3& control : cubic.controls) control = transform.point(control);
      line.push_back(turned_round ? cubic.reversed() : cubic);
    }
  }
  if (turned_round) std::ranges::reverse(line);
  return line;
}

}  // namespace everroad
