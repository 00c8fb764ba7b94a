// The parts of `Reseating` that concern loose bodies.

#include <algorithm>
#include <cmath>

#include "sim/traffic/footprints.hpp"
#include "sim/traffic/nearby.hpp"
#include "sim/traffic/poses.hpp"
#include "sim/traffic/reseating.hpp"
#include "sim/traffic/spacing.hpp"

namespace everroad {
namespace {

// In the road's frame, a vector's first part is to the left and its second is ahead.

void into_road_frame(const Road& road, LooseBody& body) {
  const Planar forward = RoadFrame(road, body.footing).forward;
  for (Planar* vector : {&body.facing, &body.velocity}) {
    *vector = {glm::dot(*vector, left_of(forward)), glm::dot(*vector, forward)};
  }
}

void out_of_road_frame(const Traffic& traffic, const Road& road, LooseBody& body,
                       LanePlace abreast_of) {
  const Lane& lane = road.lane(abreast_of.lane);
  body.footing.segment = lane.segment;
  body.footing.lift_m = 0;
  body.footing.along_m =
      road.segment(lane.segment).centre.along_m(road.spot_of(abreast_of.lane, abreast_of.along_m));
  const RoadFrame frame(road, body.footing);
  const Planar left = left_of(frame.forward);
  for (Planar* vector : {&body.facing, &body.velocity})
    *vector = left * vector->x + frame.forward * vector->y;
  const double side = body.footing.offset_m < 0 ? -1 : 1;
  const double most_m = most_offset_m(road, frame, side, box_of(traffic, body).reach_m(left));
  if (std::abs(body.footing.offset_m) > most_m)
    body.footing.offset_m = static_cast<float>(side * most_m);
  body.position = planar(frame.position) + left * double{body.footing.offset_m};
  body.faced = body.facing;
  body.moved = {};
}

void mirror(LooseBody& body) {
  body.footing.offset_m = 0 - body.footing.offset_m;
  body.facing.x = 0 - body.facing.x;
  body.velocity.x = 0 - body.velocity.x;
  body.yaw_rate = 0 - body.yaw_rate;
}

/// By more than two that lean on each other do.
bool overlaps_another(const Traffic& traffic, const Road& road, const LooseBody& body,
                      bool players_collide) {
  constexpr double kLeaningM = 0.05;
  constexpr float kReachM = 30;
  const auto is_player = [&](Row row) {
    return traffic.vehicles.details[row].kind == VehicleKind::kPlayer;
  };
  const Box box = box_of(traffic, body);
  bool found = false;
  for_each_near(traffic, road, body.footing, {kReachM, kReachM}, [&](Row row, float /*ahead_m*/) {
    if (found || row == body.row || (!players_collide && is_player(row) && is_player(body.row)))
      return;
    const LooseBody other = motion_of(traffic, road, row);
    Box other_box = box_of(traffic, other);
    other_box.centre += planar(road.segment(other.footing.segment).anchor -
                               road.segment(body.footing.segment).anchor);
    const std::optional<Contact> contact = sweep(box, other_box, {});
    found = contact && contact->depth_m > kLeaningM;
  });
  return found;
}

}  // namespace

void Reseating::lift_loose(const Road& road, std::span<const SegmentSlot> slots) {
  for (const LooseBody& body : traffic_.loose) {
    if (takes_up_a_lane(traffic_, road, body.row)) loose_in_lanes_.push_back(body.row);
  }
  std::ranges::sort(loose_in_lanes_);
  for (const SegmentSlot slot : traffic_.loose.empty() ? slots.first(0) : slots) {
    for (const LooseBody& body : traffic_.loose_on(slot)) {
      loose_.push_back({body.row, old_place(road, body.row)});
      into_road_frame(road, traffic_.loose_body(body.row));
    }
  }
}

void Reseating::put_loose_down(const Road& road, const std::vector<Row>& pushed, bool mirrored,
                               bool players_collide) {
  std::vector<Row> suspects;
  suspects.reserve(traffic_.loose.size());
  for (const Lifted& one : loose_) {
    if (mirrored) mirror(traffic_.loose_body(one.row));
    suspects.push_back(one.row);
  }
  for (const Row row : pushed) {
    if (std::ranges::find(suspects, row) != suspects.end()) continue;
    into_road_frame(road, traffic_.loose_body(row));
    suspects.push_back(row);
  }
  for (const Row row : suspects) {
    LooseBody& body = traffic_.loose_body(row);
    out_of_road_frame(traffic_, road, body, traffic_.place_of(row));
    track(road, body.footing, body.position);
  }
  traffic_.sort_loose();
  if (moved_.size() > in_lanes_.size()) {
    // Parting may have pushed vehicles into any of them.
    suspects.clear();
    for (const LooseBody& body : traffic_.loose) suspects.push_back(body.row);
  }
  for (const Row row : suspects) part_loose(road, traffic_.loose_body(row), players_collide);
  for (const LooseBody& body : traffic_.loose) lay_footprints(traffic_, road, body);
}

void Reseating::part_loose(const Road& road, LooseBody& body, bool players_collide) {
  constexpr int kFurthestM = 200;
  if (!overlaps_another(traffic_, road, body, players_collide)) return;
  const LaneId lane = nearest_lane(road, body.footing);
  const LanePlace here{lane, road.along_lane(lane, RoadFrame(road, body.footing).spot)};
  LooseBody relative = body;
  into_road_frame(road, relative);
  // One metre back, one ahead, two back, and so on.
  for (int turn = 1; turn <= 2 * kFurthestM; ++turn) {
    const int step = turn % 2 == 0 ? turn / 2 : -(turn + 1) / 2;
    const std::optional<LanePlace> there = further_along(road, here, static_cast<float>(step));
    if (!there) continue;
    LooseBody trial = relative;
    out_of_road_frame(traffic_, road, trial, *there);
    if (overlaps_another(traffic_, road, trial, players_collide)) continue;
    body = trial;
    traffic_.sort_loose();
    return;
  }
}

}  // namespace everroad
