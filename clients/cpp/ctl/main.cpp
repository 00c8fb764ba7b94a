#include <csignal>
#include <functional>
#include <iostream>
#include <memory>

#include <grpc/grpc.h>
#include <CLI/CLI.hpp>

#include "clients/cpp/ctl/actions.hpp"
#include "clients/cpp/ctl/fields.hpp"
#include "clients/cpp/ctl/subcommands.hpp"
#include "proto/codec/argument.hpp"
#include "proto/codec/scenario_file.hpp"

namespace everroad::ctl {
namespace {

using google::protobuf::Message;

constexpr int kSuccess = 0;
constexpr int kFailure = 1;
constexpr int kBadInput = 2;

void add_argument(CLI::App& command, Message& message, const Argument& argument) {
  const auto& field = *message.GetDescriptor()->FindFieldByName(argument.field);
  if (field.type() == google::protobuf::FieldDescriptor::TYPE_BOOL) {
    const auto set = [&] { message.GetReflection()->SetBool(&message, &field, true); };
    command.add_flag_callback(argument.name, set, argument.help);
    return;
  }
  const bool bracketed = argument.name.starts_with('[');
  const std::string name = argument.name.substr(bracketed ? 1 : 0, argument.name.find(']') - 1);
  command.add_option(name)
      ->description(argument.help)
      ->each([&, name](const std::string& text) { set_field(message, field, name, text); })
      ->type_name(value_name(field))
      ->required(!bracketed && !name.starts_with('-'));
}

class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", "everroadctl " EVERROAD_VERSION);
    // Demanding one here would hide the name of a misspelt one.
    app_.require_subcommand(0, 1);
    app_.footer("Results are JSON, one object a line. `everroadctl SUBCOMMAND --help` says more.");
    add_server_options(app_, true);
    add_watch();
    add_create();
    add(step_subcommand(), "Worlds", [this](Message& request) {
      step(connect(), dynamic_cast<v1::StepWorldRequest&>(request));
    });
    for (const Subcommand& each : world_subcommands()) add_call(each, "Worlds");
    for (const Subcommand& each : command_subcommands()) {
      add(each, "Commands", [this](Message& choice) { send({as_command(choice)}); });
    }
    add_send();
    for (const Subcommand& each : query_subcommands()) add_call(each, "Queries");
  }

