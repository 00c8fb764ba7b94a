#include "sim/traffic/collisions.hpp"

#include <algorithm>
#include <cmath>

#include "sim/traffic/nearby.hpp"
#include "sim/traffic/poses.hpp"
#include "sim/traffic/spin_out.hpp"

namespace everroad {
namespace {

/// Parting two can push one into a third, for another pass.
constexpr int kMostPasses = 64;
constexpr int kPassesByMass = 4;
constexpr int kPassesByPushing = 40;
constexpr double kPartedByM = 0.003;
/// Less than this is leaning on each other, unless it knocks one out of its lane.
constexpr double kLeastCrashMps = 1;
constexpr double kLeastRepeatMps = 5;
constexpr double kLeaningOnWallMps = 0.01;
/// The change of speed that makes a wreck.
constexpr double kWreckMps = 30;

Colliding colliding(const Traffic& traffic, LooseBody& body, const Planar& arm) {
  if (!traffic.vehicles.is_loose(body.row)) return {body, arm};
  const Box box = box_of(traffic, body);
  const double per_kg = 1.0 / traffic.vehicles.details[body.row].mass_kg;
  return {body, arm, per_kg,
          3 * per_kg / (math::square(box.half_length_m) + math::square(box.half_width_m))};
}

void keep_each_once(std::vector<Row>& rows) {
  std::ranges::sort(rows);
  rows.erase(std::ranges::unique(rows).begin(), rows.end());
}

bool is_player(const Traffic& traffic, Row row) {
  return traffic.vehicles.details[row].kind == VehicleKind::kPlayer;
}

}  // namespace

void Collisions::find_overlaps(Traffic& traffic, const Road& road) {
  on_alert_ = false;
  for (Row row = 0; row < traffic.vehicles.rows(); ++row) {
    if (traffic.order.gap_m(traffic.vehicles, row) >= 0) continue;
    overlapping_.push_back(row);
    overlapping_.push_back(traffic.order.leader[row]);
  }
  keep_each_once(overlapping_);
  restore_order(traffic, road);
}

// One may have gone past the other: through it, or beside it while changing lane.
void Collisions::restore_order(Traffic& traffic, const Road& road) {
  std::erase_if(overlapping_,
                [&](Row row) { return traffic.vehicles.status[row].role == Role::kUnused; });
  for (const Row row : overlapping_) traffic.order.remove(road, traffic.vehicles, row);
  for (const Row row : overlapping_) traffic.order.insert(road, traffic.vehicles, row);
}

std::span<const Collision> Collisions::resolve(Traffic& traffic, const Road& road) {
  on_alert_ = true;
  found_.clear();
  std::erase_if(recent_, [&](const Recent& recent) {
    return traffic.tick >= recent.tick + traffic.rules.ticks_per_second;
  });
  restore_order(traffic, road);
  traffic.sort_loose();
  for (const Row row : overlapping_) pushed_.push_back(traffic.body_of(row));
  for (const LooseBody& body : traffic.loose) pushed_.push_back(body.row);
  overlapping_.clear();

  for (pass_ = 0; pass_ < kMostPasses && !pushed_.empty(); ++pass_) {
    keep_each_once(pushed_);
    suspects_.swap(pushed_);
    pushed_.clear();
    for (const Row suspect : suspects_) {
      hit_nearest(traffic, road, suspect);
      hit_fence(traffic, road, suspect);
    }
  }
  pushed_.clear();
  suspects_.clear();
  return found_;
}

// A light car between heavy things would be handed to and fro for ever. So with each pass they are
// parted by more, and soon the heavy give way too. What no push can part has turned until it is
// wedged, and goes back to where there was room.
Blow Collisions::push_apart(const Colliding& first, const Colliding& second, const Planar& normal,
                            double depth_m) {
  const Blow blow = collide(first, second, normal);
  bool jammed = false;
  for (const Colliding* one : {&first, &second}) {
    if (pass_ >= kPassesByPushing && jam(*one)) jammed = true;
    if (one->per_kg > 0) pushed_.push_back(one->body.row);
  }
  if (!jammed)
    part(first, second, normal * (depth_m + kPartedByM * (pass_ + 1)), pass_ >= kPassesByMass);
  return blow;
}

void Collisions::hit_nearest(Traffic& traffic, const Road& road, Row suspect) {
  const Vehicles& vehicles = traffic.vehicles;
  if (vehicles.status[suspect].role == Role::kObstacle) return;
  const LooseBody self = motion_of(traffic, road, suspect);
  const Box box = box_of(traffic, self);
  const glm::dvec3 anchor = road.segment(self.footing.segment).anchor;
  const RoadFrame frame(road, self.footing);
  const Planar left = left_of(frame.forward);
  const double along_m = box.reach_m(frame.forward) + glm::length(self.moved) + kFurthestCornerM +
                         kSpeedRange.max * traffic.rules.tick_s;
  const Reach reach{static_cast<float>(along_m / std::min(frame.stretch, 1.0)),
                    static_cast<float>(box.reach_m(left) + std::abs(glm::dot(self.moved, left)))};

  const bool passes_through_players = !between_players_ && is_player(traffic, suspect);
  std::optional<Contact> first;
  Row struck = kNoRow;
  for_each_near(traffic, road, self.footing, reach, [&](Row row, float /*ahead_m*/) {
    if (row == suspect) return;
    if (passes_through_players && is_player(traffic, row)) return;
    const LooseBody other = motion_of(traffic, road, row);
    Box other_box = box_of(traffic, other);
    other_box.centre += planar(road.segment(other.footing.segment).anchor - anchor);
    const std::optional<Contact> contact = sweep(box, other_box, other.moved - self.moved);
    if (contact && (!first || contact->when < first->when)) {
      first = contact;
      struck = row;
    }
  });
  if (first) hit(traffic, road, suspect, struck, *first);
}

void Collisions::hit(Traffic& traffic, const Road& road, Row first, Row second,
                     const Contact& contact) {
  const Vehicles& vehicles = traffic.vehicles;
  bool knocked_loose = false;
  for (const Row row : {first, second}) {
    if (vehicles.status[row].role != Role::kBody) continue;
    traffic.loosen(road, motion_of(traffic, road, row));
    knocked_loose = true;
  }
  LooseBody obstacle = motion_of(traffic, road, second);
  const Colliding one = colliding(traffic, traffic.loose_body(first), contact.arm);
  const Colliding other =
      colliding(traffic, vehicles.is_loose(second) ? traffic.loose_body(second) : obstacle,
                contact.other_arm);
  const bool first_strikes =
      other.per_kg == 0 || glm::dot(one.body.velocity + other.body.velocity, contact.normal) >= 0;
  const Blow blow = push_apart(one, other, contact.normal, contact.depth_m);

  for (LooseBody* body : {&one.body, &other.body}) {
    track(road, body->footing, body->position);
    if (vehicles.is_loose(body->row) && !is_player(traffic, body->row)) {
      spin_out(traffic, *body, blow.closing_speed_mps);
    }
  }
  if (knocked_loose || blow.closing_speed_mps >= kLeastCrashMps) {
    count(traffic, road, first_strikes ? one : other, first_strikes ? other : one, blow);
  }
  traffic.sort_loose();
}

void Collisions::hit_fence(Traffic& traffic, const Road& road, Row suspect) {
  if (!traffic.vehicles.is_loose(suspect)) return;
  LooseBody& body = traffic.loose_body(suspect);
  const RoadFrame frame(road, body.footing);
  if (const std::optional<Direction> end = end_reached(road, body.footing)) {
    const Planar beyond = frame.forward * static_cast<double>(sign(*end));
    if (glm::dot(body.velocity, beyond) > kLeaningOnWallMps) {
      hit_wall(traffic, road, body, beyond, 0);
      return;
    }
  }
  const double side = body.footing.offset_m < 0 ? -1 : 1;
  const Planar outward = left_of(frame.forward) * side;
  const double depth_m = std::abs(body.footing.offset_m) -
                         most_offset_m(road, frame, side, box_of(traffic, body).reach_m(outward));
  if (depth_m > 0) hit_wall(traffic, road, body, outward, depth_m);
}

void Collisions::hit_wall(Traffic& traffic, const Road& road, LooseBody& body,
                          const Planar& outward, double depth_m) {
  LooseBody fence;
  const Colliding one = colliding(traffic, body, box_of(traffic, body).corner(outward));
  const Blow blow = push_apart(one, {fence, {}}, outward, depth_m);
  track(road, body.footing, body.position);
  if (blow.closing_speed_mps >= kLeastCrashMps) count(traffic, road, one, {fence, {}}, blow);
  traffic.sort_loose();
}

void Collisions::count(Traffic& traffic, const Road& road, const Colliding& striker,
                       const Colliding& struck, const Blow& blow) {
  const auto id_of = [&](const Colliding& one) -> VehicleId {
    return one.body.row == kNoRow ? 0 : traffic.vehicles.details[one.body.row].id;
  };
  const Recent pair{std::min(id_of(striker), id_of(struck)),
                    std::max(id_of(striker), id_of(struck)), traffic.tick};
  const auto ids = [](const Recent& one) { return std::pair(one.lower, one.higher); };
  const auto last = std::ranges::lower_bound(recent_, ids(pair), {}, ids);
  if (last == recent_.end() || ids(*last) != ids(pair)) {
    recent_.insert(last, pair);
  } else if (last->tick < traffic.tick && blow.closing_speed_mps >= kLeastRepeatMps) {
    *last = pair;
  } else {
    return;
  }
  ++traffic.collisions;

  const auto damage = [&](const Colliding& one) {
    return static_cast<float>(std::min(blow.impulse_ns * one.per_kg / kWreckMps, 1.0));
  };
  const Segment& segment = road.segment(striker.body.footing.segment);
  const Planar at = striker.body.position + striker.arm;
  const double height_m = RoadFrame(road, striker.body.footing).position.y;
  found_.push_back({id_of(striker), id_of(struck), static_cast<float>(blow.closing_speed_mps),
                    static_cast<float>(blow.impulse_ns), damage(striker), damage(struck),
                    segment.id, segment.anchor + glm::dvec3(at.x, height_m, at.y)});
}

}  // namespace everroad
