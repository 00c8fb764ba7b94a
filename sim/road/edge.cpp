#include "sim/road/edge.hpp"

#include <algorithm>
#include <utility>

#include <glm/common.hpp>

#include "sim/math/invalid_input.hpp"
#include "sim/road/road.hpp"

namespace everroad {
namespace {

glm::dvec3 position_at(const Road& road, double share, double offset_m = 0) {
  const RoadPlace place = road.place_at(share * road.length_m());
  const Segment& segment = road.segment(place.segment);
  const glm::dvec3 local = segment.centre.point(place.spot, static_cast<float>(offset_m)).position;
  // To a tenth of a millimetre, below which floats hold only noise.
  constexpr double kStepsPerM = 1e4;
  return glm::floor((segment.anchor + local) * kStepsPerM + 0.5) / kStepsPerM;
}

void turn_round(EdgeData& data) {
  if (data.elevation_m) std::swap(data.elevation_m->start, data.elevation_m->end);
  std::swap(data.build_order.first, data.build_order.last);
  for (Attachment& attachment : data.attachments) {
    attachment.t = 1 - attachment.t;
    attachment.offset_m = 0 - attachment.offset_m;
  }
  for (EndValues& values : data.end_values) std::swap(values.start, values.end);
}

}  // namespace

void check_edge(const std::string& key, const EdgeData& data) {
  const std::vector<EndValues>& pairs = data.end_values;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const std::size_t first =
        std::ranges::find(pairs, pairs[i].name, &EndValues::name) - pairs.begin();
    if (first == i) continue;
    throw InvalidInput(element_key(key + ".end_values", i) + ".name is that of " +
                       element_key("end_values", first) + ": each pair needs its own");
  }
}

Edge edge_of(const Road& road, const EdgeData& authored, bool flips_with_handedness) {
  Edge edge{.flips_with_handedness = flips_with_handedness,
            .turned_round = road.form().turned_round,
            .data = authored};
  if (edge.turned_round) {
    turn_round(edge.data);
  } else if (road.left_hand_traffic()) {
    std::swap(edge.data.left, edge.data.right);
  }
  if (road.is_finite()) {
    edge.start = position_at(road, 0);
    edge.end = road.form().loop ? edge.start : position_at(road, 1);
    edge.length_m = road.length_m();
    for (const Attachment& attachment : edge.data.attachments) {
      edge.attachment_positions.push_back(position_at(road, attachment.t, attachment.offset_m));
    }
  }
  if (!edge.data.elevation_m) edge.data.elevation_m = {edge.start.y, edge.end.y};
  return edge;
}

}  // namespace everroad