  int run(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      return app_.exit(error) == kSuccess ? kSuccess : kBadInput;
    }
    if (!app_.get_subcommands().empty()) return kSuccess;
    std::cerr << app_.help();
    return kBadInput;
  }

 private:
  [[nodiscard]] client::Client connect() const {
    codec::parse_address("--server", server_);
    return client::Client(server_);
  }

  void add_server_options(CLI::App& command, bool with_world) {
    command.add_option("--server", server_, "The server's gRPC address")
        ->type_name("HOST:PORT")
        ->capture_default_str();
    if (!with_world) return;
    // An empty name, as from an unset variable, must not reach the default world.
    const auto set = [this](const std::string& name) {
      if (name.empty()) throw std::invalid_argument("--world: the name is empty");
      world_ = name;
    };
    command.add_option_function<std::string>("--world", set, "The world's name (default: default)")
        ->type_name("NAME");
  }

  /// `action` gets the message, with the arguments and the world's name filled in.
  CLI::App& add(const Subcommand& subcommand, const std::string& group,
                const std::function<void(Message&)>& action) {
    const std::shared_ptr<Message> message(subcommand.prototype->New());
    const auto* world = message->GetDescriptor()->FindFieldByName("world");
    CLI::App& command = *app_.add_subcommand(subcommand.name, subcommand.help)->group(group);
    for (const Argument& argument : subcommand.arguments) add_argument(command, *message, argument);
    add_server_options(command, world != nullptr || group == "Commands");
    command.callback([this, message, world, action] {
      const google::protobuf::Reflection& fields = *message->GetReflection();
      if (world != nullptr && !world_.empty()) {
        if (fields.HasField(*message, world)) throw std::invalid_argument("name the world once");
        fields.SetString(message.get(), world, world_);
      }
      action(*message);
    });
    return command;
  }

  void add_call(const Subcommand& subcommand, const std::string& group) {
    add(subcommand, group, [this, shown = subcommand.shown](Message& request) {
      call_and_print(connect(), request, shown);
    });
  }

  void add_watch() {
    CLI::App& command = add(watch_subcommand(), "Worlds", [this](Message& request) {
      watch(connect(), dynamic_cast<v1::WatchRequest&>(request), frames_);
    });
    const auto set = [this](const std::string& text) {
      frames_ = codec::parse_number<std::uint64_t>("--frames", text, 1);
    };
    command.add_option_function<std::string>("--frames", set, "Stop after this many frames")
        ->type_name("N");
  }

  void add_create() {
    CLI::App& command = add(create_subcommand(), "Worlds", [this](Message& message) {
      auto& request = dynamic_cast<v1::CreateWorldRequest&>(message);
      request.MergeFrom(creation_);
      call_and_print(connect(), request, "world");
    });
    const auto read = [this](const std::string& path) {
      *creation_.mutable_scenario() = codec::read_scenario_file(path);
    };
    command.add_option_function<std::string>("SCENARIO", read, "A scenario file, in TOML or JSON")
        ->type_name("FILE");
    const auto add_mode = [&](const char* flag, v1::WorldMode mode, const char* help) {
      return command.add_flag_callback(
          flag, [this, mode] { creation_.set_mode(mode); }, help);
    };
    CLI::Option* paused = add_mode("--paused", v1::WORLD_MODE_PAUSED, "Start it paused");
    add_mode("--lock-step", v1::WORLD_MODE_LOCK_STEP, "It ticks only when it is stepped")
        ->excludes(paused);
  }

  void add_send() {
    CLI::App& command =
        *app_.add_subcommand("send", "Apply several commands: all of them, or none");
    command.group("Commands");
    command
        .add_option("COMMAND", texts_, "In TOML or JSON: 'set_speed = {vehicle=1, speed_mps=20}'")
        ->required();
    add_server_options(command, true);
    command.callback([this] {
      std::vector<v1::Command> commands(texts_.size());
      std::ranges::transform(texts_, commands.begin(), codec::parse_command);
      send(commands);
    });
  }

  void send(const std::vector<v1::Command>& commands) const {
    v1::SendCommandsRequest request;
    request.set_world(world_);
    request.mutable_commands()->Add(commands.begin(), commands.end());
    call_and_print(connect(), request, "");
  }

  CLI::App app_{"Controls and watches the worlds of an Everroad server", "everroadctl"};
  std::string server_ = "127.0.0.1:50051";
  std::string world_;
  std::optional<std::uint64_t> frames_;
  v1::CreateWorldRequest creation_;
  std::vector<std::string> texts_;
};

int fail(const std::exception& error, bool bad_input) {
  std::cerr << "everroadctl: " << error.what() << '\n';
  return bad_input ? kBadInput : kFailure;
}

}  // namespace
}  // namespace everroad::ctl

int main(int argc, char** argv) {
  namespace ctl = everroad::ctl;
  std::signal(SIGPIPE, SIG_IGN);
  // Never undone: after a large request, gRPC takes up to 10 s to end its own threads.
  grpc_init();
  try {
    return ctl::CommandLine().run(argc, argv);
  } catch (const ctl::OutputClosed&) {
    return ctl::kSuccess;
  } catch (const everroad::client::Error& error) {
    return ctl::fail(error, error.code() == grpc::INVALID_ARGUMENT ||
                                error.code() == grpc::NOT_FOUND ||
                                error.code() == grpc::ALREADY_EXISTS);
  } catch (const std::invalid_argument& error) {
    return ctl::fail(error, true);
  } catch (const std::exception& error) {
    return ctl::fail(error, false);
  }
}
