#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "server/host/event_log.hpp"
#include "server/host/limits.hpp"
#include "server/host/peer.hpp"
#include "server/host/shared_pieces.hpp"
#include "server/host/view.hpp"

namespace everroad::host {

/// What the frames of one moment are made from.
struct Moment {
  const World& world;
  std::uint64_t revision;  ///< Goes up with each change of the world, from 1.
  const EventLog& log;
  SharedPieces& pieces;
  const StreamLimits& limits;

  /// Nobody can watch a world being made, so those events wait until it first changes.
  [[nodiscard]] std::uint64_t first_event_for_newcomer() const {
    return revision == 1 ? 0 : log.end();
  }
};

/// One viewer, and what it has been sent. A frame is the difference between that and the present,
/// so any number of frames can be left out.
class Subscription {
 public:
  /// Throws InvalidInput or NotFound.
  Subscription(const v1::WatchRequest& request, const std::shared_ptr<Link>& link,
               const Moment& now);

  /// Sends a frame, unless the viewer has seen this moment or its backlog has reached the limit.
  /// Events that do not fit follow at once in further frames. If no frame can be made, the stream
  /// ends with the reason.
  void offer(const Moment& now, std::size_t max_backlog_bytes);
  void end(const Failure& failure);

  [[nodiscard]] bool ended() const;
  [[nodiscard]] bool has_seen(std::uint64_t revision) const { return sent_revision_ == revision; }
  [[nodiscard]] std::uint64_t next_event() const { return next_event_; }

 private:
  [[nodiscard]] v1::WatchResponse header_at(const Moment& now) const;
  Frame next_frame(const Moment& now);
  void add_events(const Moment& now, std::size_t news_bytes, Frame& frame);

  std::weak_ptr<Link> link_;
  View view_;
  bool with_lane_state_;
  std::vector<SegmentId> segments_;
  std::uint64_t next_event_;
  std::uint64_t sent_revision_ = 0;
  std::uint64_t skipped_revision_ = 0;
  std::uint64_t skipped_frames_ = 0;
};

}  // namespace everroad::host
