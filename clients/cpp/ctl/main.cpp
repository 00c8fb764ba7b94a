#include <functional>
#include <memory>

#include <absl/synchronization/mutex.h>
#include <grpc/grpc.h>
#include <CLI/CLI.hpp>

#include "clients/cpp/ctl/actions.hpp"
#include "clients/cpp/ctl/fields.hpp"
#include "clients/cpp/ctl/subcommands.hpp"
#include "clients/cpp/ctl/tool.hpp"
#include "proto/codec/argument.hpp"
#include "proto/codec/scenario_file.hpp"
#include "proto/codec/scenario_wording.hpp"
#include "proto/console/program.hpp"

namespace everroad::ctl {
namespace {

using google::protobuf::Message;

constexpr const char* kDefaultServer = "127.0.0.1:50051";
constexpr const char* kCommands = "Commands";
constexpr const char* kEdits = "Edits of a spline";

void add_argument(CLI::App& command, Message& message, const Argument& argument) {
  const auto& field = *message.GetDescriptor()->FindFieldByName(argument.field);
  if (field.type() == google::protobuf::FieldDescriptor::TYPE_BOOL && !argument.words) {
    const auto set = [&] { message.GetReflection()->SetBool(&message, &field, true); };
    command.add_flag_callback(argument.name, set, argument.help);
    return;
  }
  const bool bracketed = argument.name.starts_with('[');
  const std::string name = argument.name.substr(bracketed ? 1 : 0, argument.name.find(']') - 1);
  command.add_option(name)
      ->description(argument.help)
      ->each([&, name, words = argument.words](const std::string& text) {
        set_field(message, field, words, name, text);
      })
      ->type_name(value_name(field, argument.words))
      ->multi_option_policy(field.is_repeated() ? CLI::MultiOptionPolicy::TakeAll
                                                : CLI::MultiOptionPolicy::Throw)
      ->required(!bracketed && !name.starts_with('-'));
}

/// It can be given before the subcommand or after it, but not in both places. An empty value, as
/// from an unset variable, must not reach the default.
CLI::Option* add_once(CLI::App& command, const std::string& name, std::string& value,
                      const char* help) {
  const auto set = [name, &value](const std::string& text) {
    if (text.empty()) throw std::invalid_argument(name + " is empty");
    if (!value.empty()) throw std::invalid_argument(name + " is given twice");
    value = text;
  };
  return command.add_option(name)->description(help)->each(set);
}

/// An error names the text as an item of `list`.
template <typename Item>
void parse_each(const std::vector<std::string>& texts, Item (&parse)(std::string_view),
                const char* list, google::protobuf::RepeatedPtrField<Item>& items) {
  try {
    for (const std::string& text : texts) items.Add(parse(text));
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(codec::item_path(list, items.size()) + ": " + error.what());
  }
}

bool is_bad_input(grpc::StatusCode code) {
  return code == grpc::INVALID_ARGUMENT || code == grpc::NOT_FOUND || code == grpc::ALREADY_EXISTS;
}

class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", "everroadctl " EVERROAD_VERSION);
    app_.footer("Results are JSON, one object a line. `everroadctl SUBCOMMAND --help` says more.");
    add_server_options(app_, true);
    add_watch();
    add_tool(play_tool());
    add_tool(load_tool());
    add_create();
    add(step_subcommand(), "Worlds", [this](Message& request) {
      step(connect(), dynamic_cast<v1::StepWorldRequest&>(request));
    });
    for (const Subcommand& each : world_subcommands()) add_call(each, "Worlds");
    add_save();
    add_delete();
    for (const Subcommand& each : command_subcommands()) {
      add(each, kCommands, [this](Message& choice) {
        wrap(choice, *batch_.add_commands());
        send();
      });
    }
    add_send();
    for (const Subcommand& each : edit_subcommands()) {
      add_revision(add(each, kEdits, [this](Message& choice) {
        wrap(choice, *edits_.add_edits());
        send_edits();
      }));
    }
    add_edit();
    for (const Subcommand& each : query_subcommands()) add_call(each, "Queries");
  }

  int run(int argc, char** argv) {
    try {
      return console::run_subcommand(app_, argc, argv);
    } catch (const OutputClosed&) {
      return console::kSuccess;
    } catch (const client::Error& error) {
      if (is_bad_input(error.code())) throw std::invalid_argument(error.what());
      throw;
    }
  }

 private:
  [[nodiscard]] std::string server() const {
    std::string address = server_.empty() ? kDefaultServer : server_;
    codec::parse_address("--server", address);
    return address;
  }

  [[nodiscard]] client::Client connect() const { return client::Client(server()); }

