#include <sys/resource.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <future>
#include <random>
#include <stdexcept>
#include <thread>

#include <fmt/ostream.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>
#include <boost/asio/signal_set.hpp>

#include "proto/codec/argument.hpp"
#include "proto/codec/scenario_file.hpp"
#include "server/cli/same_file.hpp"
#include "server/cli/serve_options.hpp"
#include "server/grpc/grpc_server.hpp"
#include "server/host/host.hpp"
#include "server/host/world_request.hpp"
#include "server/web/web_server.hpp"

namespace everroad::cli {
namespace {

using boost::asio::ip::tcp;

constexpr std::chrono::seconds kShutdownLimit{2};

std::string to_string(const tcp::endpoint& address) {
  return fmt::to_string(fmt::streamed(address));
}

/// To one address: given several, gRPC would be content with any that is free.
tcp::endpoint resolve(boost::asio::io_context& context, const std::string& option,
                      const std::string& text) {
  const auto [host, port] = codec::parse_address(option, text);
  boost::system::error_code error;
  const auto found = tcp::resolver(context).resolve(host, std::to_string(port),
                                                    tcp::resolver::numeric_service, error);
  if (error) throw std::invalid_argument(fmt::format("{} {}: {}", option, text, error.message()));
  tcp::endpoint address = found.begin()->endpoint();
  if (!address.address().is_loopback()) {
    spdlog::warn(
        "{} {} is not loopback, and there is no access control: it is open to anyone who "
        "can reach it",
        option, text);
  }
  return address;
}

class Creation : public host::Call {
 public:
  void reply(const google::protobuf::Message& /*response*/) override { failure_.set_value({}); }
  void fail(const host::Failure& failure) override { failure_.set_value(failure); }
  [[nodiscard]] bool gone() const override { return false; }
  std::optional<host::Failure> wait() { return failure_.get_future().get(); }

 private:
  std::promise<std::optional<host::Failure>> failure_;
};

void create_default_world(host::Host& host, const ServeOptions& options) {
  v1::CreateWorldRequest request;
  request.set_name(std::string(host::kDefaultWorld));
  if (options.scenario) *request.mutable_scenario() = codec::read_scenario_file(*options.scenario);
  if (options.seed) request.set_seed(*options.seed);
  if (options.paused) request.set_mode(v1::WORLD_MODE_PAUSED);
  if (options.lock_step) request.set_mode(v1::WORLD_MODE_LOCK_STEP);

  const auto creation = std::make_shared<Creation>();
  host.create(request, creation);
  const std::optional<host::Failure> failure = creation->wait();
  if (!failure) return;
  if (failure->cause() != host::Cause::kInvalidInput &&
      failure->cause() != host::Cause::kNotFound) {
    throw host::Failure(*failure);
  }
  throw std::invalid_argument(options.scenario.value_or("").string() + ": " + failure->what());
}

/// It is replaced, so whatever is there must be fit to lose.
void check_ready_file(const std::filesystem::path& path, const ServeOptions& options) {
  std::error_code no_such_file;
  const std::filesystem::file_status status = symlink_status(path, no_such_file);
  if (exists(status) && !is_regular_file(status)) {
    throw std::invalid_argument(fmt::format(
        "--ready-file {}: must be a plain file or a new one, since it is replaced", path.string()));
  }
  if (options.scenario) refuse_same_file(path, *options.scenario, "the scenario");
  refuse_same_file(path, "/dev/stderr", "standard error, where the log goes");
}

/// Whoever polls for the file never sees a part of it.
void write_ready_file(const std::filesystem::path& path, const std::string& text) {
  const std::string draft = fmt::format("{}.{:x}.tmp", path.string(), std::random_device()());
  std::error_code error;
  if (std::ofstream(draft) << text << std::flush) {
    std::filesystem::rename(draft, path, error);
  } else {
    error.assign(errno, std::generic_category());
  }
  if (!error) return;
  std::remove(draft.c_str());
  throw std::invalid_argument(fmt::format("--ready-file {}: {}", path.string(), error.message()));
}

/// Reading a scenario and building its world cannot be interrupted, but leave nothing to tidy up.
void exit_at_once(int /*signal*/) {
  std::_Exit(EXIT_SUCCESS);
}

/// Each client takes one, and the usual soft limit is 1,024.
void allow_all_descriptors() {
  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) != 0) return;
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

web::Guard guard_of(const ServeOptions& options, const tcp::endpoint& address) {
  std::vector<std::string> hosts = options.allowed_hosts;
  // Whoever listens under a name means to be reached by it.
  const std::string own = codec::parse_address("--http", options.http).host;
  if (own.find(':') == std::string::npos) hosts.push_back(own);
  // Either list suggests a proxy in front, and so visitors from anywhere.
  const bool is_private = address.address().is_loopback() && options.allowed_hosts.empty() &&
                          options.allowed_origins.empty();
  return {options.allowed_origins, hosts, options.allow_edits.value_or(is_private)};
}

std::string viewer_link(const tcp::endpoint& address) {
  return address.address().is_unspecified() ? fmt::format("http://localhost:{}/", address.port())
                                            : fmt::format("http://{}/", to_string(address));
}

/// Stops the host before gRPC, on any way out.
class Services {
 public:
  Services(host::Host& host, const ServeOptions& options, const tcp::endpoint& address)
      : host_(host) {
    create_default_world(host_, options);
    grpc_.emplace(host_, to_string(address), options.threads);
  }
  Services(const Services&) = delete;
  Services& operator=(const Services&) = delete;
  ~Services() {
    grpc_->report_stopping();
    host_.stop();
  }

