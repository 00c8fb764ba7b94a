// What a world says of its road as a whole: its settings as they are now, its edge and its meshes.

#include <cmath>

#include "sim/spline/spline.hpp"
#include "sim/world/world.hpp"

namespace everroad {
namespace {

Range stretch_of(const Road& road, const Segment& segment) {
  const std::size_t index = road.live_index(road.lane(segment.first_lane).segment);
  return {road.chainage().start_m(index), road.chainage().start_m(index + 1)};
}

}  // namespace

Scenario World::current_scenario() const {
  Scenario now = *given_;
  now.seed = scenario_->seed;
  now.left_hand_traffic = road().left_hand_traffic();
  if (spline_) {
    SplineSettings& spline = now.spline.emplace(spline_->settings());
    if (spline.flips_with_handedness == spline.flips_by_default(now.lanes))
      spline.flips_with_handedness.reset();
  }

  // What the script has done to the road is now in the road.
  std::vector<bool> done(now.script.size());
  for (std::size_t i = 0; i < script_done_; ++i) done[script_order_[i]] = true;
  std::vector<TimedCommand> script;
  for (std::size_t i = 0; i < now.script.size(); ++i) {
    Command& command = now.script[i].command;
    auto* edit = std::get_if<EditSpline>(&command);
    if (done[i] && (edit != nullptr || std::holds_alternative<FlipHandedness>(command))) continue;
    if (edit != nullptr && edit->revision) {
      // One that is already outdated would only be refused.
      if (*edit->revision < spline_->revision()) continue;
      *edit->revision -= spline_->revision();
    }
    script.push_back(std::move(now.script[i]));
  }
  now.script = std::move(script);
  return now;
}

Edge World::edge() const {
  return edge_of(road(), spline_ ? spline_->settings().edge : EdgeData{}, flips_with_handedness());
}

Mesh World::mesh(const Segment& segment) const {
  const Band band = Band::centred(road().surface_m());
  if (spline_) return build_mesh(spline_->samples(road(), stretch_of(road(), segment)), band);
  const auto [from_v, to_v] = v_range(segment);
  return build_mesh(mesh_samples(road(), segment, from_v, to_v), band);
}

Range World::v_range(const Segment& segment) const {
  if (spline_) return spline_->v_range(road(), stretch_of(road(), segment));
  if (scenario_->ring) {
    const double rate = v_per_m(*scenario_->ring, road().length_m());
    const auto [from_m, to_m] = stretch_of(road(), segment);
    return {from_m * rate, to_m * rate};
  }
  // Nothing is summed along the highway. So V at a seam goes by Z, and a bend, which is longer, has
  // as many whole tiles more as come nearest.
  const HighwaySettings& settings = *scenario_->highway;
  const double rate = v_per_m(settings);
  const auto seam_v = [&](SegmentId id) {
    return static_cast<double>(id) * (settings.segment_length_m * rate);
  };
  const double more =
      std::floor((segment.centre.length_m() - settings.segment_length_m) * rate + 0.5);
  return {seam_v(segment.id), seam_v(segment.id + 1) + more};
}

}  // namespace everroad
