#pragma once

// The edits of a spline road. Positions are absolute, a handle's too. An index counts from 0 in the
// authored order, whichever way the road is driven, and sees the edits before it in its batch.

#include <cstdint>
#include <optional>
#include <string_view>
#include <variant>

#include "sim/spline/spline_settings.hpp"

namespace everroad {

struct AddPoint {
  static constexpr std::string_view kName = "add_point";

  std::optional<int> index;  ///< That it will have. Else it comes last.
  Xyz position_m;
  std::optional<Xyz> handle_in_m;
  std::optional<Xyz> handle_out_m;
  bool bezier_to_next = true;

  static void fields(auto& self, auto&& visit) {
    visit("index", self.index);
    visit("position_m", self.position_m);
    visit("handle_in_m", self.handle_in_m);
    visit("handle_out_m", self.handle_out_m);
    visit("bezier_to_next", self.bezier_to_next);
  }
};

/// Its handles move with it.
struct MovePoint {
  static constexpr std::string_view kName = "move_point";

  int index = 0;
  Xyz position_m;

  static void fields(auto& self, auto&& visit) {
    visit("index", self.index);
    visit("position_m", self.position_m);
  }
};

struct RemovePoint {
  static constexpr std::string_view kName = "remove_point";

  int index = 0;

  static void fields(auto& self, auto&& visit) { visit("index", self.index); }
};

/// Replaces a point by one as it is written in a scenario, in local space. So an undo is exact.
struct SetPoint {
  static constexpr std::string_view kName = "set_point";

  int index = 0;
  SplinePoint point;

  static void fields(auto& self, auto&& visit) {
    visit("index", self.index);
    visit("point", self.point);
  }
};

enum class Handle : std::uint8_t { kIn, kOut };

struct SetHandle {
  static constexpr std::string_view kName = "set_handle";

  int index = 0;
  Handle handle = Handle::kIn;
  std::optional<Xyz> position_m;  ///< Else it is once more chosen to make the road smooth.

  static void fields(auto& self, auto&& visit) {
    visit("index", self.index);
    visit("handle", self.handle);
    visit("position_m", self.position_m);
  }
};

/// Makes the span from a point to the next a curve or a straight line.
struct SetSpan {
  static constexpr std::string_view kName = "set_span";

  int index = 0;
  bool bezier_to_next = true;

  static void fields(auto& self, auto&& visit) {
    visit("index", self.index);
    visit("bezier_to_next", self.bezier_to_next);
  }
};

/// What is left out stays.
struct SetRoad {
  static constexpr std::string_view kName = "set_road";

  std::optional<bool> closed_loop;
  std::optional<int> samples_per_span;
  std::optional<double> width_m;
  bool width_of_lanes = false;  ///< Puts the width back to its default.
  std::optional<double> tile_length_m;
  std::optional<double> uv_scale;
  std::optional<bool> flips_with_handedness;
  std::optional<Placement> placement;
  std::optional<EdgeData> edge;  ///< As authored, for right-hand traffic. It replaces all of it.

  static void fields(auto& self, auto&& visit) {
    visit("closed_loop", self.closed_loop);
    visit("samples_per_span", self.samples_per_span, kSamplesRange);
    visit("width_m", self.width_m, kRoadWidthRange);
    visit("width_of_lanes", self.width_of_lanes);
    visit("tile_length_m", self.tile_length_m, kTileLengthRange);
    visit("uv_scale", self.uv_scale, kUvScaleRange);
    visit("flips_with_handedness", self.flips_with_handedness);
    visit("placement", self.placement);
    visit("edge", self.edge);
  }
};

struct SplineEdit {
  std::variant<AddPoint, MovePoint, RemovePoint, SetPoint, SetHandle, SetSpan, SetRoad> edit;

  static void fields(auto& self, auto&& visit) { visit("edit", self.edit); }
};

}  // namespace everroad
