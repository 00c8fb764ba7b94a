#pragma once

#include <deque>
#include <mutex>
#include <optional>

#include "server/grpc/accepted.hpp"

namespace everroad::rpc {

class UnaryCall final : public Accepted<UnaryCall, Replier, host::Call> {
 public:
  void start(const Route<Replier>& route, const grpc::ByteBuffer& request);
  void reply(const google::protobuf::Message& response) override;
  void fail(const host::Failure& failure) override;
};

/// gRPC takes one write at a time, so frames wait here. The host keeps their number down.
class WatchCall final : public Accepted<WatchCall, Writer, host::Link> {
 public:
  void start(const Route<Writer>& route, const grpc::ByteBuffer& request);
  void send(host::Frame frame) override;
  void fail(const host::Failure& failure) override;
  [[nodiscard]] std::size_t backlog_bytes() const override { return backlog_bytes_; }

 private:
  void write_next();
  void on_written(bool ok);

  std::mutex mutex_;
  std::deque<host::Frame> frames_;  ///< The first is being written.
  std::atomic<std::size_t> backlog_bytes_ = 0;
  std::optional<grpc::Status> ending_;
  Completion written_;
};

}  // namespace everroad::rpc
