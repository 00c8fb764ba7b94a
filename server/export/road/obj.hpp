#pragma once

#include <filesystem>
#include <ostream>

#include "server/export/road/texture.hpp"
#include "sim/world/survey.hpp"

namespace everroad::output {

/// The files that go beside an .obj.
struct ObjCompanions {
  std::filesystem::path materials;
  std::filesystem::path texture;
};

/// They are named after it, but with `_` for whatever the format cannot quote, such as a space.
ObjCompanions companions_of(const std::filesystem::path& obj, const Texture& texture);

void write_obj(const Survey& survey, const ObjCompanions& companions, std::ostream& out);
void write_mtl(const ObjCompanions& companions, std::ostream& out);

}  // namespace everroad::output
