#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "everroad/v1/play.pb.h"
#include "proto/codec/chunk_decoder.hpp"

namespace everroad::client {

/// The server has broken the protocol.
struct BadResponse : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// What a client of Play knows after the responses that it has read. It knows no transport, and
/// outlives a connection: see reopen().
class PlayView {
 public:
  struct Chunk {
    v1::Segment segment;
    codec::ChunkDecoder decoder;  ///< Its vehicles.
  };

  /// Applies one message, and gives the response, unless it is a part that others follow. Throws
  /// BadResponse or codec::MalformedChunk.
  std::optional<v1::PlayResponse> receive(std::string_view message);

  /// Whether the server waits for acknowledge().
  [[nodiscard]] bool owes_ack() const { return owes_ack_; }
  /// Has the request, which may be otherwise empty, acknowledge all frames so far.
  void acknowledge(v1::PlayRequest& request);

  /// The first request for a new connection. After a welcome, it resumes with the segments that it
  /// has, and a spectator goes on with the player that it was shown last. `open` must ask for the
  /// same detail as before.
  v1::PlayRequest reopen(const v1::Open& open);

  v1::Welcome welcome;
  std::uint64_t tick = 0;
  std::uint32_t last_input = 0;
  v1::WorldMode world_mode{};
  v1::Road road;
  std::map<std::int64_t, Chunk> chunks;  ///< On a finite road, `start_m` gives the order.
  std::map<std::uint64_t, v1::RosterEntry> players;
  std::optional<v1::Car> car;
  std::optional<v1::CarStatus> status;
  std::optional<v1::RaceBoard> race;

 private:
  void apply_frame(const v1::PlayResponse& frame);
  void apply_segments(const v1::PlayResponse& frame);
  void apply_chunks(const v1::PlayResponse& frame);

  std::string parts_;
  std::optional<std::uint64_t> next_event_;  ///< Set by the first welcome.
  /// That of `chunks`, unless they are another world's, or a frame was applied only in part.
  std::optional<std::uint64_t> road_revision_;
  std::uint32_t frame_ = 0;
  bool owes_ack_ = false;
};

}  // namespace everroad::client
