#include "server/export/road/paint.hpp"

namespace everroad::output {

Divider divider_of(const LaneSettings& lanes) {
  if (lanes.median_m > 0) return Divider::kMedianStrip;
  if (lanes.oncoming == 0) return Divider::kNone;
  // Overtaking through an oncoming lane is for roads that have no other way to pass.
  return lanes.count() == 2 ? Divider::kDashedLine : Divider::kDoubleLine;
}

int side_of(const Road& road, Direction direction) {
  return road.left_hand_traffic() ? sign(direction) : -sign(direction);
}

int lane_count(const LaneSettings& lanes, Direction direction) {
  return direction == Direction::kForward ? lanes.forward : lanes.oncoming;
}

std::vector<Stripe> paving_of(const Road& road) {
  const LaneSettings& lanes = road.cross_section();
  std::vector<Stripe> paving{{0, lanes.carriageway_m(), kAsphalt}};
  if (lanes.median_m > 0) paving.push_back({road.divide_m(), lanes.median_m, kMedian});
  if (lanes.shoulder_m > 0) {
    const double offset_m = lanes.paved_m() - lanes.shoulder_m / 2;
    paving.push_back({offset_m, lanes.shoulder_m, kShoulder});
    paving.push_back({-offset_m, lanes.shoulder_m, kShoulder});
  }
  return paving;
}

std::vector<Stripe> lines_of(const Road& road) {
  constexpr double kEdgeInsetM = 0.175;
  constexpr double kDoubleSpacingM = 0.26;
  const LaneSettings& lanes = road.cross_section();
  const Divider divider = divider_of(lanes);
  std::vector<Stripe> lines;
  if (divider == Divider::kDashedLine) {
    lines.push_back({road.divide_m(), kLineWidthM, kYellowPaint, true});
  }
  for (const Direction direction : {Direction::kForward, Direction::kOncoming}) {
    const int count = lane_count(lanes, direction);
    if (count == 0) continue;
    const auto add = [&](double outward_m, const Colour& colour, bool dashed) {
      const double offset_m = side_of(road, direction) * (lanes.median_m / 2 + outward_m);
      lines.push_back({road.divide_m() + offset_m, kLineWidthM, colour, dashed});
    };
    if (divider == Divider::kDoubleLine) {
      add(kDoubleSpacingM / 2, kYellowPaint, false);
    } else if (divider != Divider::kDashedLine) {
      add(kEdgeInsetM, kWhitePaint, false);
    }
    for (int lane = 1; lane < count; ++lane) add(lane * lanes.width_m, kWhitePaint, true);
    add(count * lanes.width_m - kEdgeInsetM, kWhitePaint, false);
  }
  return lines;
}

}  // namespace everroad::output
