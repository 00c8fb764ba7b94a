#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>

namespace everroad::web {

struct Limits {
  std::uint32_t header_bytes = 8192;
  std::size_t connections = 256;
  /// From accepting a connection to closing it.
  std::chrono::milliseconds time{5000};
};

/// Answers /healthz and /readyz over HTTP, one request a connection, while `context` runs.
class WebServer {
 public:
  /// Throws std::runtime_error if it cannot listen there.
  WebServer(boost::asio::io_context& context, const boost::asio::ip::tcp::endpoint& address,
            const Limits& limits = {});

  [[nodiscard]] boost::asio::ip::tcp::endpoint address() const {
    return acceptor_.local_endpoint();
  }
  /// /readyz says 503 from now on.
  void report_stopping() { shared_->ready = false; }

  /// What connections know of the server, which they may outlive.
  struct Shared {
    Limits limits;
    bool ready = true;
    std::size_t connections = 0;
  };

 private:
  void accept();

  std::shared_ptr<Shared> shared_;
  boost::asio::ip::tcp::acceptor acceptor_;
  boost::asio::steady_timer retry_;
};

}  // namespace everroad::web
