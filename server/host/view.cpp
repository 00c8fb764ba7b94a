#include "server/host/view.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include "server/host/limits.hpp"
#include "sim/math/check_ranges.hpp"
#include "sim/math/invalid_input.hpp"
#include "sim/world/queries.hpp"

namespace everroad::host {

void check_target(const Target& target, const World& world) {
  if (world.scenario().highway && (target.vehicle || target.point || target.radius_m)) {
    throw InvalidInput(
        "vehicle, point_m and radius_m are for a ring or a spline: on the highway, a view is a "
        "focus's window");
  }
  check_range("radius_m", target.radius_m.value_or(kDefaultViewRadiusM), Range{1, kMaxViewRadiusM});
}

View::View(const Target& target, const World& world)
    : vicinity_(target.radius_m.value_or(kDefaultViewRadiusM)),
      point_(target.point),
      prefers_players_(target.spectator),
      moves_on_(target.spectator || !target.focus) {
  check_target(target, world);
  if (point_) check_point(world);
  if (target.focus) {
    vehicle_ = world.focus(*target.focus).vehicle;
    follows_focus_ = true;
  } else if (target.vehicle) {
    vehicle_ = world.vehicle(*target.vehicle).id;
  } else if (!point_) {
    pick_target(world);
  }
}

void View::look(const World& world, std::vector<SegmentId>& segments) {
  const bool has_lost_focus = follows_focus_ && moves_on_ && !world.has_focus(*vehicle_);
  if (has_lost_focus || (awaits_player_ && world.player_count() > 0)) pick_target(world);
  const Road& road = world.road();
  if (point_) {
    vicinity_.of_point(road, *point_, segments);
  } else if (!vehicle_) {
    vicinity_.of_point(road, start_of(road.segment(road.live().front())), segments);
  } else if (road.is_finite()) {
    vicinity_.of_vehicle(road, world.vehicle(*vehicle_), segments);
  } else {
    const Window window = *world.focus(*vehicle_).window;
    segments.resize(window.segment_count);
    std::iota(segments.begin(), segments.end(), window.first_segment);
  }
}

// A spline may yet be drawn to where the view is, but a ring stays put.
void View::check_point(const World& world) const {
  const double distance_m = closest_point(world, {.point = *point_}).match.distance_m;
  if (world.spline() == nullptr && distance_m > vicinity_.radius_m()) {
    refuse("radius_m", vicinity_.radius_m(),
           fmt::format("the road is {:.1f} m from point_m", distance_m));
  }
}

void View::pick_target(const World& world) {
  const std::vector<Focus> foci = world.foci();
  follows_focus_ = !foci.empty();
  awaits_player_ = prefers_players_ && world.player_count() == 0;
  vicinity_ = Vicinity(vicinity_.radius_m());
  vehicle_.reset();
  if (!follows_focus_) return;
  const auto player = std::ranges::find(foci, false, &Focus::pace_car);
  vehicle_ = (prefers_players_ && player != foci.end() ? *player : foci.front()).vehicle;
}

}  // namespace everroad::host
