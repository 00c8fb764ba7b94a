#include "sim/spline/draft.hpp"

#include <utility>

#include "sim/math/check_ranges.hpp"
#include "sim/math/rotation.hpp"

namespace everroad {

Draft::Draft(SplineSettings& settings) : settings_(settings), provenance_(settings.points.size()) {
  for (int index = 0; index < std::ssize(provenance_); ++index) provenance_[index] = {index, false};
}

Draft::~Draft() {
  for (; !undo_.empty(); undo_.pop_back()) undo_.back()();
}

void Draft::apply(const std::string& parent, const SplineEdit& edit) {
  std::visit(
      [&, this](const auto& one) { this->apply(std::string(parent).append(one.kName), one); },
      edit.edit);
}

void Draft::apply(const std::string& key, const AddPoint& edit) {
  std::vector<SplinePoint>& points = settings_.points;
  const int index = edit.index.value_or(static_cast<int>(points.size()));
  check_index(key, index, points.size() + 1);
  SplinePoint point{.bezier_to_next = edit.bezier_to_next};
  place(key, point, edit.position_m);
  point.handle_in = to_handle(point, edit.handle_in_m);
  point.handle_out = to_handle(point, edit.handle_out_m);
  points.insert(points.begin() + index, point);
  undo_.emplace_back([&points, index] { points.erase(points.begin() + index); });
  provenance_.insert(provenance_.begin() + index, Provenance{});
}

void Draft::apply(const std::string& key, const MovePoint& edit) {
  place(key, change(key, edit.index), edit.position_m);
}

void Draft::apply(const std::string& key, const RemovePoint& edit) {
  std::vector<SplinePoint>& points = settings_.points;
  const int index = edit.index;
  check_index(key, index, points.size());
  undo_.emplace_back(
      [&points, index, point = points[index]] { points.insert(points.begin() + index, point); });
  points.erase(points.begin() + index);
  provenance_.erase(provenance_.begin() + index);
  if (points.empty()) return;
  provenance_[index % points.size()].touched = true;
  provenance_[(index + points.size() - 1) % points.size()].touched = true;
}

void Draft::apply(const std::string& key, const SetPoint& edit) {
  change(key, edit.index) = edit.point;
}

void Draft::apply(const std::string& key, const SetHandle& edit) {
  SplinePoint& point = change(key, edit.index);
  (edit.handle == Handle::kIn ? point.handle_in : point.handle_out) =
      to_handle(point, edit.position_m);
}

void Draft::apply(const std::string& key, const SetSpan& edit) {
  change(key, edit.index).bezier_to_next = edit.bezier_to_next;
}

template <typename T, typename Given>
void Draft::set(T& setting, const std::optional<Given>& given) {
  if (!given) return;
  undo_.emplace_back([&setting, old = std::exchange(setting, *given)] { setting = old; });
}

void Draft::apply(const std::string& key, const SetRoad& edit) {
  if (edit.edge) check_edge(key + ".edge", *edit.edge);
  if (edit.width_m && edit.width_of_lanes)
    refuse(key + ".width_m", *edit.width_m, "give either this or width_of_lanes");
  if (edit.width_of_lanes) set(settings_.width_m, std::make_optional(std::optional<double>()));
  set(settings_.closed_loop, edit.closed_loop);
  set(settings_.samples_per_span, edit.samples_per_span);
  set(settings_.width_m, edit.width_m);
  set(settings_.tile_length_m, edit.tile_length_m);
  set(settings_.uv_scale, edit.uv_scale);
  set(settings_.flips_with_handedness, edit.flips_with_handedness);
  set(settings_.placement, edit.placement);
  set(settings_.edge, edit.edge);
  if (edit.closed_loop && !provenance_.empty()) {
    provenance_.front().touched = provenance_.back().touched = true;
  }
}

void Draft::check_index(const std::string& key, int index, std::size_t count) const {
  if (index >= 0 && std::cmp_less(index, count)) return;
  const std::string has = "the road has " + std::to_string(settings_.points.size()) + " points";
  refuse(key + ".index", index,
         count == 0 ? has : "must be from 0 to " + std::to_string(count - 1) + ", since " + has);
}

SplinePoint& Draft::change(const std::string& key, int index) {
  std::vector<SplinePoint>& points = settings_.points;
  check_index(key, index, points.size());
  undo_.emplace_back([&points, index, point = points[index]] { points[index] = point; });
  provenance_[index].touched = true;
  return points[index];
}

void Draft::place(const std::string& key, SplinePoint& point, const Xyz& position_m) const {
  const glm::dvec3 local = to_local(position_m);
  point.x = local.x;
  point.y = local.y;
  point.z = local.z;
  check_ranges(key + ".position_m, in the road's local space: point", point);
}

glm::dvec3 Draft::to_local(const Xyz& position_m) const {
  const Placement& placement = settings_.placement;
  return Rotation::by(placement.turn_rad)
      .inverse()
      .apply(position_m.vector() - placement.position());
}

std::optional<Xyz> Draft::to_handle(const SplinePoint& point,
                                    const std::optional<Xyz>& position_m) const {
  if (!position_m) return std::nullopt;
  return Xyz::of(to_local(*position_m) - point.position());
}

}  // namespace everroad
