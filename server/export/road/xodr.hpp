#pragma once

#include <ostream>

#include "sim/world/survey.hpp"

namespace everroad::output {

/// OpenDRIVE 1.7. `for_sumo` works round two ways of netconvert:
/// - It takes no notice of the traffic rule, and always sends the lanes with negative ids forward.
/// - It cuts a loop at two places, and its junctions there distort the lanes of a tight bend. So
///   both cuts are made for it, in the middles of long cubics.
void write_xodr(const Survey& survey, bool for_sumo, std::ostream& out);

}  // namespace everroad::output
