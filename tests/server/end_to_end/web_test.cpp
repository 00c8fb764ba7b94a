// HTTP and the WebSocket's own framing, byte by byte.

#include <thread>

#include <boost/asio/read.hpp>
#include <boost/asio/write.hpp>
#include <nlohmann/json.hpp>

#include "everroad/v1/query_service.pb.h"
#include "everroad/v1/world_service.pb.h"
#include "server/host/host.hpp"
#include "server/web/web_server.hpp"
#include "tests/server/end_to_end/harness.hpp"

namespace everroad::end_to_end {
namespace {

using namespace std::string_literals;
using boost::asio::ip::tcp;
using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

/// The key and its answer are the example in RFC 6455.
const std::string kUpgrade =
    "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n";
const std::string kAccepted = "s3pPLMBiTxaQ9kYGzzhZRbK+xOo=";

/// A client's short frame, masked with zeros.
std::string frame(unsigned char first_byte, const std::string& payload = "") {
  return std::string{static_cast<char>(first_byte), static_cast<char>(0x80 | payload.size())} +
         "\0\0\0\0"s + payload;
}

const std::string kOpen = frame(0x82, "\x12\x00"s);
const std::string kLeave = frame(0x82, "\x52\x00"s);
const std::string kClose = frame(0x88, "\x03\xe8");

tcp::endpoint loopback(const std::string& address) {
  return {boost::asio::ip::address_v4::loopback(),
          static_cast<std::uint16_t>(std::stoi(address.substr(address.rfind(':') + 1)))};
}

/// All that the server sends before it closes the connection. `frames` follow its first answer.
std::string exchange(const tcp::endpoint& address, const std::string& request,
                     const std::string& frames = "") {
  boost::asio::io_context context;
  tcp::socket socket(context);
  socket.connect(address);
  boost::system::error_code closed;
  boost::asio::write(socket, boost::asio::buffer(request), closed);
  std::string response;
  const auto buffer = boost::asio::dynamic_buffer(response);
  boost::asio::read(socket, buffer, boost::asio::transfer_at_least(1), closed);
  if (response.starts_with("HTTP/1.1 101")) {
    boost::asio::write(socket, boost::asio::buffer(frames), closed);
  }
  boost::asio::read(socket, buffer, closed);
  return response;
}

std::string post(const std::string& method, const std::string& body,
                 const std::string& headers = "Connection: close\r\n") {
  return "POST /api/" + method + " HTTP/1.1\r\nContent-Length: " + std::to_string(body.size()) +
         "\r\n" + headers + "\r\n" + body;
}

std::string body_of(const std::string& response) {
  return response.substr(response.find("\r\n\r\n") + 4);
}

std::string move_request(int index, std::uint64_t revision) {
  v1::SendCommandsRequest request;
  v1::EditSpline& edit = *request.add_commands()->mutable_edit_spline();
  edit.set_revision(revision);
  v1::MovePoint& move = *edit.add_edits()->mutable_move_point();
  move.set_index(index);
  move.mutable_position_m()->set_z(750);
  return request.SerializeAsString();
}

constexpr const char* kTwoPoints = "spline = {points = [{z = 0}, {z = 500}]}";

class Web : public Served {
 protected:
  std::string ask(const std::string& line, const std::string& headers = "") const {
    return exchange(loopback(http_address), line + " HTTP/1.1\r\n" + headers + "\r\n", kClose);
  }

  std::string call(const std::string& method, const std::string& body,
                   const std::string& headers = "") const {
    return exchange(loopback(http_address), post(method, body, headers + "Connection: close\r\n"));
  }

  void expect_edits(bool allowed, Arguments options) {
    SCOPED_TRACE(testing::PrintToString(options));
    options.push_back(write("s.toml", kTwoPoints));
    serve(options);
    EXPECT_EQ(nlohmann::json::parse(body_of(ask("GET /api")))["edits"], allowed);
    const auto answer = StartsWith(allowed ? "HTTP/1.1 200" : "HTTP/1.1 403");
    EXPECT_THAT(call("SendCommands", move_request(1, 0)), answer);
    EXPECT_THAT(call("GetScenario", ""), answer);
  }

