#pragma once

#include "server/export/output_file.hpp"
#include "sim/world/world.hpp"

namespace everroad::output {

/// The world's latest events, one JSON object a line.
void write_event_lines(const World& world, OutputFile& file);

}  // namespace everroad::output
