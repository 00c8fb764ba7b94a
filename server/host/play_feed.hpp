#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "server/host/event_log.hpp"
#include "server/host/shared_cars.hpp"
#include "server/host/shared_chunks.hpp"
#include "server/host/shared_race.hpp"

namespace everroad::host {

/// What the Play streams of a world share: serialised parts of a PlayResponse, each made once.
class PlayFeed {
 public:
  explicit PlayFeed(const Moment& now);

  /// Has events logged from now on, for as long as a reader that drops now could come back.
  void expect_reader(const Moment& now);
  void world_changed(const Moment& now);
  /// Forgets what nobody needs, after the frames of a moment.
  void tidy(const Moment& now, std::uint64_t oldest_unread);

  /// The piece of a player's leaving also takes it off the roster.
  [[nodiscard]] const EventLog& log() const { return log_; }
  const std::string& roster(const World& world);
  /// As it is now. Empty if that player has left.
  const std::string& roster_entry(const World& world, VehicleId player);
  /// The scenario as it is now, without its lists of what is in the world.
  const v1::Scenario& settings(const World& world);
  SharedChunks& chunks() { return chunks_; }
  SharedCars& cars() { return cars_; }
  SharedRace& race() { return race_; }

  [[nodiscard]] std::uint64_t server_time_us(TimePoint time) const;
  [[nodiscard]] std::uint64_t clock_start_unix_us(TimePoint now) const;

 private:
  TimePoint clock_start_;
  TimePoint log_until_ = TimePoint::min();
  std::uint64_t road_revision_;
  EventLog log_;
  std::optional<std::string> roster_;
  std::map<VehicleId, std::string> roster_entries_;
  std::optional<v1::Scenario> settings_;
  SharedChunks chunks_;
  SharedCars cars_;
  SharedRace race_;
};

}  // namespace everroad::host
