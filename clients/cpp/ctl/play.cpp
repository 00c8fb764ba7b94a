// `everroadctl play`

#include <cmath>

#include <nlohmann/json.hpp>

#include "clients/cpp/ctl/actions.hpp"
#include "clients/cpp/ctl/interrupt.hpp"
#include "clients/cpp/ctl/tool.hpp"
#include "clients/cpp/play/play_client.hpp"
#include "proto/codec/json.hpp"

namespace everroad::ctl {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::chrono::milliseconds kInputPeriod{100};

v1::Open read_open(const std::string& world, const Given& given) {
  v1::Open open;
  open.set_world(world);
  open.set_all_events(given.has("--all-events"));
  open.set_meshes(given.has("--meshes"));
  if (!given.has("--join")) {
    given.refuse_any(
        {"--mode", "--class", "--near", "--start", "--speed", "--throttle", "--steering"},
        "needs --join");
    if (given.has("--focus")) {
      open.mutable_spectate()->set_focus(given.field<std::uint64_t>("--focus"));
    }
    return open;
  }
  given.refuse_any({"--focus"}, "does not go with --join");
  v1::JoinPlayer& player = *open.mutable_join();
  player.set_name(given.text("--join"));
  player.set_mode(given.mode("--mode", v1::DRIVING_MODE_AUTOPILOT));
  if (player.mode() != v1::DRIVING_MODE_FREE) {
    given.refuse_any({"--throttle", "--steering"}, "needs --mode free");
  }
  if (given.has("--class")) player.set_vehicle_class(given.text("--class"));
  if (given.has("--near")) player.set_near_player(given.field<std::uint64_t>("--near"));
  if (given.has("--start")) player.set_start_m(given.field<double>("--start"));
  if (given.has("--speed")) player.set_cruise_speed_mps(given.field<double>("--speed"));
  return open;
}

v1::Input read_input(const Given& given) {
  v1::Input input;
  input.set_throttle(static_cast<float>(given.number("--throttle", 0, 1, 0)));
  input.set_steering(static_cast<float>(given.number("--steering", -1, 1, 0)));
  return input;
}

Json as_json(const google::protobuf::Message& message) {
  return Json::parse(codec::to_json(message));
}

/// Finer than the encoding, and short to read.
double rounded(float value) {
  return std::round(value * 1e4) / 1e4;
}

Json as_json(const codec::ChunkVehicle& vehicle) {
  return {{"id", vehicle.id},
          {"kind", v1::VehicleKind_Name(static_cast<int>(vehicle.kind))},
          {"class_index", vehicle.vehicle_class},
          {"flags", vehicle.flags},
          {"local_position_m",
           {{"x", rounded(vehicle.x_m)}, {"y", rounded(vehicle.y_m)}, {"z", rounded(vehicle.z_m)}}},
          {"heading_rad", rounded(vehicle.heading_rad)},
          {"pitch_rad", rounded(vehicle.pitch_rad)},
          {"speed_mps", rounded(vehicle.speed_mps)},
          {"length_m", rounded(vehicle.length_m)},
          {"width_m", rounded(vehicle.width_m)}};
}

/// The frame as it came, but with its chunks decoded.
Json decoded(v1::PlayResponse frame, const client::PlayView& view) {
  frame.clear_chunks();
  Json json = as_json(frame);
  for (const auto& [id, chunk] : view.chunks) {
    Json vehicles = Json::array();
    for (const auto& vehicle : chunk.decoder.vehicles()) vehicles.push_back(as_json(vehicle));
    json["chunks"].push_back({{"segment", id},
                              {"anchor_m", as_json(chunk.segment.anchor_m())},
                              {"vehicles", std::move(vehicles)}});
  }
  return json;
}

void print_stream(client::PlayClient& stream, const v1::Input& input,
                  std::optional<std::uint64_t> frames) {
  print_text(Json{{"welcome", as_json(stream.view().welcome)}}.dump() + '\n');
  const bool seated = stream.view().welcome.vehicle() != 0;
  client::Clock::time_point next_input;
  for (std::uint64_t count = 0; count != frames && !interrupted;) {
    if (seated && client::Clock::now() >= next_input) {
      stream.drive(input);
      next_input = client::Clock::now() + kInputPeriod;
    }
    const std::optional<v1::PlayResponse> response = stream.poll(kInputPeriod);
    if (!response || response->frame() == 0) continue;
    print_text(decoded(*response, stream.view()).dump() + '\n');
    ++count;
  }
}

void run_play(const std::string& server, const std::string& world, const Given& given) {
  const v1::Open open = read_open(world, given);
  const v1::Input input = read_input(given);
  const std::optional<std::string> websocket = given.address("--websocket");
  std::optional<std::uint64_t> frames;
  if (given.has("--frames")) {
    frames = codec::parse_number<std::uint64_t>("--frames", given.text("--frames"), 1);
  }

  client::PlayClient stream(
      websocket ? client::over_websocket(*websocket) : client::over_grpc(server), open);
  catch_interrupts();
  try {
    print_stream(stream, input, frames);
  } catch (const client::Error& error) {
    // The request was good, so whatever the code, this is not bad input.
    throw std::runtime_error(error.what());
  }
}

}  // namespace

Tool play_tool() {
  return {"play",
          "Join a world or watch it over Play, and print the decoded frames",
          "The world's name (default: default)",
          {{"--join", "NAME", "Take a seat under this name. Without it, only watch"},
           {"--mode", "MODE", "How to drive: free, assist or autopilot (the default)"},
           {"--class", "NAME", "One of the scenario's vehicle classes"},
           {"--near", "ID", "Start beside this player"},
           {"--start", "NUMBER", "Start so many metres along the road"},
           {"--speed", "NUMBER", "The cruise speed of lane assist and the autopilot, in m/s"},
           {"--throttle", "NUMBER", "In free mode, hold this throttle, from 0 to 1"},
           {"--steering", "NUMBER", "In free mode, hold this steering, from -1 (right) to 1"},
           {"--focus", "ID", "Watch this player (default: the first)"},
           {"--all-events", "", "Get every event of the world"},
           {"--meshes", "", "Get each segment's mesh"},
           {"--websocket", "HOST:PORT", "Connect to this HTTP address, in place of gRPC"},
           {"--frames", "N", "Stop after this many frames"}},
          run_play};
}

}  // namespace everroad::ctl
