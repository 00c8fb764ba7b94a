#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "proto/codec/road.hpp"
#include "server/host/event_log.hpp"
#include "server/host/holdings.hpp"
#include "server/host/moment.hpp"
#include "server/host/peer.hpp"
#include "server/host/view.hpp"

namespace everroad::host {

/// What one frame has to tell its viewer, in either encoding.
struct Update {
  std::uint64_t since_revision;  ///< That of the viewer's last frame, or 0 for a whole view.
  bool road_changed;
  std::span<const SegmentId> outdated;  ///< The segments that it has, but that change has replaced.
  std::span<const SegmentId> held;      ///< The rest that it has. These two are by rising id.
  std::span<const SegmentId> in_view;
  std::uint64_t skipped_frames;
  std::uint64_t lost_events;
  std::uint64_t first_event;

  [[nodiscard]] bool whole_view() const { return since_revision == 0; }
  /// Then the frame has `road`, and `kept` for each segment in view that the viewer holds.
  [[nodiscard]] bool tells_of_road() const { return road_changed || whole_view(); }
  [[nodiscard]] bool holds(SegmentId id) const { return std::ranges::binary_search(held, id); }

  /// The fields that a WatchResponse and a PlayResponse have in common.
  template <typename Response>
  [[nodiscard]] Response header(const Moment& now) const {
    Response response;
    response.set_tick(now.world.tick());
    response.set_whole_view(whole_view());
    response.set_skipped_frames(skipped_frames);
    response.set_road_changed(road_changed);
    if (tells_of_road()) codec::write_road(now.world, response.mutable_road());
    if (whole_view()) return response;
    response.mutable_left()->Add(outdated.begin(), outdated.end());
    std::ranges::set_difference(
        held, in_view, google::protobuf::RepeatedFieldBackInserter(response.mutable_left()));
    return response;
  }
};

/// One viewer, and what it has been sent. A frame is the difference between that and the present,
/// so any number of frames can be left out. Watch and Play each add their encoding.
class Subscription {
 public:
  Subscription(const std::shared_ptr<Link>& link, View view, const EventLog& log,
               std::uint64_t first_event, Holdings holdings = {});
  Subscription(const Subscription&) = delete;
  Subscription& operator=(const Subscription&) = delete;
  virtual ~Subscription() = default;

  /// Sends a frame, if the viewer is behind and has room for one. What does not fit follows at
  /// once in further frames. If no frame can be made, the stream ends with the reason.
  void offer(const Moment& now);
  /// Sends what the viewer has not seen, with room or without, and then the reason.
  void dismiss(const Moment& now, const Failure& reason);
  void end(const Failure& failure);

  [[nodiscard]] bool ended() const;
  [[nodiscard]] virtual bool is_behind(const Moment& now) const;
  [[nodiscard]] std::uint64_t next_event() const { return next_event_; }

 protected:
  virtual bool has_room(const Moment& now, const Link& link);
  /// Sends one frame on the link that was given to the constructor. Returns the number of the first
  /// event that it has not dealt with.
  virtual std::uint64_t send(const Moment& now, const Update& update, Link& link) = 0;
  /// For `send`: the viewer gets this segment only in a further frame. Call it by rising id.
  void put_off(SegmentId id) { put_off_.push_back(id); }
  /// Throws Failure if a frame has grown too large.
  static void check_view_bytes(std::size_t bytes, const Moment& now);

  View& view() { return view_; }

 private:
  void catch_up(const Moment& now, Link& link);

  std::weak_ptr<Link> link_;
  View view_;
  const EventLog& log_;
  Holdings holdings_;
  std::vector<SegmentId> in_view_;  ///< Kept between frames only for its memory.
  std::vector<SegmentId> put_off_;
  std::uint64_t next_event_;
  std::uint64_t sent_revision_ = 0;
  std::uint64_t skipped_revision_ = 0;
  std::uint64_t skipped_frames_ = 0;
};

}  // namespace everroad::host
