#include "clients/cpp/play/view.hpp"

#include <set>
#include <utility>

#include "proto/codec/kept_segment.hpp"

namespace everroad::client {
namespace {

/// Twice what a server puts in a frame.
constexpr std::size_t kMostResponseBytes = std::size_t{64} << 20;
/// A `resume` may name no more.
constexpr int kMostKeptSegments = 2000;

v1::PlayResponse parse(std::string_view bytes) {
  v1::PlayResponse response;
  if (!response.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
    throw BadResponse("a message is not a PlayResponse");
  }
  return response;
}

}  // namespace

std::optional<v1::PlayResponse> PlayView::receive(std::string_view message) {
  v1::PlayResponse response = parse(message);
  if (response.has_part()) {
    parts_ += response.part().data();
    if (parts_.size() > kMostResponseBytes) throw BadResponse("a response is over 64 MiB");
    if (!response.part().last()) return std::nullopt;
    response = parse(std::exchange(parts_, {}));
  }
  if (response.has_next_event()) next_event_ = response.next_event();
  if (response.has_welcome()) {
    if (response.welcome().epoch() != welcome.epoch()) road_revision_.reset();
    welcome = response.welcome();
    if (welcome.start() != v1::START_RESUMED) tick = 0;
  }
  if (response.frame() > 0) apply_frame(response);
  return response;
}

void PlayView::acknowledge(v1::PlayRequest& request) {
  request.set_ack(frame_);
  owes_ack_ = false;
}

v1::PlayRequest PlayView::reopen(const v1::Open& open) {
  parts_.clear();
  frame_ = 0;
  owes_ack_ = false;
  v1::PlayRequest request;
  *request.mutable_open() = open;
  if (next_event_) {
    v1::Resume& resume = *request.mutable_open()->mutable_resume();
    resume.set_epoch(welcome.epoch());
    resume.set_tick(tick);
    resume.set_next_event(*next_event_);
    resume.set_seat_token(welcome.seat_token());
    if (road_revision_) resume.set_road_revision(*road_revision_);
    for (const auto& [id, chunk] : chunks) {
      if (resume.segments_size() < kMostKeptSegments) resume.add_segments(id);
    }
  }
  // To name the pace car would keep the view from moving to the first player who joins.
  const auto shown = status ? players.find(status->vehicle()) : players.end();
  if (welcome.vehicle() == 0 && shown != players.end() && !shown->second.pace_car()) {
    request.mutable_open()->mutable_spectate()->set_focus(shown->first);
  }
  return request;
}

void PlayView::apply_frame(const v1::PlayResponse& frame) {
  if (frame.frame() != frame_ + 1) {
    throw BadResponse("frame " + std::to_string(frame.frame()) + " came after frame " +
                      std::to_string(frame_));
  }
  frame_ = frame.frame();
  owes_ack_ = owes_ack_ || frame.ack_now();
  tick = frame.tick();
  last_input = frame.last_input();
  if (frame.world_mode() != v1::WORLD_MODE_UNSPECIFIED) world_mode = frame.world_mode();

  if (frame.whole_view()) {
    players.clear();
    race.reset();
  }
  road_revision_.reset();
  apply_segments(frame);
  apply_chunks(frame);
  road_revision_ = road.revision();
  for (const v1::RosterEntry& player : frame.players()) players[player.id()] = player;
  for (const std::uint64_t id : frame.players_left()) players.erase(id);
  if (frame.has_race()) race = frame.race();

  if (frame.has_car()) {
    car = frame.car();
  } else {
    car.reset();
    status.reset();
  }
  if (frame.has_status()) status = frame.status();
}

void PlayView::apply_segments(const v1::PlayResponse& frame) {
  if (frame.has_road()) road = frame.road();
  if (frame.whole_view()) {
    std::set<std::int64_t> kept;
    for (const v1::KeptSegment& one : frame.kept()) kept.insert(one.id());
    std::erase_if(chunks, [&](const auto& entry) { return !kept.contains(entry.first); });
  }
  for (const std::int64_t id : frame.left()) chunks.erase(id);
  for (const v1::Segment& segment : frame.entered()) chunks[segment.id()] = {segment, {}};
  for (const v1::KeptSegment& kept : frame.kept()) {
    const auto found = chunks.find(kept.id());
    if (found == chunks.end()) {
      throw BadResponse("segment " + std::to_string(kept.id()) + " is kept, but was not in view");
    }
    codec::update(found->second.segment, kept);
  }
}

void PlayView::apply_chunks(const v1::PlayResponse& frame) {
  if (std::cmp_not_equal(frame.chunks_size(), chunks.size())) {
    throw BadResponse("a frame has " + std::to_string(frame.chunks_size()) + " chunks for " +
                      std::to_string(chunks.size()) + " segments");
  }
  auto bytes = frame.chunks().begin();
  for (auto& [id, chunk] : chunks) chunk.decoder.apply(*bytes++);
}

}  // namespace everroad::client
