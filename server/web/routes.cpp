#include "server/web/routes.hpp"

#include <string>
#include <string_view>

#include <boost/beast/websocket/rfc6455.hpp>

#include "server/web/calls.hpp"
#include "server/web/viewer_files.hpp"
#include "server/web/worlds_page.hpp"

namespace everroad::web {
namespace {

namespace http = boost::beast::http;
using http::field;
using http::status;

constexpr std::string_view kCallPrefix = "/api/";
constexpr const char* kContentPolicy =
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'";

Page lending(status code, std::string_view body, std::string_view content_type) {
  Page page;
  page.response.result(code);
  page.response.keep_alive(false);
  page.response.set(field::content_type, content_type);
  page.response.set(field::cache_control, "no-store");
  page.response.set("Content-Security-Policy", kContentPolicy);
  page.response.set("X-Content-Type-Options", "nosniff");
  page.response.set("Referrer-Policy", "same-origin");
  page.response.body() = {body.data(), body.size()};
  page.response.prepare_payload();
  return page;
}

Page holding(status code, const std::shared_ptr<const std::string>& text, const char* type) {
  Page page = lending(code, *text, type);
  page.text = text;
  return page;
}

Page viewer_page(std::string_view path) {
  const std::optional<ViewerFile> file = viewer_file(path == "/" ? "/index.html" : path);
  if (!file) return plain_page(status::not_found);
  Page page = lending(status::ok, file->bytes, file->content_type);
  // An asset's name holds a hash of its content.
  page.response.set(field::cache_control,
                    path.starts_with("/assets/") ? "max-age=31536000, immutable" : "no-cache");
  return page;
}

/// Lets the page that asked, which the guard has let in, read the answer.
Respond readable_by(std::string_view origin, const Respond& respond) {
  return [origin = std::string(origin), respond](Page page) {
    if (!origin.empty()) page.response.set(field::access_control_allow_origin, origin);
    respond(std::move(page));
  };
}

void list_worlds(Site& site, const Respond& respond) {
  site.worlds->ask([respond](const WorldsPage::Json& json) {
    respond(json ? holding(status::ok, json, "application/json")
                 : plain_page(status::service_unavailable));
  });
}

/// For a request that the guard has let in.
void route_admitted(const Request& request, std::string_view path, Site& site,
                    const Respond& respond, const std::function<void()>& upgrade) {
  const bool edits = site.guard.allows_edits();
  if (path == "/worlds") {
    list_worlds(site, respond);
  } else if (path == "/api") {
    respond(lending(status::ok, edits ? R"({"edits": true})" : R"({"edits": false})",
                    "application/json"));
  } else if (path.starts_with(kCallPrefix) && !edits) {
    respond(plain_page(status::forbidden, "to let browsers edit, serve with --allow-edits"));
  } else if (path.starts_with(kCallPrefix)) {
    serve_call(path.substr(kCallPrefix.size()), request.body(), site, respond);
  } else if (path != "/play") {
    respond(viewer_page(path));
  } else if (!boost::beast::websocket::is_upgrade(request)) {
    Page page = plain_page(status::upgrade_required, "this is a WebSocket");
    page.response.set(field::upgrade, "websocket");
    respond(std::move(page));
  } else if (site.websockets >= site.limits.websockets) {
    respond(plain_page(status::service_unavailable, "too many WebSockets are open"));
  } else {
    upgrade();
  }
}

}  // namespace

Page page_of(status code, std::string body, const char* content_type) {
  return holding(code, std::make_shared<const std::string>(std::move(body)), content_type);
}

Page plain_page(status code, std::string_view explanation) {
  std::string text(http::obsolete_reason(code));
  if (!explanation.empty()) (text += ": ") += explanation;
  return page_of(code, text + '\n', "text/plain; charset=utf-8");
}

void route(const Request& request, Site& site, const Respond& respond,
           const std::function<void()>& upgrade) {
  const std::string_view path = request.target().substr(0, request.target().find('?'));
  const std::string_view host = request[field::host];
  const std::string_view origin = request[field::origin];
  // A browser names the page behind every POST, but not behind every GET.
  const bool is_call = path.starts_with(kCallPrefix);
  const bool reads = request.method() == http::verb::get || request.method() == http::verb::head;
  if (is_call ? request.method() != http::verb::post : !reads) {
    Page page = plain_page(status::method_not_allowed);
    page.response.set(field::allow, is_call ? "POST" : "GET, HEAD");
    respond(std::move(page));
  } else if (path == "/healthz" || path == "/readyz") {
    // Probes come under all sorts of names, and learn nothing.
    respond(
        plain_page(path == "/healthz" || site.ready ? status::ok : status::service_unavailable));
  } else if (!site.guard.allows_host(host)) {
    respond(plain_page(status::forbidden, "to be reached by this name, serve with --allow-host"));
  } else if (!site.guard.allows_origin(origin, host)) {
    respond(plain_page(status::forbidden, "to let this page in, serve with --allow-origin"));
  } else {
    route_admitted(request, path, site, readable_by(origin, respond), upgrade);
  }
}

}  // namespace everroad::web
