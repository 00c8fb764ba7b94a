#include "server/export/road/glb.hpp"

#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <fmt/core.h>
#include <tiny_gltf.h>
#include <glm/gtc/color_space.hpp>

#include "server/export/road/mesh_parts.hpp"
#include "server/export/road/paint.hpp"
#include "server/export/road/surfaces.hpp"
#include "sim/math/invalid_input.hpp"

namespace everroad::output {
namespace {

constexpr int kRoadMaterial = 0;
constexpr int kShoulderMaterial = 1;
/// A position, a normal, a UV and a triangle.
constexpr std::size_t kBytesPerVertex = 12 + 12 + 8 + 12;
/// The format's lengths have 32 bits, and the JSON needs room too.
constexpr std::size_t kMaxBufferBytes = std::size_t{7} << 29;

/// Returns its index.
template <typename Item>
int append(std::vector<Item>& list, Item item) {
  list.push_back(std::move(item));
  return static_cast<int>(list.size()) - 1;
}

template <typename Item>
int add_view(tinygltf::Model& model, std::span<const Item> items, int target) {
  std::vector<unsigned char>& data = model.buffers.front().data;
  data.resize((data.size() + 3) / 4 * 4);
  tinygltf::BufferView view;
  view.buffer = 0;
  view.byteOffset = data.size();
  view.byteLength = items.size_bytes();
  view.target = target;
  const auto* bytes = reinterpret_cast<const unsigned char*>(items.data());
  data.insert(data.end(), bytes, bytes + items.size_bytes());
  return append(model.bufferViews, std::move(view));
}

template <typename Item>
int add_accessor(tinygltf::Model& model, const std::vector<Item>& items, int type, int component) {
  const bool indices = type == TINYGLTF_TYPE_SCALAR;
  tinygltf::Accessor accessor;
  accessor.bufferView = add_view<Item>(
      model, items, indices ? TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER : TINYGLTF_TARGET_ARRAY_BUFFER);
  accessor.count = items.size();
  accessor.type = type;
  accessor.componentType = component;
  return append(model.accessors, std::move(accessor));
}

int add_indices(tinygltf::Model& model, const Mesh& mesh) {
  // The largest value of a type is not an index, but restarts a strip.
  if (mesh.positions.size() > std::numeric_limits<std::uint16_t>::max()) {
    return add_accessor(model, mesh.indices, TINYGLTF_TYPE_SCALAR,
                        TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT);
  }
  return add_accessor(model, std::vector<std::uint16_t>(mesh.indices.begin(), mesh.indices.end()),
                      TINYGLTF_TYPE_SCALAR, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT);
}

std::vector<double> list_of(const glm::dvec3& vector) {
  return {vector.x, vector.y, vector.z};
}

tinygltf::Primitive primitive_of(tinygltf::Model& model, const Surface& surface,
                                 const MeshPart& part) {
  const Mesh mesh = build_mesh(part.samples, surface.band);
  std::vector<glm::vec3> positions(mesh.positions.size());
  std::vector<glm::vec2> uvs(mesh.uvs.size());
  for (std::size_t index = 0; index < positions.size(); ++index) {
    positions[index] = part.local(mesh.positions[index]);
    uvs[index] = mesh.uvs[index] - glm::dvec2(0, part.base_v);
  }

  tinygltf::Primitive primitive;
  const auto add = [&](const char* name, const auto& items, int type) {
    primitive.attributes[name] = add_accessor(model, items, type, TINYGLTF_COMPONENT_TYPE_FLOAT);
  };
  add("POSITION", positions, TINYGLTF_TYPE_VEC3);
  model.accessors.back().minValues = list_of(part.local(mesh.min));
  model.accessors.back().maxValues = list_of(part.local(mesh.max));
  add("NORMAL", mesh.normals, TINYGLTF_TYPE_VEC3);
  add("TEXCOORD_0", uvs, TINYGLTF_TYPE_VEC2);
  primitive.indices = add_indices(model, mesh);
  primitive.material = surface.shoulder ? kShoulderMaterial : kRoadMaterial;
  primitive.mode = TINYGLTF_MODE_TRIANGLES;
  return primitive;
}

int add_part(tinygltf::Model& model, const std::string& name, const Surface& surface,
             const MeshPart& part) {
  tinygltf::Mesh mesh;
  mesh.name = name;
  mesh.primitives = {primitive_of(model, surface, part)};
  tinygltf::Node node;
  node.name = name;
  node.mesh = append(model.meshes, std::move(mesh));
  if (part.anchor != glm::dvec3(0)) node.translation = list_of(part.anchor);
  return append(model.nodes, std::move(node));
}

int add_surface(tinygltf::Model& model, const Surface& surface, std::span<const MeshPart> parts) {
  tinygltf::Node parent;
  parent.name = surface.name;
  if (parts.size() == 1) return add_part(model, parent.name, surface, parts.front());
  for (const MeshPart& part : parts) {
    const std::string name = fmt::format("{}_{}", surface.name, parent.children.size());
    parent.children.push_back(add_part(model, name, surface, part));
  }
  return append(model.nodes, std::move(parent));
}

tinygltf::TextureInfo add_texture(tinygltf::Model& model, const Texture& texture, bool nearest) {
  tinygltf::Image image;
  image.name = "road";
  image.mimeType = texture.jpeg ? "image/jpeg" : "image/png";
  image.bufferView = add_view<char>(model, texture.bytes, 0);

  tinygltf::Sampler sampler;
  sampler.magFilter = nearest ? TINYGLTF_TEXTURE_FILTER_NEAREST : TINYGLTF_TEXTURE_FILTER_LINEAR;
  sampler.minFilter = nearest ? TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_NEAREST
                              : TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_LINEAR;
  sampler.wrapS = TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE;
  sampler.wrapT = TINYGLTF_TEXTURE_WRAP_REPEAT;

  tinygltf::Texture entry;
  entry.source = append(model.images, std::move(image));
  entry.sampler = append(model.samplers, std::move(sampler));
  tinygltf::TextureInfo info;
  info.index = append(model.textures, std::move(entry));
  if (!texture.symmetric) {
    // V runs down an image in glTF, so the picture would be mirrored. Turning V over in the
    // material leaves the mesh's UVs and the user's file as they are.
    using tinygltf::Value;
    const Value scale(Value::Array{Value(1.0), Value(-1.0)});
    const std::string& extension = model.extensionsUsed.emplace_back("KHR_texture_transform");
    info.extensions[extension] = Value(Value::Object{{"scale", scale}});
  }
  return info;
}

tinygltf::PbrMetallicRoughness& add_material(tinygltf::Model& model, const char* name) {
  tinygltf::Material& material = model.materials.emplace_back();
  material.name = name;
  material.pbrMetallicRoughness.metallicFactor = 0;
  return material.pbrMetallicRoughness;
}

}  // namespace

void write_glb(const Survey& survey, const Texture& texture, bool nearest, std::ostream& out) {
  const std::vector<Surface> surfaces = surfaces_of(survey.road);
  const std::vector<MeshPart> parts = parts_of(survey);
  const std::size_t vertices = 2 * (survey.samples.size() + parts.size()) * surfaces.size();
  const std::size_t bytes = vertices * kBytesPerVertex + texture.bytes.size();
  if (bytes > kMaxBufferBytes) {
    throw InvalidInput(fmt::format("its {} vertices are too many for a .glb file", vertices));
  }

  tinygltf::Model model;
  model.asset.generator = "Everroad";
  model.buffers.emplace_back().data.reserve(bytes);
  add_material(model, "road").baseColorTexture = add_texture(model, texture, nearest);
  if (surfaces.back().shoulder) {
    const glm::dvec3 colour = glm::convertSRGBToLinear(kShoulder / 255.0);
    add_material(model, "shoulder").baseColorFactor = {colour.x, colour.y, colour.z, 1};
  }
  tinygltf::Scene scene;
  for (const Surface& surface : surfaces) scene.nodes.push_back(add_surface(model, surface, parts));
  model.defaultScene = append(model.scenes, std::move(scene));
  tinygltf::TinyGLTF().WriteGltfSceneToStream(&model, out, /*prettyPrint=*/false,
                                              /*writeBinary=*/true);
}

}  // namespace everroad::output
