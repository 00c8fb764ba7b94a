#pragma once

#include <array>
#include <map>

#include "proto/codec/frame.hpp"
#include "proto/codec/road.hpp"
#include "server/host/event_log.hpp"
#include "server/host/moment.hpp"

namespace everroad::host {

/// What the Watch streams of a world share. Each piece is serialised when the first needs it.
class WatchFeed {
 public:
  explicit WatchFeed(const Moment& now) : log_(now.limits.watch_log_bytes) {
    world_changed(now, true);
  }

  void world_changed(const Moment& now, bool watched) {
    pieces_.clear();
    if (!watched) {
      log_.skip(now.world.events().size());
      return;
    }
    for (const Event& event : now.world.events()) {
      log_.append(event, codec::event_piece(event, now.world), now.time);
    }
  }

  /// Nobody can watch a world being made, so those events wait until it first changes.
  [[nodiscard]] std::uint64_t first_event_for_newcomer(const Moment& now) const {
    return now.revision == 1 ? 0 : log_.end();
  }

  /// Drops the events that nobody needs.
  void tidy(const Moment& now, std::uint64_t oldest_unread) {
    log_.drop_before(std::min(oldest_unread, first_event_for_newcomer(now)));
  }

  [[nodiscard]] const EventLog& log() const { return log_; }

  const codec::Piece& geometry(const World& world, SegmentId id, bool with_mesh) {
    return once(pieces_[id].geometry, codec::geometry_piece, world, id, with_mesh);
  }
  const codec::Piece& kept(const World& world, SegmentId id) {
    codec::Piece& piece = pieces_[id].kept;
    if (!piece) piece = codec::kept_piece(codec::live_segment(world, id), world);
    return piece;
  }
  const codec::Piece& chunk(const World& world, SegmentId id, bool with_lane_state) {
    return once(pieces_[id].chunk, codec::chunk_piece, world, id, with_lane_state);
  }

 private:
  /// Without the detail that a viewer can ask for, and with it.
  using Variants = std::array<codec::Piece, 2>;

  struct Pieces {
    Variants geometry;
    codec::Piece kept;
    Variants chunk;
  };

  static const codec::Piece& once(Variants& variants, const auto& make, const World& world,
                                  SegmentId id, bool detailed) {
    codec::Piece& piece = variants.at(detailed ? 1 : 0);
    if (!piece) piece = make(codec::live_segment(world, id), world, detailed);
    return piece;
  }

  EventLog log_;
  std::map<SegmentId, Pieces> pieces_;
};

}  // namespace everroad::host
