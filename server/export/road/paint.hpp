#pragma once

// How a road is painted, alike in its texture, on its map and in OpenDRIVE.

#include <cstdint>
#include <vector>

#include <glm/vec3.hpp>

#include "sim/road/road.hpp"

namespace everroad::output {

/// In sRGB, from 0 to 255.
using Colour = glm::dvec3;

inline constexpr Colour kAsphalt{83, 86, 95};
inline constexpr Colour kShoulder{104, 107, 116};
inline constexpr Colour kMedian{154, 145, 125};
inline constexpr Colour kWhitePaint{239, 236, 228};
inline constexpr Colour kYellowPaint{247, 189, 56};

inline constexpr double kLineWidthM = 0.15;
inline constexpr double kDashPeriodM = 12;
inline constexpr double kDashShare = 0.4;

/// What parts the two directions.
enum class Divider : std::uint8_t { kNone, kMedianStrip, kDashedLine, kDoubleLine };

/// A band of one colour along the road.
struct Stripe {
  double offset_m;  ///< Of its middle from the centre line, positive to the left.
  double width_m;
  Colour colour;
  bool dashed = false;
};

Divider divider_of(const LaneSettings& lanes);
/// +1 if the lanes of that direction are to the left of the others, else -1.
int side_of(const Road& road, Direction direction);
int lane_count(const LaneSettings& lanes, Direction direction);

/// The carriageway, then any median and shoulders.
std::vector<Stripe> paving_of(const Road& road);
std::vector<Stripe> lines_of(const Road& road);

}  // namespace everroad::output
