#include "sim/spline/joint.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <glm/geometric.hpp>

#include "sim/math/elementary.hpp"
#include "sim/math/planar.hpp"
#include "sim/road/mesh.hpp"
#include "sim/spline/flaw.hpp"

namespace everroad {
namespace {

constexpr double kSmoothRad = 1e-4;
constexpr double kCrookedRad = 0.1;
constexpr double kLeastReachM = 0.25;
constexpr double kWidestArcM = 600;
/// An arc's radius is at least this many half widths, so that its inner edge still runs forward.
constexpr double kLeastRadius = 1.025;
constexpr double kEndlessM = std::numeric_limits<double>::infinity();

/// Seen from above. Zero at an end whose handle has no length, unless the span is straight.
double radius_at_m(const Bezier& curve, double t) {
  constexpr double kNothingM = 1e-6;
  const auto& [a, b, c, d] = curve.controls;
  const Planar velocity = planar(curve.velocity(t));
  const double speed = glm::length(velocity);
  if (speed < kNothingM) {
    const Planar beside = left_of(planar(curve.direction(t)));
    return std::abs(glm::dot(planar(d - a), beside)) > kNothingM ? 0 : kEndlessM;
  }
  const Planar bend = planar(((c - b) - (b - a)) * (1 - t) + ((d - c) - (c - b)) * t) * 6.0;
  const double sideways = std::abs(glm::dot(bend, left_of(velocity)));
  return sideways > 0 ? speed * speed * speed / sideways : kEndlessM;
}

/// How far the inner edge of an arc may cut across the corner of the surface.
double most_cut_m(double half_width_m) {
  return std::min(0.75, 0.45 * half_width_m);
}

/// From one place and direction to another: an arc of a circle, if there is one that does that.
Bezier circular(const glm::dvec3& from, const glm::dvec3& in, const glm::dvec3& to,
                const glm::dvec3& out) {
  const double handle_m = glm::distance(from, to) * 2 / (3 * (1 + glm::length(in + out) / 2));
  return {{from, from + in * handle_m, to - out * handle_m, to}};
}

/// The two spans of a joint, each turned to lead away from it.
class Legs {
 public:
  Legs(const Bezier* before, const Bezier* after) {
    if (before != nullptr) back_ = before->reversed();
    if (after != nullptr) onward_ = *after;
  }

  [[nodiscard]] double longest_reach_m() const {
    return least([](const Bezier& leg) { return leg.length_m() / 2; });
  }
  [[nodiscard]] double radius_m(double reach_m) const {
    return least([&](const Bezier& leg) { return radius_at_m(leg, leg.t_at(reach_m)); });
  }
  /// By how much the more crooked of the two has turned, that far out.
  [[nodiscard]] double turning(double reach_m) const {
    return -least([&](const Bezier& leg) {
      return -std::abs(turn_between(leg.direction(0), leg.direction(leg.t_at(reach_m))));
    });
  }

  /// Gives a joint its arc.
  void round(Joint& joint, double reach_m) const {
    const double back_t = back_ ? back_->t_at(reach_m) : 0;
    joint.leave_t = 1 - back_t;
    joint.meet_t = onward_ ? onward_->t_at(reach_m) : 0;
    joint.reach_m = reach_m;
    const glm::dvec3 from = back_ ? back_->at(back_t) : onward_->controls[0];
    const glm::dvec3 to = onward_ ? onward_->at(joint.meet_t) : back_->controls[0];
    const glm::dvec3 chord = glm::normalize(to - from);
    const auto mirrored = [&](const glm::dvec3& way) {
      return chord * (2 * glm::dot(way, chord)) - way;
    };
    const glm::dvec3 in =
        back_ ? -back_->direction(back_t) : mirrored(onward_->direction(joint.meet_t));
    const glm::dvec3 out = onward_ ? onward_->direction(joint.meet_t) : mirrored(in);
    // One cubic strays from a half circle's curvature by an eighth. Two do not.
    const Bezier whole = circular(from, in, to, out);
    const glm::dvec3 middle = whole.at(0.5);
    const glm::dvec3 across = whole.direction(0.5);
    joint.arc = {circular(from, in, middle, across), circular(middle, across, to, out)};
  }

 private:
  [[nodiscard]] double least(const auto& measure) const {
    return std::min(back_ ? measure(*back_) : kEndlessM, onward_ ? measure(*onward_) : kEndlessM);
  }

