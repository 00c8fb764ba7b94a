#include "sim/world/survey.hpp"

#include <algorithm>
#include <cmath>

#include "sim/highway/treadmill.hpp"
#include "sim/math/check_ranges.hpp"
#include "sim/spline/ring.hpp"
#include "sim/world/room.hpp"

namespace everroad {
namespace {

/// Adds a segment's own curve, or a part of it. V goes on from the last sample's.
void add_segment(Survey& survey, const Segment& segment, Range along_m) {
  const double from_v = survey.samples.empty() ? 0 : survey.samples.back().v;
  const double length_m = survey.road.is_finite() ? segment.length_m : along_m.max - along_m.min;
  const std::vector<MeshSample> samples =
      mesh_samples(survey.road, segment, from_v, from_v + length_m * survey.v_per_m, along_m);
  // The next segment's first sample is the more exact, being at its anchor.
  if (!survey.samples.empty()) survey.samples.pop_back();
  survey.samples.insert(survey.samples.end(), samples.begin(), samples.end());

  const CurveSpot first = segment.centre.locate(static_cast<float>(along_m.min));
  const CurveSpot last = segment.centre.locate(static_cast<float>(along_m.max));
  for (int span = first.span; span <= last.span; ++span) {
    constexpr double kSliver = 1e-4;
    const double from_t = span == first.span ? first.fraction : 0;
    const double to_t = span == last.span ? last.fraction : 1;
    if (to_t - from_t < kSliver) continue;
    Bezier cubic = segment.centre.span_as_bezier(span).part(from_t, to_t);
    for (glm::dvec3& control : cubic.controls) control += segment.anchor;
    survey.centre_line.push_back(cubic);
  }
}

void survey_spline(Survey& survey, const Scenario& scenario) {
  // With no vehicles to fit, the lanes narrow as far as the road does.
  constexpr double kLeastLaneM = 1e-4;
  const Spline spline(*scenario.spline, scenario.lanes, kLeastLaneM);
  spline.whole_road(survey.road, scenario.left_hand_traffic).apply(survey.road);
  survey.edge =
      edge_of(survey.road, spline.settings().edge, *spline.settings().flips_with_handedness);
  survey.centre_line = spline.centre_line(survey.road);
  survey.samples = spline.samples(survey.road, {0, survey.road.length_m()});
  survey.v_per_m = spline.v_per_m();
  for (std::size_t i = 0; i < spline.settings().points.size(); ++i)
    survey.points.push_back(spline.world_point(i));
}

void survey_ring(Survey& survey, const Scenario& scenario) {
  const RingSettings& ring = *scenario.ring;
  lay_ring(survey.road, ring, scenario.left_hand_traffic && ring_flips(scenario));
  survey.edge = edge_of(survey.road, {}, ring_flips(scenario));
  survey.v_per_m = v_per_m(ring, ring.length_m);
  for (const SegmentSlot slot : survey.road.live()) {
    const Segment& segment = survey.road.segment(slot);
    add_segment(survey, segment, {0, segment.centre.length_m()});
  }
  survey.samples.back() = survey.samples.front();
  survey.samples.back().v = std::floor(ring.length_m * survey.v_per_m + 0.5);
}

void survey_highway(Survey& survey, const Scenario& scenario, Range stretch_m) {
  constexpr double kShortestM = 1;
  constexpr double kSliverM = 0.01;
  check_range("the start of the stretch", stretch_m.min, kStartRange);
  check_range("the length of the stretch", stretch_m.max - stretch_m.min,
              {kShortestM, kLongestSurveyM});
  const HighwaySettings settings = highway_of(scenario);
  const HighwayShape shape(settings, scenario.seed.value_or(0));
  const Treadmill treadmill(settings, scenario.seed.value_or(0));
  Road& road = survey.road;
  survey.edge = edge_of(road, {}, false);
  survey.v_per_m = v_per_m(settings);

  const SegmentId first = treadmill.segment_at(stretch_m.min + kSliverM);
  const SegmentId last = treadmill.segment_at(stretch_m.max - kSliverM);
  road.grow_pool(last - first + 1);
  for (SegmentId id = first; id <= last; ++id) {
    const Segment& segment = road.segment(road.lay(shape.segment(id)));
    const auto along_m = [&](double z) -> double {
      if (z <= segment.anchor.z) return 0;
      if (z >= segment.anchor.z + settings.segment_length_m) return segment.centre.length_m();
      return segment.centre.along_m(treadmill.place_at(road, z)->spot);
    };
    add_segment(survey, segment, {along_m(stretch_m.min), along_m(stretch_m.max)});
  }
}

}  // namespace

Survey survey(const Scenario& scenario, std::optional<Range> stretch_m) {
  validate(scenario);
  if (stretch_m && scenario.has_finite_road()) {
    throw InvalidInput("a stretch can be chosen only of the highway: this road is taken whole");
  }
  Survey found{Road(scenario.lanes, scenario.left_hand_traffic, waypoint_spacing_m(scenario))};
  if (scenario.spline) {
    survey_spline(found, scenario);
  } else if (scenario.ring) {
    survey_ring(found, scenario);
  } else {
    survey_highway(found, scenario, stretch_m.value_or(kDefaultSurveyM));
  }
  return found;
}

}  // namespace everroad
