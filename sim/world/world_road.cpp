// Changes of the road under the traffic: edits, and flips of the side that it drives on.

#include <cmath>
#include <memory>

#include "sim/math/invalid_input.hpp"
#include "sim/spline/ring.hpp"
#include "sim/spline/spline.hpp"
#include "sim/traffic/reseating.hpp"
#include "sim/traffic/spacing.hpp"
#include "sim/world/room.hpp"
#include "sim/world/world.hpp"

namespace everroad {
namespace {

template <typename T>
T& own(std::shared_ptr<T>& shared) {
  if (shared.use_count() > 1) {
    shared = std::make_shared<T>(*shared);
  } else {
    // use_count() orders nothing. Dropping a reference does, and so puts our writes after the
    // reads of a copy that another thread has just let go.
    std::shared_ptr<T>(shared).reset();
  }
  return *shared;
}

void check_demand(const std::string& key, const Demand& demand, int lane, double length_m,
                  bool loop, double spacing_m = kLeastSpacingM) {
  const double needed_m = demand.needed_m(loop, spacing_m);
  if (needed_m <= length_m) return;
  throw InvalidInput(key + ": lane " + std::to_string(lane) + " would be " +
                     rounded_down(length_m) + " m long, and the " + std::to_string(demand.count()) +
                     " vehicles in it need " + to_text(std::ceil(needed_m)) +
                     " m; remove some first");
}

/// Each unbroken stretch of road must hold its vehicles with its lanes on the other side.
void check_room_mirrored(const std::string& key, const Traffic& traffic, const Road& road) {
  const auto lanes = static_cast<std::size_t>(road.cross_section().count());
  std::vector<std::size_t> first_chain(road.pool_size());
  std::vector<double> lengths_m;
  for (const SegmentSlot slot : road.live()) {
    const Segment& segment = road.segment(slot);
    if (lengths_m.empty() || segment.previous == kNoSegment)
      lengths_m.resize(lengths_m.size() + lanes);
    first_chain[slot] = lengths_m.size() - lanes;
    for (const Lane& lane : road.lanes(segment)) {
      lengths_m[first_chain[slot] + lane.index] += segment.centre.length_m(-lane.offset_m);
    }
  }
  const std::vector<Demand> all = demands(traffic, road, lengths_m.size(), [&](LaneId lane) {
    return first_chain[road.lane(lane).segment] + road.lane(lane).index;
  });
  for (std::size_t chain = 0; chain < all.size(); ++chain) {
    check_demand(key, all[chain], static_cast<int>(chain % lanes), lengths_m[chain],
                 road.form().loop);
  }
}

std::vector<LaneChain> chains_by_index(const Road& road) {
  std::vector<LaneChain> chains;
  const LaneSettings& section = road.cross_section();
  chains.reserve(section.count());
  for (int index = 0; index < section.count(); ++index) {
    const SegmentSlot start = index < section.forward ? road.live().front() : road.live().back();
    chains.emplace_back(road, road.first_lane(start) + index);
  }
  return chains;
}

RoadEdited edit_event(const SplinePlan& plan, const Road& old_road, std::uint64_t revision) {
  RoadEdited event{revision, plan.length_m, plan.scope != SplinePlan::Scope::kPart};
  if (event.whole_road) return event;
  for (const auto& [first, count, shapes] : plan.splices) {
    for (const SegmentSlot slot : old_road.live().subspan(first, count)) {
      event.retired.push_back(old_road.segment(slot).id);
    }
    for (const SegmentShape& shape : shapes) event.laid.push_back(shape.id);
  }
  return event;
}

}  // namespace

void World::run(const std::string& key, const EditSpline& command) {
  if (command.revision && *command.revision != spline_->revision()) {
    throw Outdated(key + ".revision = " + std::to_string(*command.revision) +
                   ": the road is at revision " + std::to_string(spline_->revision()));
  }
  const SplinePlan plan = own_spline().edit(
      key, command.edits, road(), [&](const SplinePlan& outline) { check_room(key, outline); });
  emit(edit_event(plan, road(), spline_->revision()));
  own_road().begin_revision();
  rebuild(plan);
  note_road_changed();
}

void World::check_room(const std::string& key, const SplinePlan& plan) const {
  const LaneSettings& section = plan.section;
  const double shortest_m = plan.length_m - section.carriageway_m() / 2 * std::abs(plan.turn);
  if (plan.form.loop) check_loop(key + ": ", section, plan.length_m, plan.turn);
  // A loop that left less than the drivers' least gap would stand still for ever.
  const bool shrinks = !road().form().loop || plan.length_m < road().length_m() - 1e-3;
  const double spacing_m = shrinks ? scenario_->traffic.driver.min_gap_m : kLeastSpacingM;
  if (traffic_.vehicles.rows() * (kLengthRange.max + spacing_m + 1) <= shortest_m) return;
  const std::vector<Demand> all = demands(traffic_, road(), section.count(),
                                          [this](LaneId lane) { return road().lane(lane).index; });
  for (int lane = 0; lane < section.count(); ++lane) {
    const double offset_m = section.offset_m(lane, road().left_hand_traffic());
    check_demand(key, all[lane], lane, plan.length_m - offset_m * plan.turn, plan.form.loop,
                 spacing_m);
  }
}

void World::rebuild(const SplinePlan& plan) {
  Road& changing = own_road();
  if (plan.splices.empty() && plan.form.loop == changing.form().loop) {
    plan.apply(changing);
    return;
  }
  std::vector<SegmentSlot> going;
  for (const Splice& splice : plan.splices) {
    const auto slots = changing.live().subspan(splice.first, splice.count);
    going.insert(going.end(), slots.begin(), slots.end());
  }
  const bool only_placed = plan.scope == SplinePlan::Scope::kPlacing;
  Reseating reseating(traffic_, changing, going, only_placed);
  plan.apply(changing);

  const std::span<const SegmentSlot> live = changing.live();
  std::size_t shift = 0;
  for (const Splice& splice : plan.splices) {
    const std::size_t first = splice.first + shift;
    const std::size_t end = first + splice.items.size();
    if (first > 0) reseating.mend_seam(changing, live[first - 1]);
    if (end < live.size()) reseating.mend_seam(changing, live[end]);
    shift += splice.items.size() - splice.count;
  }
  reseating.mend_seam(changing, live.front());
  reseating.mend_seam(changing, live.back());

  const auto new_place = [&](const OldPlace& from) -> LanePlace {
    if (only_placed) return {from.lane, from.along_m};
    double at_m = plan.moved_m(from.at_m);
    if (plan.form.loop) at_m -= changing.length_m() * std::floor(at_m / changing.length_m());
    return changing.lane_place(changing.place_at(at_m), from.index);
  };
  reseating.put_down(changing, new_place, false, scenario_->player_collisions);
}

void World::run(const std::string& key, const FlipHandedness& command) {
  if (command.left_hand_traffic == road().left_hand_traffic()) return;
  const bool turns_round = flips_with_handedness();
  if (turns_round) {
    turn_round();
  } else {
    mirror_lanes(key);
  }
  emit(HandednessFlipped{road().left_hand_traffic(), turns_round});
  for (Player& player : players_) player.note_mirrored(traffic_);
  note_road_changed();
}

// Each lane lies where it did, and so is as long as it was, but runs the other way.
void World::turn_round() {
  Road& changing = own_road();
  std::vector<double> starts_m(changing.lane_pool_size());
  for (const LaneChain& chain : chains_by_index(changing)) {
    for (std::size_t i = 0; i < chain.lanes.size(); ++i)
      starts_m[chain.lanes[i]] = chain.starts_m[i];
  }
  Reseating reseating(traffic_, changing, changing.live());
  changing.begin_revision();
  changing.set_left_hand_traffic(!changing.left_hand_traffic());
  lay_finite_road();

  const std::vector<LaneChain> chains = chains_by_index(changing);
  const auto new_place = [&](const OldPlace& from) {
    return chains[from.index].place_at(changing, starts_m[from.lane] + from.along_m);
  };
  reseating.put_down(changing, new_place, true, scenario_->player_collisions);
}

void World::mirror_lanes(const std::string& key) {
  check_room_mirrored(key, traffic_, road());
  Road& changing = own_road();
  Reseating reseating(traffic_, changing, changing.live());
  changing.begin_revision();
  changing.set_left_hand_traffic(!changing.left_hand_traffic());
  changing.relay_lanes();

  const auto new_place = [&](const OldPlace& from) {
    const float length_m = changing.lane(from.lane).length_m;
    return LanePlace{from.lane, lesser(from.along_m * (length_m / from.lane_length_m), length_m)};
  };
  reseating.put_down(changing, new_place, true, scenario_->player_collisions);
}

void World::lay_finite_road() {
  const bool left_hand_traffic = road().left_hand_traffic();
  if (spline_) {
    spline_->whole_road(road(), left_hand_traffic).apply(own_road());
  } else {
    lay_ring(own_road(), *scenario_->ring, left_hand_traffic && flips_with_handedness());
  }
}

bool World::flips_with_handedness() const {
  return spline_ ? *spline_->settings().flips_with_handedness : ring_flips(*scenario_);
}

void World::note_road_changed() {
  if (highway_) {
    for (std::size_t index = 0; index < players_.size(); ++index) follow_focus(index);
  }
  if (!race_) return;
  for (std::size_t i = 0; i < race_->racers().size(); ++i) {
    const std::optional<std::size_t> index = player_index(race_->racers()[i].standing.player);
    if (index && !highway_) race_->rebase(i, at_m(players_[*index].row()) - start_line_m());
  }
}

Road& World::own_road() {
  return own(road_);
}

Spline& World::own_spline() {
  return own(spline_);
}

}  // namespace everroad
