#include "server/web/calls.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <utility>

#include <boost/asio/post.hpp>

#include "everroad/v1/query_service.pb.h"
#include "everroad/v1/world_service.pb.h"
#include "proto/codec/request.hpp"
#include "server/host/api.hpp"

namespace everroad::web {
namespace {

using boost::beast::http::status;
using google::protobuf::MethodDescriptor;

template <typename Request>
const MethodDescriptor* method_of(const char* name) {
  return Request::descriptor()->file()->service(0)->FindMethodByName(name);
}

const MethodDescriptor* offered_method(std::string_view name) {
  static const std::array offered{method_of<v1::GetSplineRequest>("GetSpline"),
                                  method_of<v1::GetScenarioRequest>("GetScenario"),
                                  method_of<v1::SendCommandsRequest>("SendCommands")};
  const auto* found = std::ranges::find(offered, name, &MethodDescriptor::name);
  return found == offered.end() ? nullptr : *found;
}

/// The other commands could drive or remove anyone's car.
void check_only_road_commands(const std::string& bytes) {
  const auto request = codec::read_request<v1::SendCommandsRequest>(bytes);
  if (!std::ranges::all_of(request.commands(), host::changes_road)) {
    throw host::Failure(host::Cause::kInvalidInput,
                        "over HTTP, a command must be edit_spline or flip_handedness");
  }
}

status status_of(host::Cause cause) {
  switch (cause) {
    case host::Cause::kInvalidInput: return status::bad_request;
    case host::Cause::kNotFound: return status::not_found;
    case host::Cause::kOutdated: return status::conflict;
    case host::Cause::kOverLimit: return status::too_many_requests;
    case host::Cause::kShuttingDown: return status::service_unavailable;
    default: return status::internal_server_error;
  }
}

/// Brings the host's answer back to the web server's thread.
class HttpCall final : public host::Call {
 public:
  HttpCall(boost::asio::any_io_executor thread, Respond respond)
      : thread_(std::move(thread)), respond_(std::move(respond)) {}

  void reply(const google::protobuf::Message& response) override {
    deliver(page_of(status::ok, response.SerializeAsString(), "application/x-protobuf"));
  }
  void fail(const host::Failure& failure) override {
    deliver(plain_page(status_of(failure.cause()), failure.what()));
  }
  [[nodiscard]] bool gone() const override { return false; }

 private:
  void deliver(Page page) {
    // The connection goes along, so that its socket is never closed from a world's thread.
    boost::asio::post(thread_, [respond = std::exchange(respond_, {}), page = std::move(page)] {
      if (respond) respond(page);
    });
  }

  boost::asio::any_io_executor thread_;
  Respond respond_;
};

}  // namespace

void serve_call(std::string_view method, const std::string& request, Site& site, Respond respond) {
  const MethodDescriptor* const offered = offered_method(method);
  const auto now = std::chrono::steady_clock::now();
  if (offered == nullptr) {
    respond(plain_page(status::not_found, "the calls are GetSpline, GetScenario and SendCommands"));
  } else if (site.answer_bytes.left(now) < 0 || !site.calls.take(now)) {
    respond(plain_page(status::too_many_requests, "wait a moment, and then try again"));
  } else {
    const auto call =
        std::make_shared<HttpCall>(site.thread, [&site, respond = std::move(respond)](Page page) {
          site.answer_bytes.charge(static_cast<double>(page.text->size()),
                                   std::chrono::steady_clock::now());
          page.response.keep_alive(true);  // A drag is a stream of calls.
          respond(std::move(page));
        });
    host::attempt(*call, [&] {
      if (offered->input_type() == v1::SendCommandsRequest::descriptor()) {
        check_only_road_commands(request);
      }
      host::answer(site.host, *offered, request, call);
    });
  }
}

}  // namespace everroad::web
