#include "server/web/web_server.hpp"

#include <stdexcept>
#include <string>
#include <utility>

#include <fmt/ostream.h>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>

namespace everroad::web {
namespace {

namespace http = boost::beast::http;
using boost::asio::ip::tcp;
using boost::system::error_code;

constexpr std::chrono::milliseconds kAcceptRetry{100};

http::status status_of(const http::request<http::empty_body>& request, bool ready) {
  const auto path = request.target().substr(0, request.target().find('?'));
  if (path != "/healthz" && path != "/readyz") return http::status::not_found;
  if (request.method() != http::verb::get && request.method() != http::verb::head) {
    return http::status::method_not_allowed;
  }
  return path == "/healthz" || ready ? http::status::ok : http::status::service_unavailable;
}

class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(tcp::socket socket, std::shared_ptr<WebServer::Shared> server)
      : socket_(std::move(socket)),
        deadline_(socket_.get_executor(), server->limits.time),
        server_(std::move(server)) {
    ++server_->connections;
    parser_.header_limit(server_->limits.header_bytes);
  }
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() { --server_->connections; }

  void start() {
    deadline_.async_wait([weak = weak_from_this()](const error_code& /*cancelled*/) {
      if (const auto self = weak.lock()) self->socket_.close();
    });
    // No request here has a use for a body, so none is read.
    http::async_read_header(socket_, buffer_, parser_,
                            [self = shared_from_this()](const error_code& error, std::size_t) {
                              self->respond(self->status_after(error));
                            });
  }

 private:
  http::status status_after(const error_code& error) const {
    if (error == http::error::header_limit) return http::status::request_header_fields_too_large;
    return error ? http::status::bad_request : status_of(parser_.get(), server_->ready);
  }

  void respond(http::status status) {
    response_.result(status);
    response_.keep_alive(false);
    response_.set(http::field::content_type, "text/plain");
    if (status == http::status::method_not_allowed) response_.set(http::field::allow, "GET, HEAD");
    response_.body() = std::string(response_.reason()) + '\n';
    response_.prepare_payload();
    if (parser_.get().method() == http::verb::head) response_.body().clear();
    http::async_write(socket_, response_,
                      [self = shared_from_this()](const error_code& /*error*/, std::size_t) {});
  }

  tcp::socket socket_;
  boost::asio::steady_timer deadline_;
  std::shared_ptr<WebServer::Shared> server_;
  boost::beast::flat_buffer buffer_;
  http::request_parser<http::empty_body> parser_;
  http::response<http::string_body> response_;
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
                     const Limits& limits)
    : shared_(std::make_shared<Shared>(Shared{.limits = limits})),
      acceptor_(listen_on(context, address)),
      retry_(context) {
  accept();
}

void WebServer::accept() {
  acceptor_.async_accept([this](const error_code& error, tcp::socket socket) {
    if (error == boost::asio::error::operation_aborted) return;
    if (error) {
      // Out of descriptors, most likely: trying again at once would spin.
      retry_.expires_after(kAcceptRetry);
      retry_.async_wait([this](const error_code& cancelled) {
        if (!cancelled) accept();
      });
      return;
    }
    if (shared_->connections < shared_->limits.connections) {
      std::make_shared<Connection>(std::move(socket), shared_)->start();
    }
    accept();
  });
}

}  // namespace everroad::web