  std::optional<Bezier> back_;
  std::optional<Bezier> onward_;
};

double arc_radius_m(const std::array<Bezier, 2>& arc) {
  constexpr int kSteps = 8;
  double least_m = kEndlessM;
  for (int step = 0; step <= kSteps; ++step) {
    const double t = static_cast<double>(step) / kSteps;
    least_m = std::min({least_m, radius_at_m(arc[0], t), radius_at_m(arc[1], t)});
  }
  return least_m;
}

/// For the widest arc that keeps to the surface, sideways and in height.
double wanted_reach_m(const Legs& legs, double turn, double grade_change, double half_width_m) {
  constexpr double kMostSagM = 0.075;
  constexpr double kMostLegTurn = 0.25;
  const double tangent = math::tan(std::abs(turn) / 2);
  double reach_m = kWidestArcM * std::max(tangent, grade_change / 2);
  if (tangent > 0) {
    const double secant = std::sqrt(1 + tangent * tangent);
    reach_m = std::min(reach_m,
                       half_width_m * tangent + most_cut_m(half_width_m) * (secant + 1) / tangent);
  }
  if (reach_m * grade_change > 4 * kMostSagM) reach_m = 4 * kMostSagM / grade_change;
  const double least_m = std::max(1.04 * half_width_m * tangent, kLeastReachM);
  reach_m = std::min(std::max(reach_m, least_m), legs.longest_reach_m());
  while (reach_m > 1.25 * least_m && legs.turning(reach_m) > kMostLegTurn) reach_m /= 1.25;
  return reach_m;
}

/// For a bend at the very end of a span: as far out as strays about a centimetre from the curve.
double easing_reach_m(const Legs& legs) {
  constexpr double kMostSweptM = 0.05;
  const double longest_m = std::min(legs.longest_reach_m(), 5.0);
  double reach_m = std::min(kLeastReachM, longest_m);
  while (1.5 * reach_m < longest_m && legs.turning(1.5 * reach_m) * 1.5 * reach_m < kMostSweptM) {
    reach_m *= 1.5;
  }
  return reach_m;
}

void mitre(Joint& joint, const glm::dvec3& in, const glm::dvec3& out, double half_width_m,
           std::size_t point) {
  const double cosine = glm::dot(square_left(in), square_left(out));
  if (cosine < kDoublingBackCosine) {
    refuse_shape(
        point, doubles_back(half_width_m) +
                   ": a corner may turn by at most 160 degrees, so add a point or set the handles");
  }
  joint.direction = glm::normalize(in + out);
  joint.left = (square_left(in) + square_left(out)) / (1 + cosine);
}

}  // namespace

double turn_between(const glm::dvec3& from, const glm::dvec3& to) {
  return math::atan2(glm::dot(planar(to), left_of(planar(from))),
                     glm::dot(planar(to), planar(from)));
}

bool needs_arc(const Bezier* before, const Bezier* after, double half_width_m) {
  const bool kinked = before != nullptr && after != nullptr &&
                      glm::distance(before->direction(1), after->direction(0)) > kSmoothRad;
  return kinked || Legs(before, after).radius_m(0) < kLeastRadius * half_width_m;
}

Joint join_spans(const Bezier* before, const Bezier* after, double half_width_m, std::size_t point,
                 const std::function<double()>& most_reach_m) {
  const glm::dvec3 in = before != nullptr ? before->direction(1) : after->direction(0);
  const glm::dvec3 out = after != nullptr ? after->direction(0) : in;
  check_grade(in, point);
  check_grade(out, point);
  Joint joint;
  mitre(joint, in, out, half_width_m, point);

  const Legs legs(before, after);
  const double least_radius_m = kLeastRadius * half_width_m;
  joint.radius_m = legs.radius_m(0);
  const bool tight = joint.radius_m < least_radius_m;
  if (!needs_arc(before, after, half_width_m)) return joint;

  double longest_m = legs.longest_reach_m();
  double reach_m =
      wanted_reach_m(legs, turn_between(in, out), std::abs(out.y - in.y), half_width_m);
  if (tight) reach_m = std::max(reach_m, easing_reach_m(legs));
  for (;; reach_m = std::min(1.1 * reach_m, longest_m)) {
    legs.round(joint, reach_m);
    if (std::min(arc_radius_m(*joint.arc), legs.radius_m(reach_m)) >= least_radius_m) break;
    if (reach_m == longest_m) longest_m = std::max(longest_m, most_reach_m());
    if (reach_m == longest_m) {
      refuse_shape(point,
                   doubles_back(half_width_m) + ": the spans here leave only " +
                       to_centimetres(longest_m) +
                       " m in which to make so sharp a turn; move or remove the points next to it");
    }
  }
  if (tight && legs.turning(reach_m) > kCrookedRad) {
    // The way that a span heads at its very end says little of the corner that it makes.
    const glm::dvec3& corner = after != nullptr ? after->controls[0] : before->controls[3];
    const auto& [first, second] = *joint.arc;
    const glm::dvec3 inward =
        before != nullptr ? corner - first.controls[0] : second.controls[3] - corner;
    const glm::dvec3 outward = after != nullptr ? second.controls[3] - corner : inward;
    mitre(joint, glm::normalize(inward), glm::normalize(outward), half_width_m, point);
    // The surface must reach as far into the bend as the lanes do.
    const double cut_m =
        std::abs(glm::dot(second.controls[0] - corner, glm::normalize(joint.left)));
    const double stretch = 1 + (cut_m - most_cut_m(half_width_m)) / half_width_m;
    joint.left *= std::max(stretch / glm::length(joint.left), 1.0);
  }
  return joint;
}

}  // namespace everroad
