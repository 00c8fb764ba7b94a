#pragma once

// All that the host knows of a transport. It may call these from any thread, and none may block.

#include <cstddef>
#include <vector>

#include <google/protobuf/message.h>

#include "proto/codec/frame.hpp"
#include "server/host/failure.hpp"

namespace everroad::host {

/// Its pieces, end to end, are one serialised WatchResponse.
struct Frame {
  std::vector<codec::Piece> pieces;
  std::size_t bytes = 0;

  void add(const codec::Piece& piece) {
    pieces.push_back(piece);
    bytes += piece->size();
  }
};

/// A client that waits for something.
class Peer {
 public:
  virtual ~Peer() = default;

  /// The last that it hears. On a link, frames that were sent before are delivered first.
  virtual void fail(const Failure& failure) = 0;
  [[nodiscard]] virtual bool gone() const = 0;
};

/// One that waits for a single reply.
class Call : public Peer {
 public:
  virtual void reply(const google::protobuf::Message& response) = 0;
};

/// One that reads frames.
class Link : public Peer {
 public:
  virtual void send(Frame frame) = 0;
  /// Of the frames that it was sent and still holds.
  [[nodiscard]] virtual std::size_t backlog_bytes() const = 0;
};

/// Does `work`, and tells the peer of any exception.
void attempt(Peer& peer, const auto& work) {
  try {
    work();
  } catch (const std::exception& error) {
    peer.fail(failure_of(error));
  }
}

}  // namespace everroad::host
