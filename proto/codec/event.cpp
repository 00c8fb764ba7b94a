#include "proto/codec/event.hpp"

#include "proto/codec/geometry.hpp"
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

}  // namespace

v1::Event to_message(const Event& event, const World& world) {
  v1::Event message;
  message.set_tick(event.tick);
  std::visit([&](const auto& what) { describe(what, message); }, event.what);
  if (const auto* laid = std::get_if<WindowLaid>(&event.what)) {
    for (int i = 0; i < laid->segment_count; ++i) {
      write(live_segment(world, laid->first_segment + i), world,
            message.mutable_window_laid()->add_segments());
    }
  } else if (const auto* recycled = std::get_if<SegmentRecycled>(&event.what)) {
    write(live_segment(world, recycled->laid), world,
          message.mutable_segment_recycled()->mutable_segment());
  }
  return message;
}

}  // namespace everroad::codec
