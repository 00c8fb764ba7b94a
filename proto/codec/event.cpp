#include "proto/codec/event.hpp"

#include "proto/codec/geometry.hpp"
#include "proto/codec/player.hpp"
#include "proto/codec/road.hpp"

namespace everroad::codec {
namespace {

v1::OvertakeStage stage_message(OvertakeStage stage) {
  switch (stage) {
    case OvertakeStage::kStarted: return v1::OVERTAKE_STAGE_STARTED;
    case OvertakeStage::kCompleted: return v1::OVERTAKE_STAGE_COMPLETED;
    case OvertakeStage::kAborted: return v1::OVERTAKE_STAGE_ABORTED;
  }
  return v1::OVERTAKE_STAGE_UNSPECIFIED;
}

void describe(const WindowLaid& event, v1::Event& message) {
  v1::WindowLaid* out = message.mutable_window_laid();
  out->set_focus(event.focus);
  out->set_first_segment(event.first_segment);
  out->set_segment_count(event.segment_count);
  write(event.origin, out->mutable_origin_m());
}

void describe(const SegmentRecycled& event, v1::Event& message) {
  v1::SegmentRecycled* out = message.mutable_segment_recycled();
  out->set_focus(event.focus);
  out->set_pool_slot(event.pool_slot);
  out->set_retired(event.retired);
  out->set_laid(event.laid);
}

void describe(const WindowTurned& event, v1::Event& message) {
  v1::WindowTurned* out = message.mutable_window_turned();
  out->set_focus(event.focus);
  out->set_direction(to_message(event.direction));
}

void describe(const OriginShifted& event, v1::Event& message) {
  v1::OriginShifted* out = message.mutable_origin_shifted();
  out->set_focus(event.focus);
  write(event.shift, out->mutable_shift_m());
  write(event.origin, out->mutable_origin_m());
}

void describe(const Overtake& event, v1::Event& message) {
  v1::Overtake* out = message.mutable_overtake();
  out->set_vehicle(event.vehicle);
  out->set_other(event.other);
  out->set_stage(stage_message(event.stage));
}

void describe(const Collision& event, v1::Event& message) {
  v1::Collision* out = message.mutable_collision();
  out->set_vehicle(event.vehicle);
  out->set_other(event.other);
  out->set_closing_speed_mps(event.closing_speed_mps);
  out->set_impulse_ns(event.impulse_ns);
  out->set_damage(event.damage);
  out->set_other_damage(event.other_damage);
  out->set_segment(event.segment);
  write(event.position, out->mutable_position_m());
}

void describe(const VehiclePlaced& event, v1::Event& message) {
  message.mutable_vehicle_placed()->set_vehicle(event.vehicle);
}

void describe(const VehicleRemoved& event, v1::Event& message) {
  message.mutable_vehicle_removed()->set_vehicle(event.vehicle);
}

void describe(const CommandRefused& event, v1::Event& message) {
  message.mutable_command_refused()->set_reason(event.reason);
}

void describe(const PlayerJoined& event, v1::Event& message) {
  v1::PlayerJoined* out = message.mutable_player_joined();
  out->set_player(event.player);
  write_profile(*event.profile, out);
}

void describe(const PlayerLeft& event, v1::Event& message) {
  v1::PlayerLeft* out = message.mutable_player_left();
  out->set_player(event.player);
  write(event.score, out->mutable_score());
}

void describe(const ProfileChanged& event, v1::Event& message) {
  v1::ProfileChanged* out = message.mutable_profile_changed();
  out->set_player(event.player);
  write_profile(*event.profile, out);
}

void describe(const Respawned& event, v1::Event& message) {
  message.mutable_respawned()->set_player(event.player);
}

void describe(const Overtook& event, v1::Event& message) {
  v1::Overtook* out = message.mutable_overtook();
  out->set_player(event.player);
  out->set_other(event.other);
}

void describe(const NearMiss& event, v1::Event& message) {
  v1::NearMiss* out = message.mutable_near_miss();
  out->set_player(event.player);
  out->set_other(event.other);
  out->set_clearance_m(event.clearance_m);
  out->set_passing_speed_mps(event.passing_speed_mps);
}

void describe(const DistanceDriven& event, v1::Event& message) {
  v1::DistanceDriven* out = message.mutable_distance_driven();
  out->set_player(event.player);
  out->set_total_m(event.total_m);
}

void describe(const RacePhaseChanged& event, v1::Event& message) {
  write(event.race, message.mutable_race_phase_changed()->mutable_race());
}

void describe(const RacerFinished& event, v1::Event& message) {
  v1::RacerFinished* out = message.mutable_racer_finished();
  out->set_player(event.player);
  out->set_place(event.place);
  out->set_time_s(event.time_s);
}

void describe(const RaceResult& event, v1::Event& message) {
  v1::RaceResult* out = message.mutable_race_result();
  out->set_number(event.number);
  for (const Standing& standing : event.standings) write(standing, out->add_standings());
}

void describe(const RoadEdited& event, v1::Event& message) {
  v1::RoadEdited* out = message.mutable_road_edited();
  out->set_revision(event.revision);
  out->set_length_m(event.length_m);
  out->set_whole_road(event.whole_road);
  out->mutable_retired()->Add(event.retired.begin(), event.retired.end());
  out->mutable_laid()->Add(event.laid.begin(), event.laid.end());
}

void describe(const HandednessFlipped& event, v1::Event& message) {
  v1::HandednessFlipped* out = message.mutable_handedness_flipped();
  out->set_left_hand_traffic(event.left_hand_traffic);
  out->set_turned_round(event.turned_round);
}

/// A segment may already be gone again.
void add_geometry(const Event& event, const World& world, v1::Event& message) {
  const auto is_live = [&](SegmentId id) { return world.road().find(id) != kNoSegment; };
  if (const auto* laid = std::get_if<WindowLaid>(&event.what)) {
    for (SegmentId id = laid->first_segment; id < laid->first_segment + laid->segment_count; ++id) {
      if (!is_live(id)) continue;
      write(live_segment(world, id), world, message.mutable_window_laid()->add_segments());
    }
  } else if (const auto* recycled = std::get_if<SegmentRecycled>(&event.what)) {
    if (!is_live(recycled->laid)) return;
    write(live_segment(world, recycled->laid), world,
          message.mutable_segment_recycled()->mutable_segment());
  }
}

}  // namespace

v1::Event to_message_without_geometry(const Event& event, const World& world) {
  v1::Event message;
  message.set_tick(event.tick);
  std::visit([&](const auto& what) { describe(what, message); }, event.what);
  if (const auto* joined = std::get_if<PlayerJoined>(&event.what)) {
    message.mutable_player_joined()->set_vehicle_class(
        world.scenario().vehicle_classes.at(joined->vehicle_class).name);
  }
  return message;
}

v1::Event to_message(const Event& event, const World& world) {
  v1::Event message = to_message_without_geometry(event, world);
  add_geometry(event, world, message);
  return message;
}

}  // namespace everroad::codec
