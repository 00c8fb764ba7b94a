#pragma once

#include <optional>
#include <string>
#include <vector>

#include <google/protobuf/message.h>

namespace everroad::ctl {

struct Words {
  std::string yes;
  std::string no;
};

/// An option or a positional argument that sets one field of a message.
struct Argument {
  std::string name;  ///< With no dashes, a positional argument. In brackets, an optional one.
  std::string field;
  std::string help;
  /// For a bool that is given as a word, and not as a flag.
  std::optional<Words> words = {};
};

struct Subcommand {
  std::string name;
  std::string help;
  const google::protobuf::Message* prototype;
  std::vector<Argument> arguments;
  /// The field of the response to print, an item a line. If empty, the whole response is printed.
  std::string shown;
};

/// Each is one call, with nothing to do but fill in the request.
std::vector<Subcommand> world_subcommands();
std::vector<Subcommand> query_subcommands();
/// Their prototypes are the choices of v1::Command.
std::vector<Subcommand> command_subcommands();
/// And theirs those of v1::SplineEdit.
std::vector<Subcommand> edit_subcommands();
Subcommand save_subcommand();
Subcommand watch_subcommand();
Subcommand create_subcommand();
Subcommand delete_subcommand();
Subcommand step_subcommand();

}  // namespace everroad::ctl