  std::string talk(const std::string& frames) const {
    return exchange(loopback(http_address),
                    "GET /play HTTP/1.1\r\nHost: localhost\r\n" + kUpgrade + "\r\n", frames);
  }

  void expect_let_in(bool expected, const std::string& host, const std::string& origin) const {
    SCOPED_TRACE(host + " from " + origin);
    const std::string headers =
        "Host: " + host + "\r\n" + (origin.empty() ? "" : "Origin: " + origin + "\r\n");
    const auto status = [&](const char* good) {
      return StartsWith("HTTP/1.1 "s + (expected ? good : "403"));
    };
    EXPECT_THAT(ask("GET /play", headers + kUpgrade), status("101"));
    EXPECT_THAT(ask("GET /worlds", headers), status("200"));
    EXPECT_THAT(ask("GET /", headers), status("200"));
    EXPECT_THAT(call("GetScenario", "", headers), status("200"));
    EXPECT_THAT(ask("GET /healthz", headers), StartsWith("HTTP/1.1 200"));
  }
};

TEST_F(Web, AnswersProbesAndRefusesNonsense) {
  serve();
  EXPECT_THAT(ask("GET /healthz"), AllOf(StartsWith("HTTP/1.1 200"), EndsWith("OK\n")));
  EXPECT_THAT(ask("GET /readyz?verbose"), StartsWith("HTTP/1.1 200"));
  EXPECT_THAT(ask("HEAD /readyz"), AllOf(StartsWith("HTTP/1.1 200"), EndsWith("\r\n\r\n")));
  EXPECT_THAT(ask("GET /other"), StartsWith("HTTP/1.1 404"));
  EXPECT_THAT(ask("GET /assets/../../CMakeLists.txt"), StartsWith("HTTP/1.1 404"));
  EXPECT_THAT(ask("GET /play"), StartsWith("HTTP/1.1 426"));
  EXPECT_THAT(ask("DELETE /healthz"), StartsWith("HTTP/1.1 405"));
  EXPECT_THAT(ask("nonsense"), StartsWith("HTTP/1.1 400"));
  EXPECT_THAT(ask("GET /healthz", "Long: " + std::string(9000, 'a') + "\r\n"),
              StartsWith("HTTP/1.1 431"));
}

TEST_F(Web, ServesTheViewer) {
  serve();
  const std::string page = ask("GET /?world=default");
  EXPECT_THAT(page, AllOf(HasSubstr("Content-Type: text/html"), HasSubstr("no-cache"),
                          HasSubstr("default-src 'self'"), HasSubstr("nosniff")));
  const std::size_t asset = page.find("assets/");
  ASSERT_NE(asset, std::string::npos);
  EXPECT_THAT(ask("GET /" + page.substr(asset, page.find('"', asset) - asset)),
              AllOf(StartsWith("HTTP/1.1 200"), HasSubstr("immutable")));
}

TEST_F(Web, ListsTheWorlds) {
  serve({write("s.toml", "race = {max_players = 5}\nplayers = [{}]")});
  EXPECT_EQ(Process(ctl({"create", "second"})).wait().status, 0);
  const std::string response = ask("GET /worlds");
  const auto worlds = nlohmann::json::parse(body_of(response))["worlds"];
  ASSERT_EQ(worlds.size(), 2);
  EXPECT_EQ(worlds[0]["players"], 1);
  EXPECT_EQ(worlds[0]["max_players"], 5);
  EXPECT_EQ(worlds[0]["race"]["phase"], "RACE_PHASE_WAITING");
  EXPECT_EQ(worlds[1]["name"], "second");
}

// The names and addresses in these two are only ever header values.
TEST_F(Web, LetsInItsOwnPagesAndProgramsButNoOtherPage) {
  serve();
  expect_let_in(true, http_address, "");
  expect_let_in(true, http_address, "http://" + http_address);
  expect_let_in(true, "LocalHost:8080", "http://localhost:8080");
  expect_let_in(true, "192.0.2.7:8080", "http://192.0.2.7:8080");
  expect_let_in(true, "[::1]:8080", "http://[::1]:8080");
  expect_let_in(false, http_address, "https://other.example");
  expect_let_in(false, http_address, "null");
  expect_let_in(false, "localhost:8080", "http://localhost:3000");
  expect_let_in(false, "rebound.example:8080", "http://rebound.example:8080");
  expect_let_in(false, "rebound.example:8080", "");
  expect_let_in(false, "127.0.0.1.rebound.example", "");
  expect_let_in(false, "localhost.rebound.example", "");
}

TEST_F(Web, LetsInWhatItsListsAllow) {
  serve({"--allow-origin", "https://Game.example:443/", "--allow-origin", "http://localhost:5173",
         "--allow-host", "road.example", "--allow-edits"});
  expect_let_in(true, http_address, "https://game.example");
  expect_let_in(true, "road.example:8080", "http://localhost:5173");
  expect_let_in(true, "road.example", "https://road.example");
  expect_let_in(false, http_address, "http://game.example");
  expect_let_in(false, http_address, "https://game.example.other.example");
  expect_let_in(false, "game.example", "https://game.example");
  EXPECT_THAT(ask("GET /worlds", "Origin: https://game.example\r\n"),
              HasSubstr("Access-Control-Allow-Origin: https://game.example\r\n"));
}

TEST_F(Web, EditsARoadAndGivesItsScenario) {
  serve({write("s.toml", kTwoPoints)});
  EXPECT_THAT(call("SendCommands", move_request(1, 0), "Origin: https://other.example\r\n"),
              StartsWith("HTTP/1.1 403"));
  EXPECT_THAT(call("SendCommands", move_request(7, 0)),
              AllOf(StartsWith("HTTP/1.1 400"), HasSubstr("the road has 2 points")));
  EXPECT_THAT(call("SendCommands", move_request(1, 0)), StartsWith("HTTP/1.1 200"));
  EXPECT_THAT(call("SendCommands", move_request(1, 0)), StartsWith("HTTP/1.1 409"));

  v1::GetSplineResponse spline;
  ASSERT_TRUE(spline.ParseFromString(body_of(call("GetSpline", ""))));
  EXPECT_EQ(spline.revision(), 1);
  EXPECT_NEAR(spline.length_m(), 750, 1e-3);
  v1::GetScenarioRequest as_toml;
  as_toml.set_as_toml(true);
  EXPECT_THAT(call("GetScenario", as_toml.SerializeAsString()), HasSubstr("z = 750"));
}

TEST_F(Web, OffersNoMoreOfTheApiThanAnEditorNeeds) {
  serve();
  v1::SendCommandsRequest request;
  request.add_commands()->mutable_flip_handedness();
  EXPECT_THAT(call("SendCommands", request.SerializeAsString()), StartsWith("HTTP/1.1 200"));
  request.add_commands()->mutable_remove_player()->set_player(1);
  EXPECT_THAT(call("SendCommands", request.SerializeAsString()),
              AllOf(StartsWith("HTTP/1.1 400"), HasSubstr("edit_spline or flip_handedness")));
  EXPECT_THAT(call("DeleteWorld", ""), StartsWith("HTTP/1.1 404"));
  EXPECT_THAT(call("GetSpline", "\xff"), StartsWith("HTTP/1.1 400"));
  EXPECT_THAT(ask("GET /api/GetScenario"), StartsWith("HTTP/1.1 405"));
  EXPECT_THAT(ask("POST /api/GetSpline", "Content-Length: 262145\r\n"), StartsWith("HTTP/1.1 413"));
}

TEST_F(Web, AllowsNoEditsUnderAPublicName) {
  expect_edits(false, {"--allow-host", "road.example"});
}

TEST_F(Web, AllowsNoEditsOnceOtherPagesAreLetIn) {
  expect_edits(false, {"--allow-origin", "https://game.example"});
}

TEST_F(Web, AllowsEditsIfToldTo) {
  expect_edits(true, {"--allow-host", "road.example", "--allow-edits"});
}

TEST_F(Web, AllowsNoEditsIfToldNotTo) {
  expect_edits(false, {"--no-edits"});
}

TEST_F(Web, TheWebSocketAnswersPingsJoinsFragmentsAndClosesProperly) {
  serve({"--paused"});
  const std::string fragments = frame(0x02, "\x12") + frame(0x89, "between") + frame(0x80, "\0"s);
  EXPECT_THAT(talk(fragments + frame(0x89, "later") + kLeave),
              AllOf(HasSubstr(kAccepted), HasSubstr("\x8a\x07"s + "between"),
                    HasSubstr("\x8a\x05later"), EndsWith("\x88\x15\x03\xe8the client has left")));
  EXPECT_THAT(talk(kOpen + kClose), EndsWith("\x88\x02\x03\xe8"));
}

TEST_F(Web, TheWebSocketGivesBadFramesAReason) {
  serve();
  const auto times = [](int count, const std::string& one) {
    std::string all;
    while (count-- > 0) all += one;
    return all;
  };
  EXPECT_THAT(talk(frame(0x81, "hello")), EndsWith("\x03\xf0requests must be binary"));
  EXPECT_THAT(talk(kOpen + "\x82\x01x"), EndsWith("\x88\x02\x03\xea"));  // It is not masked.
  EXPECT_THAT(talk(kOpen + times(5000, frame(0x89))), HasSubstr("too many pings"));
  EXPECT_THAT(talk(kOpen + frame(0x02) + times(70'000, frame(0x00))), HasSubstr("too many pieces"));
  EXPECT_THAT(talk(kOpen + times(60, frame(0x89)) + kLeave), Not(HasSubstr("too many")));
}

/// Runs a web server in this process, where its limits can be made small.
std::string ask_in_process(const web::Limits& limits, bool stopping, const std::string& request) {
  boost::asio::io_context context;
  host::Host host(1);
  web::WebServer web(context, loopback(":0"), host, web::Guard({}, {}, true), limits);
  if (stopping) {
    web.report_stopping();
    host.stop();
  }
  const tcp::endpoint address = web.address();
  const std::jthread thread([&] { context.run(); });
  std::string response = exchange(address, request);
  context.stop();
  return response;
}

TEST(WebServer, CutsOffSlowAndSurplusClients) {
  EXPECT_EQ(ask_in_process({.request_time = std::chrono::milliseconds(20)}, false, "GET /h"), "");
  EXPECT_EQ(ask_in_process({.connections = 0}, false, "GET /healthz HTTP/1.0\r\n\r\n"), "");
  EXPECT_THAT(
      ask_in_process({.websockets = 0}, false, "GET /play HTTP/1.1\r\n" + kUpgrade + "\r\n"),
      HasSubstr("too many WebSockets"));
}

TEST(WebServer, TakesSeveralCallsOnOneConnectionUpToItsLimits) {
  const auto is_held_back = [](const web::Limits& limits) {
    const std::string first = post("GetSpline", "", "");
    const std::string answers =
        ask_in_process(limits, false, first + first + post("GetSpline", ""));
    EXPECT_THAT(answers, StartsWith("HTTP/1.1 404"));  // The host has no worlds.
    return answers.find("HTTP/1.1 429") != std::string::npos;
  };
  EXPECT_FALSE(is_held_back({.calls = {0, 3}}));
  EXPECT_TRUE(is_held_back({.calls = {0, 2}}));
  EXPECT_TRUE(is_held_back({.answer_bytes = {0, 10}}));
}

TEST(WebServer, IsHealthyButNotReadyWhileStopping) {
  EXPECT_THAT(ask_in_process({}, true, "GET /healthz HTTP/1.0\r\n\r\n"), HasSubstr(" 200 "));
  EXPECT_THAT(ask_in_process({}, true, "GET /readyz HTTP/1.0\r\n\r\n"), HasSubstr(" 503 "));
  EXPECT_THAT(ask_in_process({}, true, "GET /worlds HTTP/1.0\r\n\r\n"), HasSubstr(" 503 "));
}

}  // namespace
}  // namespace everroad::end_to_end
