#pragma once

#include <string>
#include <vector>

#include <google/protobuf/message.h>

namespace everroad::ctl {

/// An option or a positional argument that sets one field of a message.
struct Argument {
  std::string name;  ///< With no dashes, a positional argument. In brackets, an optional one.
  std::string field;
  std::string help;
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
Subcommand watch_subcommand();
Subcommand create_subcommand();
Subcommand delete_subcommand();
Subcommand step_subcommand();

}  // namespace everroad::ctl
