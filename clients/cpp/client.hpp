#pragma once

#include <memory>
#include <stdexcept>
#include <string>

#include <grpcpp/support/status_code_enum.h>

#include "everroad/v1/query_service.pb.h"
#include "everroad/v1/world_service.pb.h"

namespace grpc {
class Channel;
}

namespace everroad::client {

/// A call or a stream that ended badly.
class Error : public std::runtime_error {
 public:
  Error(grpc::StatusCode code, const std::string& message)
      : std::runtime_error(message), code_(code) {}

  [[nodiscard]] grpc::StatusCode code() const { return code_; }

 private:
  grpc::StatusCode code_;
};

class Stream;

/// A connection to one server. Its calls block, may come from several threads, and throw Error.
class Client {
 public:
  /// Connects to HOST:PORT on first use: directly, whatever proxy the environment names.
  explicit Client(std::string address);

  /// Calls the method that takes this request: `call<v1::GetWorldResponse>(request)`.
  template <typename Response>
  Response call(const google::protobuf::Message& request) const {
    return std::move(dynamic_cast<Response&>(*call(request)));
  }
  std::unique_ptr<google::protobuf::Message> call(const google::protobuf::Message& request) const;

 private:
  friend class Stream;
  [[noreturn]] void fail(grpc::StatusCode code, const std::string& message) const;

  std::string address_;
  std::shared_ptr<grpc::Channel> channel_;
};

/// The frames of a world. Destroying it cancels the call.
class Stream {
 public:
  Stream(Client client, const v1::WatchRequest& request);
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream();

  /// Waits for a frame. Once the stream has ended, this throws Error with the reason.
  v1::WatchResponse next();

 private:
  struct Call;
  Client client_;
  std::unique_ptr<Call> call_;
};

}  // namespace everroad::client
