#include "proto/codec/command.hpp"

#include <string>

#include "proto/codec/settings.hpp"
#include "sim/world/scenario.hpp"

namespace everroad::codec {

Command from_message(const v1::Command& message, const std::string& path) {
  if (message.has_tick()) {
    throw InvalidInput(key_path(path, "tick") + " = " + std::to_string(message.tick()) +
                       ": allowed only in a scenario's script; this command is applied at once");
  }
  TimedCommand timed;
  settings::read(message, path, timed);
  return timed.command;
}

}  // namespace everroad::codec
