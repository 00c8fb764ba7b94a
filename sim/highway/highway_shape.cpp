#include "sim/highway/highway_shape.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include <glm/geometric.hpp>

#include "sim/math/elementary.hpp"
#include "sim/math/random.hpp"

namespace everroad {
namespace {

constexpr int kUsualBend = 5;
constexpr int kShortestBend = 3;
constexpr int kLongestBend = kUsualBend + kShortestBend - 1;
// Where only one or two segments fit between the straights, they share this many legs.
constexpr int kLegsOfSqueezedBend = 4;

SegmentId floor_to_id(double value) {
  return static_cast<SegmentId>(std::floor(value));
}

/// How far a bend is from the Z axis, sideways or upward, over legs of unit length.
class Swing {
 public:
  struct Sample {
    double offset;
    double slope;
  };

  Swing(int legs, Range angle, Random random) : legs_(legs) {
    const auto draw = [&] { return math::tan(random.between(angle.min, angle.max)); };
    const int pairs = (legs - 1) / 2;
    const bool nested = random.chance(0.5);
    for (int pair = 0; pair < pairs; ++pair) {
      const double size = draw();
      const double slope = random.chance(0.5) ? size : -size;
      slopes_[1 + pair] = slope;
      slopes_[nested ? legs - 1 - pair : legs - pairs + pair] = -slope;
    }
    if (legs % 2 == 0) {
      // The seam left over in the middle lets one pair differ, by making up the difference.
      const double redrawn = slopes_[1] < 0 ? -draw() : draw();
      slopes_[legs / 2] = slopes_[1] - redrawn;
      slopes_[1] = redrawn;
    }
    for (int leg = 0; leg < legs; ++leg) {
      offsets_[leg + 1] = offsets_[leg] + (slopes_[leg] + slopes_[leg + 1]) / 2;
    }
  }

  [[nodiscard]] Sample at(double legs_along) const {
    const int leg = std::min(static_cast<int>(legs_along), legs_ - 1);
    const double t = legs_along - leg;
    const double change = slopes_[leg + 1] - slopes_[leg];
    return {offsets_[leg] + slopes_[leg] * t + change * t * t * t * (1 - t / 2),
            slopes_[leg] + change * math::smoothstep(t)};
  }

