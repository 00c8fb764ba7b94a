#include "server/export/road/obj.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/core.h>

#include "server/export/road/decimal.hpp"
#include "server/export/road/paint.hpp"
#include "server/export/road/surfaces.hpp"

namespace everroad::output {
namespace {

/// A mesh is built and written this many steps at a time, so that a long one needs little memory.
constexpr std::size_t kStepsPerBlock = 16'384;
constexpr std::size_t kMaxCharsPerVertex = 16 * kMaxDecimalChars;

char* put(char* out, std::string_view text) {
  return std::ranges::copy(text, out).out;
}

char* put_vector(char* out, std::string_view keyword, const glm::dvec3& vector) {
  out = put(out, keyword);
  for (const double part : {vector.x, vector.y, vector.z}) {
    out = write_decimal<6>(put(out, " "), part);
  }
  return put(out, "\n");
}

char* put_uv(char* out, const glm::dvec2& uv) {
  out = write_decimal<8>(put(out, "vt "), uv.x);
  out = write_decimal<8>(put(out, " "), uv.y);
  return put(out, "\n");
}

/// A vertex's position, UV and normal all have the same number.
char* put_corner(char* out, std::size_t number) {
  char* const start = put(out, " ");
  out = std::to_chars(start, start + kMaxDecimalChars, number).ptr;
  const std::string_view digits(start, out);
  return put(put(put(put(out, "/"), digits), "/"), digits);
}

/// `first` is the number of the mesh's first vertex, and `known` of them are already written.
char* put_mesh(char* out, const Mesh& mesh, std::size_t first, std::size_t known) {
  for (const auto& position : std::span(mesh.positions).subspan(known)) {
    out = put_vector(out, "v", position);
  }
  for (const auto& uv : std::span(mesh.uvs).subspan(known)) out = put_uv(out, uv);
  for (const auto& normal : std::span(mesh.normals).subspan(known)) {
    out = put_vector(out, "vn", normal);
  }
  for (std::size_t at = 0; at < mesh.indices.size(); at += 3) {
    out = put(out, "f");
    for (const auto index : std::span(mesh.indices).subspan(at, 3)) {
      out = put_corner(out, first + index);
    }
    out = put(out, "\n");
  }
  return out;
}

}  // namespace

ObjCompanions companions_of(const std::filesystem::path& obj, const Texture& texture) {
  std::string stem = obj.stem().string();
  const auto needs_quotes = [](unsigned char letter) {
    return letter < 0x80 && std::isalnum(letter) == 0 && letter != '-' && letter != '.';
  };
  std::ranges::replace_if(stem, needs_quotes, '_');
  if (stem.starts_with('-')) stem.front() = '_';  // It would be read as an option.
  return {obj.parent_path() / (stem + ".mtl"),
          obj.parent_path() / (stem + (texture.jpeg ? ".texture.jpg" : ".texture.png"))};
}

void write_obj(const Survey& survey, const ObjCompanions& companions, std::ostream& out) {
  out << "# Everroad. Metres, right-handed, +Y up.\n"
      << "mtllib " << companions.materials.filename().string() << '\n';
  const std::span samples = survey.samples;
  const std::size_t steps = samples.size() - 1;
  std::vector<char> text((std::min(steps, kStepsPerBlock) + 1) * 2 * kMaxCharsPerVertex);
  std::size_t first = 1;
  for (const Surface& surface : surfaces_of(survey.road)) {
    out << "o " << surface.name << "\nusemtl " << (surface.shoulder ? "shoulder" : "road") << '\n';
    for (std::size_t step = 0; step < steps; step += kStepsPerBlock) {
      const auto block = samples.subspan(step, std::min(steps - step, kStepsPerBlock) + 1);
      const char* end = put_mesh(text.data(), build_mesh(block, surface.band), first + 2 * step,
                                 step > 0 ? 2 : 0);
      out.write(text.data(), end - text.data());
    }
    first += 2 * samples.size();
  }
}

void write_mtl(const ObjCompanions& companions, std::ostream& out) {
  const glm::dvec3 shoulder = kShoulder / 255.0;
  out << fmt::format(
      "newmtl road\nKd 1 1 1\nKs 0 0 0\nNs 0\nmap_Kd {}\n\n"
      "newmtl shoulder\nKd {:.3f} {:.3f} {:.3f}\nKs 0 0 0\nNs 0\n",
      companions.texture.filename().string(), shoulder.x, shoulder.y, shoulder.z);
}

}  // namespace everroad::output
