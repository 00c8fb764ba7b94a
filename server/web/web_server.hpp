#pragma once

#include <memory>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>

#include "server/web/site.hpp"

namespace everroad::web {

/// Serves the viewer, its editor's calls, the list of worlds, health and the WebSocket, while
/// `context` runs. Only a call leaves its connection open for another request. The context must
/// outlive the host, and the host this.
class WebServer {
 public:
  /// Throws std::runtime_error if it cannot listen there.
  WebServer(boost::asio::io_context& context, const boost::asio::ip::tcp::endpoint& address,
            host::Host& host, Guard guard, const Limits& limits = {});

  [[nodiscard]] boost::asio::ip::tcp::endpoint address() const {
    return acceptor_.local_endpoint();
  }
  /// /readyz says 503 from now on.
  void report_stopping() { site_->ready = false; }

 private:
  void accept();

  boost::asio::io_context& context_;
  std::shared_ptr<Site> site_;
  boost::asio::ip::tcp::acceptor acceptor_;
  boost::asio::steady_timer retry_;
};

}  // namespace everroad::web
