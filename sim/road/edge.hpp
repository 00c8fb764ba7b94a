#pragma once

// An edge is a road from one end to the other, with what a game keeps on it. It is stored as it was
// authored, for right-hand traffic, and the left-hand edge is derived from that: 1 - (1 - t) is not
// t in floats, and yet two flips must restore every bit.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <glm/vec3.hpp>

#include "sim/math/fields.hpp"

namespace everroad {

inline constexpr Range kEdgeNameRange{0, 64};
inline constexpr Range kEdgeValueRange{-1e15, 1e15};

struct EndElevations {
  double start = 0;
  double end = 0;

  static void fields(auto& self, auto&& visit) {
    visit("start", self.start, kEdgeValueRange);
    visit("end", self.end, kEdgeValueRange);
  }
};

struct BuildOrder {
  int first = 0;
  int last = 0;

  static void fields(auto& self, auto&& visit) {
    visit("first", self.first);
    visit("last", self.last);
  }
};

/// Something along an edge, such as a driveway, a stop or a parking place.
struct Attachment {
  std::string name;
  std::string kind;
  double t = 0;         ///< The share of the edge's length.
  double offset_m = 0;  ///< From the centre line, positive to its left.

  static void fields(auto& self, auto&& visit) {
    visit("name", self.name, kEdgeNameRange);
    visit("kind", self.kind, kEdgeNameRange);
    visit("t", self.t, Range{0, 1});
    visit("offset_m", self.offset_m, Range{-1000, 1000});
  }
};

/// A value for each end, such as service coverage.
struct EndValues {
  std::string name;
  double start = 0;
  double end = 0;

  static void fields(auto& self, auto&& visit) {
    visit("name", self.name, Range{1, kEdgeNameRange.max});
    visit("start", self.start, kEdgeValueRange);
    visit("end", self.end, kEdgeValueRange);
  }
};

/// What one side of an edge has.
struct Upgrades {
  bool barrier = false;
  bool pavement = false;
  bool parking_strip = false;

  static void fields(auto& self, auto&& visit) {
    visit("barrier", self.barrier);
    visit("pavement", self.pavement);
    visit("parking_strip", self.parking_strip);
  }
};

/// `[spline.edge]`. None of it changes how traffic drives.
struct EdgeData {
  std::optional<EndElevations> elevation_m;  ///< Else the heights of its ends.
  BuildOrder build_order;
  std::vector<Attachment> attachments;
  std::vector<EndValues> end_values;
  Upgrades left;
  Upgrades right;

  static void fields(auto& self, auto&& visit) {
    visit("elevation_m", self.elevation_m);
    visit("build_order", self.build_order);
    visit("attachments", self.attachments, Range{0, 10'000});
    visit("end_values", self.end_values, Range{0, 64});
    visit("left", self.left);
    visit("right", self.right);
  }
};

/// An edge as it is driven now.
struct Edge {
  bool flips_with_handedness = false;
  bool turned_round = false;  ///< It runs from its authored end to its authored start.
  /// Absolute. These three are zero for the highway, which has no ends.
  glm::dvec3 start{};
  glm::dvec3 end{};
  double length_m = 0;
  EdgeData data;                                 ///< With its elevations filled in.
  std::vector<glm::dvec3> attachment_positions;  ///< Absolute, in the order of `data.attachments`.
};

class Road;

/// Throws InvalidInput, beginning with `key`, if two pairs of values share a name.
void check_edge(const std::string& key, const EdgeData& data);
/// The edge that a road is, from its data as authored.
Edge edge_of(const Road& road, const EdgeData& authored, bool flips_with_handedness);

}  // namespace everroad
