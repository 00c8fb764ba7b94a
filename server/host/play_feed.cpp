#include "server/host/play_feed.hpp"

#include <algorithm>
#include <chrono>
#include <memory>
#include <utility>

#include "everroad/v1/play.pb.h"
#include "proto/codec/event.hpp"
#include "proto/codec/player.hpp"
#include "proto/codec/scenario.hpp"
#include "sim/spline/spline.hpp"

namespace everroad::host {
namespace {

/// A cut may show only when the client stalls, and its grace time begins then.
TimePoint::duration memory_of(const StreamLimits& limits) {
  return 2 * kStallTimeout + limits.seat_grace;
}

std::uint64_t microseconds_in(auto duration) {
  return std::chrono::duration_cast<std::chrono::microseconds>(duration).count();
}

void add_to_roster(const Focus& focus, v1::PlayResponse& part) {
  v1::RosterEntry* entry = part.add_players();
  entry->set_id(focus.vehicle);
  codec::write_profile(*focus.profile, entry);
  entry->set_class_index(focus.vehicle_class);
  entry->set_pace_car(focus.pace_car);
}

codec::Piece event_piece(const Event& event, const World& world) {
  v1::PlayResponse part;
  const v1::Event& told = *part.add_events() = codec::to_message_without_geometry(event, world);
  if (told.has_player_left()) part.add_players_left(told.player_left().player());
  return std::make_shared<const std::string>(part.SerializeAsString());
}

}  // namespace

PlayFeed::PlayFeed(const Moment& now)
    : clock_start_(now.time),
      road_revision_(now.world.road().revision()),
      log_(now.limits.play_log_bytes) {
  log_.skip(now.world.events().size());
}

void PlayFeed::expect_reader(const Moment& now) {
  log_until_ = now.time + memory_of(now.limits);
}

void PlayFeed::world_changed(const Moment& now) {
  if (const Road& road = now.world.road(); road.revision() != road_revision_) {
    chunks_.road_changed(road, std::exchange(road_revision_, road.revision()));
    settings_.reset();
  }
  const std::span<const Event> events = now.world.events();
  if (std::ranges::any_of(events, [](const Event& one) { return concern_of(one).everyone; })) {
    roster_.reset();
    roster_entries_.clear();
    race_.outdate();
  }
  if (now.time > log_until_) {
    log_.skip(events.size());
    return;
  }
  for (const Event& event : events) log_.append(event, event_piece(event, now.world), now.time);
}

void PlayFeed::tidy(const Moment& now, std::uint64_t oldest_unread) {
  log_.drop_before(std::min(oldest_unread, log_.end()), now.time - memory_of(now.limits));
  chunks_.tidy(now);
  cars_.tidy(now);
}

const std::string& PlayFeed::roster(const World& world) {
  if (!roster_) {
    v1::PlayResponse part;
    for (const Focus& focus : world.foci()) add_to_roster(focus, part);
    roster_ = part.SerializeAsString();
  }
  return *roster_;
}

const std::string& PlayFeed::roster_entry(const World& world, VehicleId player) {
  const auto [entry, is_new] = roster_entries_.try_emplace(player);
  if (is_new && world.has_focus(player)) {
    v1::PlayResponse part;
    add_to_roster(world.focus(player), part);
    entry->second = part.SerializeAsString();
  }
  return entry->second;
}

const v1::Scenario& PlayFeed::settings(const World& world) {
  if (!settings_) {
    Scenario scenario = world.scenario();
    scenario.left_hand_traffic = world.road().left_hand_traffic();
    scenario.players.clear();
    scenario.vehicles.clear();
    scenario.obstacles.clear();
    scenario.script.clear();
    if (const Spline* spline = world.spline()) {
      scenario.spline = spline->settings();
      scenario.spline->points.clear();
      scenario.spline->edge = {};
    }
    settings_ = codec::to_message(scenario);
  }
  return *settings_;
}

std::uint64_t PlayFeed::server_time_us(TimePoint time) const {
  return microseconds_in(time - clock_start_);
}

// Worked out for each client, since the time of day can be set while a world runs.
std::uint64_t PlayFeed::clock_start_unix_us(TimePoint now) const {
  return microseconds_in(std::chrono::system_clock::now().time_since_epoch()) - server_time_us(now);
}

}  // namespace everroad::host
