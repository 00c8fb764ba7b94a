#pragma once

#include <map>

#include <glm/geometric.hpp>

#include "clients/cpp/view_copy.hpp"
#include "proto/codec/geometry.hpp"
#include "proto/codec/road.hpp"
#include "tests/server/host/fakes.hpp"

namespace everroad::host {

/// A client that keeps a copy of its view, and every event under its number.
struct Reader {
  std::shared_ptr<FakeLink> link;
  client::ViewCopy view;
  std::map<std::uint64_t, std::string> events;
  std::optional<std::uint64_t> next_event;
  std::uint64_t frames = 0;
  std::uint64_t skipped = 0;
  std::uint64_t lost = 0;

  void read() {
    for (const v1::WatchResponse& frame : link->read()) take(frame);
  }

  void take(const v1::WatchResponse& frame) {
    EXPECT_EQ(frame.whole_view(), frames == 0 || frame.lost_events() > 0);
    for (const v1::Segment& segment : frame.entered()) {
      EXPECT_TRUE(frame.whole_view() || !view.segments.contains(segment.id()) ||
                  view.segments.at(segment.id()).revision() != segment.revision());
    }
    view.apply(frame);
    const std::uint64_t first = frame.first_event_number();
    EXPECT_EQ(first, next_event.value_or(first) + frame.lost_events());
    next_event = first;
    for (const v1::Event& event : frame.events()) {
      events[(*next_event)++] = event.SerializeAsString();
    }
    ++frames;
    skipped += frame.skipped_frames();
    lost += frame.lost_events();
  }

  void expect_window_of(const World& world, VehicleId focus) const {
    const Window window = *world.focus(focus).window;
    ASSERT_EQ(view.segments.size(), window.segment_count);
    ASSERT_EQ(view.segments.begin()->first, window.first_segment);
    expect_exact_view(world);
  }

  void expect_exact_view(const World& world) const {
    EXPECT_EQ(view.tick, world.tick());
    ASSERT_EQ(view.chunks.size(), view.segments.size());
    for (const auto& [id, segment] : view.segments) expect_current(segment, world);
    std::map<VehicleId, glm::dvec3> seen;
    for (const auto& [id, chunk] : view.chunks) {
      for (const v1::Vehicle& vehicle : chunk.vehicles()) {
        const v1::Vector3f& at = vehicle.local_position_m();
        seen[vehicle.id()] =
            codec::from_message(chunk.anchor_m()) + glm::dvec3(at.x(), at.y(), at.z());
      }
    }
    for (const VehicleState& vehicle : world.vehicles()) {
      if (!view.chunks.contains(vehicle.segment)) continue;
      EXPECT_LT(glm::distance(seen.at(vehicle.id), vehicle.position), 1e-4);
      seen.erase(vehicle.id);
    }
    EXPECT_TRUE(seen.empty());
  }
};

}  // namespace everroad::host
