#pragma once

#include <ostream>

#include "server/export/road/texture.hpp"
#include "sim/world/survey.hpp"

namespace everroad::output {

/// `nearest` keeps the texture's pixels square. Throws InvalidInput if the format cannot hold the
/// road.
void write_glb(const Survey& survey, const Texture& texture, bool nearest, std::ostream& out);

}  // namespace everroad::output
