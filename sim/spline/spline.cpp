#include "sim/spline/spline.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/math/check_ranges.hpp"

namespace everroad {
namespace {

/// Completes an edit's landmarks, so that those of a loop reach round past both of its ends.
std::vector<Landmark> landmarks_along(const Road& road, const SplinePlan& plan,
                                      std::vector<Landmark> marks) {
  const Landmark lengths{road.length_m(), plan.length_m};
  if (marks.empty()) return {{0, 0}, lengths};
  if (road.form().loop && plan.form.loop) {
    const Landmark first = marks.front();
    const Landmark last = marks.back();
    marks.insert(marks.begin(), {last.old_m - lengths.old_m, last.new_m - lengths.new_m});
    marks.push_back({first.old_m + lengths.old_m, first.new_m + lengths.new_m});
  }
  if (road.form().turned_round) {
    std::ranges::reverse(marks);
    for (Landmark& mark : marks) mark = {lengths.old_m - mark.old_m, lengths.new_m - mark.new_m};
  }
  return marks;
}

}  // namespace

double SplinePlan::moved_m(double at_m) const {
  const auto after = std::ranges::upper_bound(landmarks, at_m, {}, &Landmark::old_m);
  if (after == landmarks.begin() || after == landmarks.end()) {
    const Landmark& nearest = after == landmarks.end() ? landmarks.back() : *after;
    return at_m + (nearest.new_m - nearest.old_m);
  }
  const Landmark& before = *(after - 1);
  return std::lerp(before.new_m, after->new_m,
                   (at_m - before.old_m) / (after->old_m - before.old_m));
}

void SplinePlan::apply(Road& road) const {
  road.set_cross_section(section, surface_m);
  if (!splices.empty() || form.loop != road.form().loop) road.splice(splices, form);
  if (scope == Scope::kMeshes) road.revise_all();
}

Spline::Spline(SplineSettings settings, const LaneSettings& lanes, double least_lane_m)
    : settings_(std::move(settings)),
      lanes_(lanes),
      least_lane_m_(std::min(least_lane_m, lanes.width_m)) {
  const std::size_t count = settings_.points.size();
  // With room to spare, or adding a point would move them all.
  settings_.points.reserve(count + count / 8);
  if (!settings_.flips_with_handedness) {
    settings_.flips_with_handedness = settings_.flips_by_default(lanes);
  }
  layout_.apply(layout_.plan(settings_, std::vector<Provenance>(count), section().paved_m()));
}

SplinePlan Spline::whole_road(const Road& road, bool left_hand_traffic) const {
  SplinePlan plan = outline(left_hand_traffic, layout_.starts.back().line_m, layout_.turn);
  plan.scope = SplinePlan::Scope::kWhole;
  plan.splices.push_back(all_segments(road, plan.form.turned_round));
  return plan;
}

SplinePlan Spline::edit(const std::string& key, std::span<const SplineEdit> edits, const Road& road,
                        const std::function<void(const SplinePlan&)>& check) {
  const Placement placement = settings_.placement;
  const int samples_per_span = settings_.samples_per_span;
  Draft draft(settings_);
  for (std::size_t i = 0; i < edits.size(); ++i) {
    draft.apply(element_key(key + ".edits", i) + ".", edits[i]);
  }
  Layout::Change change;
  try {
    check_range("the number of spline.points", static_cast<double>(settings_.points.size()),
                kPointCountRange);
    change = layout_.plan(settings_, draft.provenance(), section().paved_m());
  } catch (const InvalidInput& flaw) {
    throw InvalidInput(key + ": " + flaw.what());
  }
  SplinePlan plan = outline(road.left_hand_traffic(), change.length_m, change.turn);
  check(plan);

  draft.keep();
  ++revision_;
  layout_.apply(change);
  plan.landmarks = landmarks_along(road, plan, std::move(change.landmarks));
  const bool new_lanes = plan.section != road.cross_section() ||
                         plan.surface_m != road.surface_m() ||
                         plan.form.turned_round != road.form().turned_round;
  if (new_lanes || placement != settings_.placement) {
    const bool same_lengths = change.pieces.empty() && plan.form.loop == road.form().loop &&
                              plan.form.turned_round == road.form().turned_round &&
                              plan.section.width_m == road.cross_section().width_m;
    plan.scope = same_lengths ? SplinePlan::Scope::kPlacing : SplinePlan::Scope::kWhole;
    plan.splices.push_back(all_segments(road, plan.form.turned_round));
  } else {
    if (samples_per_span != settings_.samples_per_span) plan.scope = SplinePlan::Scope::kMeshes;
    plan.splices = placed(change.pieces, road);
  }
  return plan;
}

WorldPoint Spline::world_point(std::size_t index) const {
  const Spans spans(settings_);
  const SplinePoint& point = settings_.points[index];
  const std::size_t before = spans.previous(index);
  const auto handle = [&](const std::optional<Xyz>& given, std::size_t span, int control) {
    if (given) return point.position() + given->vector();
    return spans.is_void(span) ? point.position() : spans.curve(span).controls.at(control);
  };
  const Transform transform(settings_.placement);
  return {transform.point(point.position()), transform.point(handle(point.handle_in, before, 2)),
          transform.point(handle(point.handle_out, index, 1))};
}

SegmentShape Spline::Transform::shape(const Piece& piece, bool turned_round) const {
  SegmentShape shape = *piece.shape;
  shape.anchor = point(shape.anchor);
  if (turned_round) shape.centre = shape.centre.reversed();
  shape.centre.turn(rotation);
  return shape;
}

LaneSettings Spline::section() const {
  LaneSettings section = lanes_;
  if (surface_m() < lanes_.carriageway_m()) {
    section.width_m = std::max((surface_m() - lanes_.median_m) / lanes_.count(), least_lane_m_);
  } else {
    section.shoulder_m += (surface_m() - lanes_.carriageway_m()) / 2;
  }
  return section;
}

SplinePlan Spline::outline(bool left_hand_traffic, double length_m, double turn) const {
  const bool turned_round = left_hand_traffic && *settings_.flips_with_handedness;
  return {.form = {.loop = settings_.closed_loop, .turned_round = turned_round, .winds = true},
          .section = section(),
          .surface_m = surface_m(),
          .length_m = length_m,
          .turn = turned_round ? -turn : turn};
}

Splice Spline::all_segments(const Road& road, bool turned_round) const {
  const Transform transform(settings_.placement);
  const std::vector<Piece>& pieces = layout_.pieces;
  Splice whole{.count = road.live().size()};
  whole.items.reserve(pieces.size());
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    whole.items.push_back(
        transform.shape(pieces[turned_round ? pieces.size() - 1 - i : i], turned_round));
  }
  return whole;
}

std::vector<Splice> Spline::placed(const std::vector<SpliceOf<Piece>>& splices,
                                   const Road& road) const {
  const Transform transform(settings_.placement);
  const bool turned_round = road.form().turned_round;
  std::vector<Splice> all;
  for (const auto& [first, count, pieces] : splices) {
    Splice& splice =
        all.emplace_back(Splice{turned_round ? road.live().size() - first - count : first, count});
    for (const Piece& piece : pieces) splice.items.push_back(transform.shape(piece, turned_round));
    if (turned_round) std::ranges::reverse(splice.items);
  }
  if (turned_round) std::ranges::reverse(all);
  return all;
}

}  // namespace everroad