  void add_server_options(CLI::App& command, bool with_world) {
    add_once(command, "--server", server_, "The server's gRPC address")
        ->type_name("HOST:PORT")
        ->default_str(kDefaultServer);
    if (!with_world) return;
    add_once(command, "--world", world_, "The world's name (default: default)")->type_name("NAME");
  }

  /// `action` gets the message, with the arguments and the world's name filled in.
  CLI::App& add(const Subcommand& subcommand, const std::string& group,
                const std::function<void(Message&)>& action) {
    const std::shared_ptr<Message> message(subcommand.prototype->New());
    const auto* world = message->GetDescriptor()->FindFieldByName("world");
    CLI::App& command = *app_.add_subcommand(subcommand.name, subcommand.help)->group(group);
    for (const Argument& argument : subcommand.arguments) add_argument(command, *message, argument);
    const bool with_world = world != nullptr || group == kCommands || group == kEdits;
    add_server_options(command, with_world);
    command.callback([this, message, world, with_world, action, name = subcommand.name] {
      if (!with_world && !world_.empty())
        throw std::invalid_argument("--world does not go with " + name);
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

  void add_tool(const Tool& tool) {
    CLI::App& command = *app_.add_subcommand(tool.name, tool.help)->group("Worlds");
    for (const auto& [name, value, help] : tool.options) {
      CLI::Option* option = value.empty()
                                ? command.add_flag(name, help)->disable_flag_override()
                                : command.add_option(name)->description(help)->type_name(value);
      option->each([this, key = name](const std::string& text) { given_.texts[key] = text; });
    }
    add_server_options(command, true);
    command.get_option("--world")->description(tool.world_help);
    command.footer("");
    command.callback([this, run = tool.run] { run(server(), world_, given_); });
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

  void add_save() {
    CLI::App& command = add(save_subcommand(), "Worlds", [this](Message& request) {
      save(connect(), dynamic_cast<v1::GetScenarioRequest&>(request), file_);
    });
    command.add_option("FILE", file_, "TOML, unless it ends in .json. - is standard output")
        ->required();
  }

  void add_delete() {
    CLI::App& command = add(delete_subcommand(), "Worlds", [this](Message& request) {
      if (dynamic_cast<v1::DeleteWorldRequest&>(request).world().empty()) {
        throw std::invalid_argument("name the world to delete: everroadctl delete NAME");
      }
      call_and_print(connect(), request, "");
    });
    command.get_option("--world")->description("In place of NAME");
  }

  /// A subcommand whose arguments go to `texts_`.
  CLI::App& add_batch(const char* name, const char* help, const char* group, const char* item,
                      const std::string& example) {
    CLI::App& command = *app_.add_subcommand(name, help)->group(group);
    command.add_option(item, texts_, "In TOML or JSON: '" + example + "'")->required();
    add_server_options(command, true);
    return command;
  }

  void add_send() {
    add_batch("send", "Apply several commands: all of them, or none", kCommands, "COMMAND",
              "set_speed = {vehicle=1, speed_mps=20}")
        .callback([this] {
          parse_each(texts_, codec::parse_command, "commands", *batch_.mutable_commands());
          send();
        });
  }

  void add_edit() {
    CLI::App& command =
        add_batch("edit-spline", "Apply several edits: all of them, or none", kEdits, "EDIT",
                  "move_point = {index=1, position_m={x=20, z=300}}");
    add_revision(command);
    command.callback([this] {
      parse_each(texts_, codec::parse_edit, "edits", *edits_.mutable_edits());
      send_edits();
    });
  }

  void add_revision(CLI::App& command) {
    const auto set = [this](const std::string& text) {
      edits_.set_revision(codec::parse_field<std::uint64_t>("--revision", text));
    };
    command
        .add_option_function<std::string>("--revision", set, "Only if the spline is still at it")
        ->type_name("N");
  }

  void send_edits() {
    *batch_.add_commands()->mutable_edit_spline() = edits_;
    send();
  }

  void send() {
    batch_.set_world(world_);
    call_and_print(connect(), batch_, "");
  }

  CLI::App app_{"Controls and watches the worlds of an Everroad server", "everroadctl"};
  std::string server_;
  std::string world_;
  std::optional<std::uint64_t> frames_;
  Given given_;
  v1::CreateWorldRequest creation_;
  v1::SendCommandsRequest batch_;
  v1::EditSpline edits_;
  std::vector<std::string> texts_;
  std::string file_;
};

}  // namespace
}  // namespace everroad::ctl

int main(int argc, char** argv) {
  // Debian builds Abseil with this on, which costs gRPC a tenth of its time.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  // Never undone: after a large request, gRPC takes up to 10 s to end its own threads.
  grpc_init();
  return everroad::console::run_program(
      "everroadctl", [&] { return everroad::ctl::CommandLine().run(argc, argv); });
}
