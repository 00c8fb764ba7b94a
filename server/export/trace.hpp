#pragma once

// A trace is CSV, with a row for each vehicle at each traced tick.

#include "server/export/output_file.hpp"
#include "sim/world/world.hpp"

namespace everroad::output {

void write_trace_header(OutputFile& file);
/// Every vehicle as it is now, by rising id. Obstacles are left out.
void write_trace_rows(const World& world, OutputFile& file);

}  // namespace everroad::output
