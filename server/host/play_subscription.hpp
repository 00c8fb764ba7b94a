#pragma once

#include <memory>
#include <optional>
#include <string>

#include "everroad/v1/play.pb.h"
#include "server/host/pacer.hpp"
#include "server/host/play_feed.hpp"
#include "server/host/seats.hpp"
#include "server/host/subscription.hpp"

namespace everroad::host {

/// A subscription in the compact encoding, paced by acknowledgements.
class PlaySubscription final : public Subscription {
 public:
  /// `seat` is null for a spectator.
  PlaySubscription(const v1::Open& open, const std::shared_ptr<PlayLink>& link, View view,
                   std::shared_ptr<const Seat> seat, std::uint64_t first_event, Holdings holdings,
                   PlayFeed& feed, const Moment& now);

  /// Throws InvalidInput for a frame that was never sent.
  void acknowledge(std::uint32_t frame, TimePoint now) { pacer_.acknowledge(frame, now); }
  /// These two show in the next frame.
  void follow(View next);
  void list_standings() { wants_standings_ = true; }

  [[nodiscard]] bool is_behind(const Moment& now) const override;

 protected:
  bool has_room(const Moment& now, const Link& link) override;
  std::uint64_t send(const Moment& now, const Update& update, Link& link) override;

 private:
  v1::PlayResponse next_header(const Moment& now, const Update& update);
  void add_chunks(const Moment& now, const Update& update, std::string& frame);
  void add_events(const Moment& now, const Update& update, std::string& frame);
  void add_race(const Update& update, std::string& frame);
  void add_car(const Moment& now, const Update& update, std::string& frame);

  PlayFeed& feed_;
  std::shared_ptr<const Seat> seat_;
  Pacer pacer_;
  bool all_events_;
  Detail detail_;
  bool wants_standings_ = false;
  bool view_changed_ = false;
  v1::WorldMode sent_mode_ = v1::WORLD_MODE_UNSPECIFIED;
  std::optional<VehicleId> sent_focus_;
  std::optional<TimePoint> blocked_since_;
};

}  // namespace everroad::host
