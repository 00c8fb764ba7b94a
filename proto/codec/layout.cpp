#include "proto/codec/layout.hpp"

#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

#include "proto/codec/geometry.hpp"
#include "proto/codec/settings.hpp"
#include "sim/math/check_ranges.hpp"
#include "sim/spline/spline.hpp"

namespace everroad::codec {
namespace {

v1::GetSplineResponse spline_without_points(const World& world) {
  const Spline& spline = *world.spline();
  v1::GetSplineResponse response;
  response.set_tick(world.tick());
  response.set_revision(spline.revision());
  response.set_point_count(static_cast<std::uint32_t>(spline.settings().points.size()));
  response.set_length_m(world.road().length_m());
  response.set_turned_round(world.road().form().turned_round);
  v1::SplineSettings& out = *response.mutable_settings();
  SplineSettings::fields(spline.settings(), [&](std::string_view name, const auto& value, auto...) {
    if (name != "points") settings::write_field(value, settings::field_named(out, name), out);
  });
  return response;
}

void write_world_point(const WorldPoint& point, v1::WorldPoint* out) {
  write(point.position, out->mutable_position_m());
  write(point.handle_in, out->mutable_handle_in_m());
  write(point.handle_out, out->mutable_handle_out_m());
}

void write_edge(const Edge& edge, bool has_ends, v1::Edge* out) {
  out->set_flips_with_handedness(edge.flips_with_handedness);
  out->set_turned_round(edge.turned_round);
  if (has_ends) {
    write(edge.start, out->mutable_start_m());
    write(edge.end, out->mutable_end_m());
    out->set_length_m(edge.length_m);
  }
  settings::write(edge.data, *out->mutable_data());
  for (const glm::dvec3& position : edge.attachment_positions) {
    write(position, out->add_attachment_positions_m());
  }
}

}  // namespace

std::function<v1::GetSplineResponse()> answer(const World& world,
                                              const v1::GetSplineRequest& request) {
  const Spline* spline = world.spline();
  if (spline == nullptr) throw NotFound("this world's road is no spline: see [spline]");
  const std::size_t most = request.has_max_points() ? request.max_points() : kPagePoints;
  check_range("max_points", static_cast<double>(most), {0, kPagePoints});
  const std::vector<SplinePoint>& points = spline->settings().points;
  const std::size_t first = std::min<std::size_t>(request.from_point(), points.size());
  const std::size_t end = std::min(first + most, points.size());

  v1::GetSplineResponse start = spline_without_points(world);
  if (end < points.size()) start.set_next_point(static_cast<std::uint32_t>(end));
  std::vector<std::pair<SplinePoint, WorldPoint>> page;
  page.reserve(end - first);
  for (std::size_t i = first; i < end; ++i) page.emplace_back(points[i], spline->world_point(i));

  return [start = std::move(start), page = std::move(page)] {
    v1::GetSplineResponse response = start;
    for (const auto& [authored, in_world] : page) {
      settings::write(authored, *response.mutable_settings()->add_points());
      write_world_point(in_world, response.add_world_points());
    }
    return response;
  };
}

std::function<v1::GetEdgesResponse()> answer(const World& world,
                                             const v1::GetEdgesRequest& /*request*/) {
  return [tick = world.tick(), left_hand_traffic = world.road().left_hand_traffic(),
          has_ends = world.road().is_finite(), edge = world.edge()] {
    v1::GetEdgesResponse response;
    response.set_tick(tick);
    response.set_left_hand_traffic(left_hand_traffic);
    write_edge(edge, has_ends, response.add_edges());
    return response;
  };
}

}  // namespace everroad::codec