  [[nodiscard]] std::uint16_t grpc_port() const { return grpc_->port(); }

 private:
  host::Host& host_;
  std::optional<rpc::GrpcServer> grpc_;
};

/// Goes on answering HTTP meanwhile. Two things cannot be interrupted, and are not worth a long
/// wait: building a world, and gRPC's write to a client whose socket is full.
void shut_down(std::unique_ptr<Services> services, boost::asio::io_context& context) {
  context.restart();
  const std::jthread stopping([&] {
    services.reset();
    context.stop();
  });
  context.run_for(kShutdownLimit);
  if (!context.stopped()) {
    spdlog::warn("exiting after {} s, with a stalled client or a large world unfinished",
                 kShutdownLimit.count());
    std::_Exit(EXIT_SUCCESS);
  }
}

}  // namespace

void serve(const ServeOptions& options) {
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, exit_at_once);
  if (options.ready_file) check_ready_file(*options.ready_file, options);
  spdlog::set_default_logger(spdlog::stderr_color_mt("everroad"));
  spdlog::set_pattern("%Y-%m-%d %T.%e %^%l%$ %v");
  spdlog::set_level(spdlog::level::from_str(options.log_level));

  boost::asio::io_context context;
  tcp::endpoint grpc_address = resolve(context, "--grpc", options.grpc);
  const tcp::endpoint http_address = resolve(context, "--http", options.http);

  web::Guard guard = guard_of(options, http_address);
  allow_all_descriptors();

  host::Host host(options.threads, options.limits);
  auto services = std::make_unique<Services>(host, options, grpc_address);
  // From here on, there may be clients to tell.
  boost::asio::signal_set signals(context, SIGINT, SIGTERM);
  grpc_address.port(services->grpc_port());
  web::WebServer web(context, http_address, host, std::move(guard));
  const std::string grpc = to_string(grpc_address);
  const std::string http = to_string(web.address());
  if (options.ready_file) {
    write_ready_file(*options.ready_file,
                     fmt::format("{{\"grpc\": \"{}\", \"http\": \"{}\"}}\n", grpc, http));
  }
  spdlog::info("listening for gRPC on {} and for HTTP on {}", grpc, http);
  spdlog::info("to watch: everroadctl watch --server {}", grpc);
  spdlog::info("to drive: open {}", viewer_link(web.address()));

  signals.async_wait([&](const boost::system::error_code& /*error*/, int signal) {
    spdlog::info("stopping on {}", signal == SIGINT ? "SIGINT" : "SIGTERM");
    context.stop();
  });
  context.run();
  web.report_stopping();
  shut_down(std::move(services), context);
}

}  // namespace everroad::cli
