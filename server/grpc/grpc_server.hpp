#pragma once

#include <cstdint>
#include <memory>
#include <string>

namespace everroad::host {
class Host;
}

namespace everroad::rpc {

/// Serves a host over gRPC, with health and reflection, until it is destroyed. Stop the host
/// first: that gives open calls their answers. The destructor cancels what is unread after a
/// second, but gRPC keeps it waiting for as long as a client's socket is full.
class GrpcServer {
 public:
  /// `address` is HOST:PORT. Throws std::runtime_error if it cannot listen there.
  GrpcServer(host::Host& host, const std::string& address, int threads);
  GrpcServer(const GrpcServer&) = delete;
  GrpcServer& operator=(const GrpcServer&) = delete;
  ~GrpcServer();

  [[nodiscard]] std::uint16_t port() const;
  /// Health says NOT_SERVING from now on.
  void report_stopping();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace everroad::rpc
