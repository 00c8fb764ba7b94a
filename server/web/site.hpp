#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

#include <boost/asio/any_io_executor.hpp>

#include "server/host/allowance.hpp"
#include "server/web/guard.hpp"

namespace everroad::host {
class Host;
}

namespace everroad::web {

class WorldsPage;

struct Limits {
  std::uint32_t header_bytes = 8192;
  std::size_t body_bytes = 256 * host::kKiB;
  /// Of HTTP. A WebSocket counts as one until its handshake, and a crowd may arrive at once.
  std::size_t connections = 4096;
  std::size_t websockets = 20'000;
  /// From accepting a connection to the end of its request.
  std::chrono::milliseconds request_time{5000};
  /// From there to closing it, which leaves time to fetch the viewer over a slow line.
  std::chrono::milliseconds response_time{60'000};
  /// Of /api, for all who call it together: the calls, and the bytes of their answers.
  host::Rate calls{300, 600};
  host::Rate answer_bytes{16 * host::kMiB, 64 * host::kMiB};
};

/// What connections know of the web server, which they may outlive.
struct Site {
  Site(boost::asio::any_io_executor its_thread, host::Host& its_host, Guard its_guard,
       const Limits& its_limits, std::shared_ptr<WorldsPage> its_worlds)
      : thread(std::move(its_thread)),
        host(its_host),
        guard(std::move(its_guard)),
        limits(its_limits),
        worlds(std::move(its_worlds)) {}

  boost::asio::any_io_executor thread;
  host::Host& host;
  Guard guard;
  Limits limits;
  std::shared_ptr<WorldsPage> worlds;
  host::Allowance calls{limits.calls, std::chrono::steady_clock::now()};
  host::Allowance answer_bytes{limits.answer_bytes, std::chrono::steady_clock::now()};
  bool ready = true;
  std::atomic<std::size_t> connections = 0;
  std::atomic<std::size_t> websockets = 0;
};

/// Counts toward one of a site's totals while it lives.
class Counted {
 public:
  Counted(const std::shared_ptr<Site>& site, std::atomic<std::size_t> Site::*total)
      : total_(site, &(*site.*total)) {
    ++*total_;
  }
  Counted(const Counted&) = delete;
  Counted& operator=(const Counted&) = delete;
  ~Counted() { --*total_; }

 private:
  std::shared_ptr<std::atomic<std::size_t>> total_;
};

}  // namespace everroad::web
