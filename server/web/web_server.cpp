#include "server/web/web_server.hpp"

#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

#include <fmt/ostream.h>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/write.hpp>

#include "server/web/play_socket.hpp"
#include "server/web/routes.hpp"
#include "server/web/worlds_page.hpp"

namespace everroad::web {
namespace {

namespace http = boost::beast::http;
using boost::asio::ip::tcp;
using boost::system::error_code;

constexpr std::chrono::milliseconds kAcceptRetry{100};

class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(Socket socket, const std::shared_ptr<Site>& site)
      : site_(site),
        counted_(site, &Site::connections),
        socket_(std::move(socket)),
        deadline_(socket_.get_executor()) {}

  void read() {
    parser_.emplace();
    parser_->header_limit(site_->limits.header_bytes);
    parser_->body_limit(site_->limits.body_bytes);
    close_after(site_->limits.request_time);
    http::async_read(socket_, buffer_, *parser_,
                     [self = shared_from_this()](const error_code& error, std::size_t) {
                       self->on_request(error);
                     });
  }

 private:
  void close_after(std::chrono::milliseconds time) {
    deadline_.expires_after(time);
    deadline_.async_wait([weak = weak_from_this()](const error_code& cancelled) {
      if (const auto self = weak.lock(); self && !cancelled) self->socket_.close();
    });
  }

  void on_request(const error_code& error) {
    if (error == http::error::end_of_stream) return;
    close_after(site_->limits.response_time);
    if (error == http::error::header_limit) {
      respond(plain_page(http::status::request_header_fields_too_large));
    } else if (error == http::error::body_limit) {
      respond(plain_page(http::status::payload_too_large,
                         fmt::format("a request may have {} bytes", site_->limits.body_bytes)));
    } else if (error) {
      respond(plain_page(http::status::bad_request));
    } else {
      route(
          parser_->get(), *site_,
          [self = shared_from_this()](Page page) { self->respond(std::move(page)); },
          [this] { serve_play(std::move(socket_), parser_->get(), site_); });
    }
  }

  void respond(Page page) {
    page_ = std::move(page);
    if (!parser_->get().keep_alive()) page_.response.keep_alive(false);
    if (parser_->get().method() == http::verb::head) page_.response.body() = {};
    http::async_write(socket_, page_.response,
                      [self = shared_from_this()](const error_code& error, std::size_t) {
                        if (!error && self->page_.response.keep_alive()) self->read();
                      });
  }

  std::shared_ptr<Site> site_;
  Counted counted_;
  Socket socket_;
  boost::asio::steady_timer deadline_;
  boost::beast::flat_buffer buffer_;
  std::optional<http::request_parser<http::string_body>> parser_;
  Page page_;
};

tcp::acceptor listen_on(boost::asio::io_context& context, const tcp::endpoint& address) {
  try {
    return {context, address};
  } catch (const boost::system::system_error& error) {
    throw std::runtime_error(
        fmt::format("cannot listen for HTTP on {}: {}. Choose another with --http",
                    fmt::streamed(address), error.code().message()));
  }
}

}  // namespace

WebServer::WebServer(boost::asio::io_context& context, const tcp::endpoint& address,
                     host::Host& host, Guard guard, const Limits& limits)
    : context_(context),
      site_(std::make_shared<Site>(context.get_executor(), host, std::move(guard), limits,
                                   std::make_shared<WorldsPage>(context, host))),
      acceptor_(listen_on(context, address)),
      retry_(context) {
  accept();
}

void WebServer::accept() {
  acceptor_.async_accept(context_, [this](const error_code& error, Socket socket) {
    if (error == boost::asio::error::operation_aborted) return;
    if (error) {
      // Out of descriptors, most likely: trying again at once would spin.
      retry_.expires_after(kAcceptRetry);
      retry_.async_wait([this](const error_code& cancelled) {
        if (!cancelled) accept();
      });
      return;
    }
    if (site_->connections < site_->limits.connections) {
      std::make_shared<Connection>(std::move(socket), site_)->read();
    }
    accept();
  });
}

}  // namespace everroad::web
