#include "server/export/event_lines.hpp"

#include "proto/codec/event.hpp"
#include "proto/codec/json.hpp"

namespace everroad::output {

void write_event_lines(const World& world, OutputFile& file) {
  for (const Event& event : world.events()) {
    fmt::format_to(file.line(), "{}", codec::to_json(codec::to_message(event, world)));
    file.end_line();
  }
}

}  // namespace everroad::output
