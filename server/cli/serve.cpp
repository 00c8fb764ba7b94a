#include "server/cli/serve.hpp"

#include <algorithm>
#include <memory>
#include <thread>

#include "proto/codec/argument.hpp"
#include "server/cli/serve_options.hpp"

namespace everroad::cli {
namespace {

constexpr int kMaxThreads = 256;
constexpr int kMaxSeatGraceS = 3600;
/// A machine with many cores seldom has as many busy worlds.
constexpr unsigned kMaxDefaultThreads = 8;

}  // namespace

void add_serve_command(CLI::App& app) {
  const auto kept = std::make_shared<ServeOptions>();
  ServeOptions& options = *kept;
  options.threads =
      static_cast<int>(std::clamp(std::thread::hardware_concurrency(), 1U, kMaxDefaultThreads));
  CLI::App& command = *app.add_subcommand(
      "serve", "Host worlds over gRPC and WebSocket, beginning with one named \"default\"");
  const auto add = [&](const char* name, const char* type, const char* help, const auto& read) {
    return command.add_option_function<std::string>(name, read, help)->type_name(type);
  };
  add("SCENARIO", "FILE", "A scenario file, in TOML or JSON (default: the two-lane highway)",
      [&options](const std::string& text) { options.scenario = text; });
  add("--seed", "N", "Replaces the scenario's seed. With neither, one is drawn and logged",
      [&options](const std::string& text) {
        options.seed = codec::parse_number<std::uint64_t>("--seed", text);
      });
  CLI::Option* paused = command.add_flag("--paused", options.paused, "Start the world paused");
  command.add_flag("--lock-step", options.lock_step, "The world ticks only when it is stepped")
      ->excludes(paused);
  command.add_option("--grpc", options.grpc, "Where to listen for gRPC; port 0 takes a free one")
      ->type_name("HOST:PORT")
      ->capture_default_str();
  command.add_option("--http", options.http, "Where to serve the viewer, the WebSocket and health")
      ->type_name("HOST:PORT")
      ->capture_default_str();
  const auto add_list = [&](const char* name, const char* type, auto& list, const char* help) {
    command.add_option(name, list, help)->type_name(type)->allow_extra_args(false);
  };
  add_list("--allow-origin", "ORIGIN", options.allowed_origins,
           "Let pages from here connect, such as https://game.example, or * for all. Repeatable");
  add_list("--allow-host", "NAME", options.allowed_hosts,
           "Answer under this name, besides localhost and IP addresses, or * for all. Repeatable");
  command.add_flag_function(
      "--allow-edits,!--no-edits",
      [&options](std::int64_t count) { options.allow_edits = count > 0; },
      "Whether browsers may reshape and flip roads (default: only if --http is a loopback address, "
      "with no --allow-origin or --allow-host)");
  add("--seat-grace", "SECONDS", "How long a seat waits for a dropped player (default: 30)",
      [&options](const std::string& text) {
        options.limits.seat_grace =
            std::chrono::seconds(codec::parse_number("--seat-grace", text, 0, kMaxSeatGraceS));
      });
  add("--ready-file", "FILE", "Write both addresses here as JSON, once the server listens",
      [&options](const std::string& text) { options.ready_file = text; });
  add("--threads", "N", "How many threads tick worlds (default: one a core, up to 8)",
      [&options](const std::string& text) {
        options.threads = codec::parse_number("--threads", text, 1, kMaxThreads);
      });
  command.add_option("--log-level", options.log_level, "The least that is logged")
      ->check(CLI::IsMember({"debug", "info", "warn", "error", "off"}))
      ->capture_default_str();
  command.callback([kept] { serve(*kept); });
}

}  // namespace everroad::cli