 private:
  int legs_;
  std::array<double, kLongestBend + 1> slopes_{};
  std::array<double, kLongestBend + 1> offsets_{};
};

/// Samples the part of a bend from `first_leg` to `last_leg` at even steps of Z.
void trace_bend(SegmentShape& shape, const Swing& sideways, const Swing& upward, double first_leg,
                double last_leg, double length_m) {
  constexpr int kSpans = Curve::kMaxSpans;
  const double leg_m = length_m / (last_leg - first_leg);
  const auto legs_at = [&](double knot) {
    return first_leg + (last_leg - first_leg) * knot / kSpans;
  };
  const auto velocity = [&](double knot) {
    return glm::dvec3{sideways.at(legs_at(knot)).slope, upward.at(legs_at(knot)).slope, 1};
  };

  shape.anchor.x = sideways.at(first_leg).offset * leg_m;
  shape.anchor.y = upward.at(first_leg).offset * leg_m;
  const double first_heading = math::atan2(velocity(0).x, 1);
  double along_m = 0;
  double last_speed = 0;
  for (int knot = 0; knot <= kSpans; ++knot) {
    const glm::dvec3 here = velocity(knot);
    const double speed = glm::length(here);
    if (knot > 0) {  // Simpson's rule.
      along_m +=
          (last_speed + 4 * glm::length(velocity(knot - 0.5)) + speed) * length_m / (6 * kSpans);
    }
    last_speed = speed;
    const glm::dvec3 position{sideways.at(legs_at(knot)).offset * leg_m - shape.anchor.x,
                              upward.at(legs_at(knot)).offset * leg_m - shape.anchor.y,
                              length_m * knot / kSpans};
    shape.centre.add({position, here / speed, static_cast<float>(along_m),
                      static_cast<float>(math::atan2(here.x, 1) - first_heading)});
  }
}

}  // namespace

Range curve_range(const HighwaySettings& highway, const SegmentStyle& style) {
  return {style.min_curve_deg.value_or(highway.min_curve_deg),
          style.max_curve_deg.value_or(highway.max_curve_deg)};
}

HighwayShape::HighwayShape(const HighwaySettings& settings, std::uint64_t seed)
    : seed_(seed),
      segment_length_m_(settings.segment_length_m),
      origin_shift_m_(settings.origin_shift_m),
      straighten_within_m_(settings.straighten_within_m),
      max_grade_(math::atan2(settings.max_grade_percent, 100)),
      curve_deg_{settings.min_curve_deg, settings.max_curve_deg} {
  for (const SegmentStyle& style : settings.styles) {
    styles_.push_back({curve_range(settings, style), style.weight});
  }
}

SegmentShape HighwayShape::segment(SegmentId id) const {
  const Stretch stretch = stretch_of(id);
  SegmentShape shape{.id = id,
                     .anchor = {0, 0, static_cast<double>(id) * segment_length_m_},
                     .style = style_of(stretch)};
  const Range curve_deg = shape.style == kNoStyle ? curve_deg_ : styles_[shape.style].curve_deg;
  shape.even = stretch.straight || curve_deg.max == 0;

  if (stretch.straight || (shape.even && max_grade_ == 0)) {
    const auto length_m = static_cast<float>(segment_length_m_);
    shape.centre.add({{0, 0, 0}, {0, 0, 1}, 0, 0});
    shape.centre.add({{0, 0, length_m}, {0, 0, 1}, length_m, 0});
    return shape;
  }
  const int legs = stretch.segments >= kShortestBend ? stretch.segments : kLegsOfSqueezedBend;
  const int legs_each = legs / stretch.segments;
  const Swing sideways(legs, {math::radians(curve_deg.min), math::radians(curve_deg.max)},
                       Random(seed_, Purpose::kBends, stretch.first));
  const Swing upward(legs, {0, max_grade_}, Random(seed_, Purpose::kHills, stretch.first));
  const auto first_leg = static_cast<double>((id - stretch.first) * legs_each);
  trace_bend(shape, sideways, upward, first_leg, first_leg + legs_each, segment_length_m_);
  return shape;
}

double HighwayShape::room_to_bend(const HighwaySettings& settings) {
  if (settings.straighten_within_m == 0) return std::numeric_limits<double>::infinity();
  return std::floor((settings.origin_shift_m - 2 * settings.straighten_within_m) /
                    settings.segment_length_m);
}

double HighwayShape::most_curve_deg(const HighwaySettings& settings, double radius_m) {
  const double room = room_to_bend(settings);
  if (room < 1) return kCurveRange.max;
  const double leg_m = settings.segment_length_m *
                       (room <= kShortestBend ? std::max(1.0, room - 1) / kLegsOfSqueezedBend : 1);
  // At worst the slope goes from one limit to the other in one leg, at 1.5 times its mean rate.
  return math::atan2(leg_m, 3 * radius_m) / math::radians(1);
}

HighwayShape::Stretch HighwayShape::stretch_of(SegmentId id) const {
  const SegmentId aligned = floor_to_id(static_cast<double>(id) / kUsualBend) * kUsualBend;
  if (straighten_within_m_ == 0) return {aligned, kUsualBend, false};

  const double middle_z = (static_cast<double>(id) + 0.5) * segment_length_m_;
  const double line_z = std::floor(middle_z / origin_shift_m_) * origin_shift_m_;
  const SegmentId first_free = -floor_to_id(-(line_z + straighten_within_m_) / segment_length_m_);
  const SegmentId end_free =
      floor_to_id((line_z + origin_shift_m_ - straighten_within_m_) / segment_length_m_);
  if (id < first_free || id >= end_free) return {aligned, kUsualBend, true};

  // What is too short for a bend of its own joins the one before.
  const SegmentId bends =
      std::max<SegmentId>(1, (end_free - first_free + kUsualBend - kShortestBend) / kUsualBend);
  const SegmentId bend = std::min((id - first_free) / kUsualBend, bends - 1);
  const SegmentId first = first_free + bend * kUsualBend;
  return {first, bend == bends - 1 ? static_cast<int>(end_free - first) : kUsualBend, false};
}

int HighwayShape::style_of(const Stretch& stretch) const {
  const auto may_be_straight = [](const Style& style) { return style.curve_deg.min == 0; };
  const bool choosy = stretch.straight && std::ranges::any_of(styles_, may_be_straight);

  Random random(seed_, Purpose::kStyles, stretch.first);
  int chosen = kNoStyle;
  double total = 0;
  for (int index = 0; index < std::ssize(styles_); ++index) {
    if (choosy && !may_be_straight(styles_[index])) continue;
    total += styles_[index].weight;
    if (random.chance(styles_[index].weight / total)) chosen = index;
  }
  return chosen;
}

}  // namespace everroad
