#include "proto/codec/frame.hpp"

#include <array>
#include <vector>

#include "proto/codec/event.hpp"
#include "proto/codec/geometry.hpp"
#include "proto/codec/road.hpp"
#include "proto/codec/vehicle.hpp"

namespace everroad::codec {
namespace {

/// Builds the message in an arena on the stack, which saves two allocations a vehicle or waypoint.
Piece build_piece(const auto& fill) {
  alignas(std::max_align_t) std::array<char, 16384> block;
  google::protobuf::Arena arena(block.data(), block.size());
  auto* part = google::protobuf::Arena::CreateMessage<v1::WatchResponse>(&arena);
  fill(*part);
  return to_piece(*part);
}

}  // namespace

Piece to_piece(const v1::WatchResponse& part) {
  return std::make_shared<const std::string>(part.SerializeAsString());
}

Piece geometry_piece(const Segment& segment, const World& world, bool with_mesh) {
  return build_piece([&](v1::WatchResponse& part) {
    v1::Segment* out = part.add_entered();
    write(segment, world, out);
    if (with_mesh) write_mesh(segment, world, out->mutable_mesh());
  });
}

Piece kept_piece(const Segment& segment, const World& world) {
  return build_piece([&](v1::WatchResponse& part) { write_kept(segment, world, part.add_kept()); });
}

Piece chunk_piece(const Segment& segment, const World& world, bool with_lane_state) {
  std::vector<VehicleState> vehicles;
  world.vehicles_on(segment, vehicles);
  return build_piece([&](v1::WatchResponse& part) {
    v1::Chunk* chunk = part.add_chunks();
    chunk->set_segment(segment.id);
    write(segment.anchor, chunk->mutable_anchor_m());
    for (const VehicleState& vehicle : vehicles) {
      v1::Vehicle* out = chunk->add_vehicles();
      write_motion(vehicle, out);
      if (with_lane_state) write(vehicle.lane_state, out->mutable_lane_state());
    }
  });
}

Piece event_piece(const Event& event, const World& world) {
  v1::WatchResponse part;
  *part.add_events() = to_message(event, world);
  return to_piece(part);
}

}  // namespace everroad::codec
