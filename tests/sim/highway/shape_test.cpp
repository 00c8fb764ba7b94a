#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <numbers>

#include <glm/geometric.hpp>

#include "sim/highway/highway_shape.hpp"

namespace everroad {
namespace {

struct Measured {
  double swing_deg = 0;
  double grade_percent = 0;
  double radius_m = 1e9;
};

/// From positions alone, at steps of about two metres.
Measured measure(const SegmentShape& shape) {
  const int steps = static_cast<int>(shape.centre.length_m() / 2);
  const auto at = [&](int step) {
    const float share = static_cast<float>(step) / static_cast<float>(steps);
    return glm::dvec3(
        shape.centre.point(shape.centre.locate(shape.centre.length_m() * share)).position);
  };
  Measured found;
  double last_heading = 0;
  for (int step = 1; step <= steps; ++step) {
    const glm::dvec3 chord = at(step) - at(step - 1);
    const double heading = std::atan2(chord.x, chord.z);
    const double level_m = std::hypot(chord.x, chord.z);
    found.swing_deg = std::max(found.swing_deg, std::abs(heading) * 180 / std::numbers::pi);
    found.grade_percent = std::max(found.grade_percent, 100 * std::abs(chord.y) / level_m);
    if (step > 1) {
      found.radius_m = std::min(found.radius_m, level_m / std::abs(heading - last_heading));
    }
    last_heading = heading;
  }
  return found;
}

void expect_joined(const HighwayShape& highway, SegmentId id) {
  const SegmentShape first = highway.segment(id);
  const SegmentShape second = highway.segment(id + 1);
  const Knot& end = first.centre.knots().back();
  const Knot& start = second.centre.knots().front();
  EXPECT_LT(glm::distance(first.anchor + glm::dvec3(end.position), second.anchor), 1e-4) << id;
  EXPECT_EQ(start.position, glm::vec3(0));
  EXPECT_LT(glm::distance(end.tangent, start.tangent), 1e-6) << id;
}

TEST(HighwayShape, EverySegmentBendsWithinTheRangeHoweverFarOut) {
  const HighwayShape highway({.min_curve_deg = 8, .max_curve_deg = 20, .straighten_within_m = 0},
                             3);
  Measured most;
  for (const SegmentId first : {SegmentId{-100}, SegmentId{50'000'000}}) {
    for (SegmentId id = first; id < first + 200; ++id) {
      const Measured found = measure(highway.segment(id));
      EXPECT_GE(found.swing_deg, 7.98) << id;
      EXPECT_LE(found.swing_deg, 20.02) << id;
      EXPECT_LE(found.grade_percent, 4.01) << id;
      EXPECT_LT(std::abs(highway.segment(id).anchor.x), 200) << id;
      most.swing_deg = std::max(most.swing_deg, found.swing_deg);
      most.grade_percent = std::max(most.grade_percent, found.grade_percent);
      expect_joined(highway, id);
    }
  }
  EXPECT_GT(most.swing_deg, 19);
  EXPECT_GT(most.grade_percent, 3.5);
}

TEST(HighwayShape, IsStraightAndLevelNearOriginLinesAndNowhereElse) {
  for (const double length_m : {50.0, 137.3, 200.0, 300.0, 400.0, 500.0}) {
    const HighwaySettings settings{.segment_length_m = length_m, .min_curve_deg = 5};
    const HighwayShape highway(settings, 4);
    for (SegmentId id = -80; id < 80; ++id) {
      const double middle_z = (static_cast<double>(id) + 0.5) * length_m;
      const bool near_line = std::abs(std::remainder(middle_z, 2000)) - length_m / 2 < 500;
      const Measured found = measure(highway.segment(id));
      if (near_line) {
        EXPECT_EQ(found.swing_deg + found.grade_percent, 0) << length_m << " " << id;
      } else {
        EXPECT_GE(found.swing_deg, 4.9) << length_m << " " << id;
      }
      expect_joined(highway, id);
    }
  }
}

TEST(HighwayShape, StylesComeByWeightEachWithItsOwnRange) {
  HighwaySettings settings{.straighten_within_m = 0};
  settings.styles = {{"bridge", 0, 0}, {"canyon", 25, 30, 3}};
  const HighwayShape highway(settings, 5);
  std::map<int, int> seen;
  for (SegmentId id = 0; id < 4000; ++id) {
    const SegmentShape shape = highway.segment(id);
    ++seen[shape.style];
    ASSERT_NEAR(measure(shape).swing_deg, shape.style == 0 ? 0 : 27.5, shape.style == 0 ? 0 : 2.55);
    expect_joined(highway, id);
  }
  EXPECT_EQ(seen.size(), 2U);
  EXPECT_NEAR(seen[1], 3000, 200);
}

TEST(HighwayShape, TheCurveLimitKeepsItsRadius) {
  for (const double length_m : {50.0, 200.0, 350.0, 500.0}) {
    HighwaySettings settings{.segment_length_m = length_m};
    settings.min_curve_deg = settings.max_curve_deg = HighwayShape::most_curve_deg(settings, 80);
    const HighwayShape highway(settings, 6);
    for (SegmentId id = 0; id < 200; ++id) ASSERT_GE(measure(highway.segment(id)).radius_m, 79);
  }
}

TEST(HighwayShape, DependsOnTheSeed) {
  EXPECT_EQ(HighwayShape({}, 1).segment(5).anchor, HighwayShape({}, 1).segment(5).anchor);
  EXPECT_NE(HighwayShape({}, 1).segment(5).anchor, HighwayShape({}, 2).segment(5).anchor);
}

}  // namespace
}  // namespace everroad
