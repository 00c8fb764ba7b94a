#pragma once

#include <ostream>

#include "sim/world/survey.hpp"

namespace everroad::output {

/// A map of the road from above.
void write_svg(const Survey& survey, std::ostream& out);

}  // namespace everroad::output
