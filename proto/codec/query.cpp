#include "proto/codec/query.hpp"

#include <algorithm>

#include "proto/codec/geometry.hpp"
#include "proto/codec/player.hpp"
#include "proto/codec/road.hpp"
#include "proto/codec/vehicle.hpp"
#include "sim/math/invalid_input.hpp"
#include "sim/world/queries.hpp"

namespace everroad::codec {
namespace {

template <typename Response>
Response stamped(const World& world) {
  Response response;
  response.set_tick(world.tick());
  return response;
}

/// Where in `Road::live()` a page begins. The highway moves on between two pages, but its ids rise.
std::size_t page_start(const World& world, SegmentId id) {
  const Road& road = world.road();
  if (road.is_finite()) return road.live_index(road.find(live_segment(world, id).id));
  const auto id_of = [&](SegmentSlot slot) { return road.segment(slot).id; };
  return std::ranges::lower_bound(road.live(), id, {}, id_of) - road.live().begin();
}

/// Hands `add` one live segment after another, until it says that the page is full.
void fill_page(const World& world, const auto& request, auto& response, const auto& add) {
  const Road& road = world.road();
  const auto live = road.live();
  std::size_t next = request.has_from_segment() ? page_start(world, request.from_segment()) : 0;
  for (bool full = false; next < live.size() && !full; ++next) full = add(road.segment(live[next]));
  if (next < live.size()) response.set_next_segment(road.segment(live[next]).id);
}

PathSearch search_of(const auto& request) {
  if (!request.has_point_m()) throw InvalidInput("point_m is missing");
  PathSearch search{.point = from_message(request.point_m())};
  if (request.has_lane()) search.lane = request.lane();
  if (request.has_near_focus()) search.near_focus = request.near_focus();
  return search;
}

v1::SearchScope scope_message(SearchScope scope) {
  return scope == SearchScope::kNearFocus ? v1::SEARCH_SCOPE_NEAR_FOCUS
                                          : v1::SEARCH_SCOPE_WHOLE_PATH;
}

VehicleId named_or_first_focus(const World& world, const auto& request) {
  if (request.has_focus()) return request.focus();
  const std::vector<Focus> foci = world.foci();
  if (foci.empty()) throw NotFound("this world has no focus");
  return foci.front().vehicle;
}

void require_point_or_vehicle(const auto& request) {
  if (!request.has_point_m() && !request.has_vehicle()) {
    throw InvalidInput("one of point_m and vehicle must be set");
  }
}

}  // namespace

v1::GetPathResponse answer(const World& world, const v1::GetPathRequest& request) {
  auto response = stamped<v1::GetPathResponse>(world);
  response.set_closed_loop(world.road().form().loop);
  int waypoints = 0;
  fill_page(world, request, response, [&](const Segment& segment) {
    if (!segment.on_path) return false;
    v1::Segment* out = response.add_segments();
    write_without_lanes(segment, world, out);
    waypoints += out->centre_line_size();
    return waypoints >= kPageWaypoints || response.segments_size() >= kPageSegments;
  });
  return response;
}

v1::GetSegmentResponse answer(const World& world, const v1::GetSegmentRequest& request) {
  auto response = stamped<v1::GetSegmentResponse>(world);
  const Segment& segment = live_segment(world, request.segment());
  write(segment, world, response.mutable_segment());
  response.set_on_path(segment.on_path);
  return response;
}

v1::GetMeshResponse answer(const World& world, const v1::GetMeshRequest& request) {
  auto response = stamped<v1::GetMeshResponse>(world);
  const Segment& segment = live_segment(world, request.segment());
  write(segment.anchor, response.mutable_anchor_m());
  write_mesh(segment, world, response.mutable_mesh());
  return response;
}

v1::FindSegmentResponse answer(const World& world, const v1::FindSegmentRequest& request) {
  require_point_or_vehicle(request);
  auto response = stamped<v1::FindSegmentResponse>(world);
  const std::optional<SegmentMatch> match =
      request.has_vehicle() ? segment_holding(world, request.vehicle())
                            : segment_holding(world, from_message(request.point_m()));
  if (match) {
    v1::SegmentMatch* out = response.mutable_match();
    out->set_segment(match->segment);
    out->set_offset_m(match->offset_m);
    out->set_on_road(match->on_road);
  }
  return response;
}

v1::FindClosestPointResponse answer(const World& world,
                                    const v1::FindClosestPointRequest& request) {
  auto response = stamped<v1::FindClosestPointResponse>(world);
  const auto [point, scope] = closest_point(world, search_of(request));
  write(point, response.mutable_point());
  response.set_scope(scope_message(scope));
  return response;
}

v1::FindClosestWaypointResponse answer(const World& world,
                                       const v1::FindClosestWaypointRequest& request) {
  auto response = stamped<v1::FindClosestWaypointResponse>(world);
  const auto [waypoint, scope] = closest_waypoint(world, search_of(request));
  write(waypoint.point, response.mutable_point());
  response.set_scope(scope_message(scope));
  response.set_index(waypoint.index);
  return response;
}

v1::GetDirectionAheadResponse answer(const World& world,
                                     const v1::GetDirectionAheadRequest& request) {
  auto response = stamped<v1::GetDirectionAheadResponse>(world);
  const double distance_m = request.has_distance_m() ? request.distance_m() : kDefaultLookAheadM;
  const glm::vec3 direction =
      request.has_point_m()
          ? direction_ahead(world, from_message(request.point_m()), distance_m)
          : direction_ahead(world, named_or_first_focus(world, request), distance_m);
  write(direction, response.mutable_direction());
  response.set_heading_rad(heading_of(direction));
  return response;
}

v1::FindVehicleAheadResponse answer(const World& world,
                                    const v1::FindVehicleAheadRequest& request) {
  require_point_or_vehicle(request);
  if (request.has_lane() != request.has_point_m()) {
    throw InvalidInput("lane must be set with point_m, and only with it");
  }
  auto response = stamped<v1::FindVehicleAheadResponse>(world);
  const std::optional<VehicleAhead> ahead =
      request.has_vehicle() ? vehicle_ahead(world, request.vehicle())
                            : vehicle_ahead(world, from_message(request.point_m()), request.lane());
  if (ahead) {
    write(ahead->vehicle, response.mutable_vehicle());
    response.set_gap_m(ahead->gap_m);
  }
  return response;
}

v1::GetVehicleResponse answer(const World& world, const v1::GetVehicleRequest& request) {
  auto response = stamped<v1::GetVehicleResponse>(world);
  write(world.vehicle(request.vehicle()), response.mutable_vehicle());
  return response;
}

v1::ListVehiclesResponse answer(const World& world, const v1::ListVehiclesRequest& request) {
  auto response = stamped<v1::ListVehiclesResponse>(world);
  std::vector<VehicleState> vehicles;
  fill_page(world, request, response, [&](const Segment& segment) {
    world.vehicles_on(segment, vehicles);
    return std::ssize(vehicles) >= kPageVehicles;
  });
  for (const VehicleState& vehicle : vehicles) write(vehicle, response.add_vehicles());
  return response;
}

v1::GetFocusResponse answer(const World& world, const v1::GetFocusRequest& request) {
  auto response = stamped<v1::GetFocusResponse>(world);
  write(world.focus(named_or_first_focus(world, request)), world, response.mutable_focus());
  return response;
}

v1::ListFociResponse answer(const World& world, const v1::ListFociRequest& /*request*/) {
  auto response = stamped<v1::ListFociResponse>(world);
  for (const Focus& focus : world.foci()) write(focus, world, response.add_foci());
  return response;
}

v1::ListPlayersResponse answer(const World& world, const v1::ListPlayersRequest& /*request*/) {
  auto response = stamped<v1::ListPlayersResponse>(world);
  for (const Focus& focus : world.foci()) {
    if (!focus.pace_car) write(focus, world, response.add_players());
  }
  return response;
}

v1::GetRaceResponse answer(const World& world, const v1::GetRaceRequest& /*request*/) {
  const std::optional<RaceStatus> race = world.race();
  if (!race) throw NotFound("this world holds no race: its scenario has no [race] table");
  auto response = stamped<v1::GetRaceResponse>(world);
  write(*race, response.mutable_race());
  for (const Standing& standing : world.standings()) {
    v1::Standing* out = response.add_standings();
    write(standing, out);
    if (world.has_focus(standing.player)) out->set_name(world.focus(standing.player).profile->name);
  }
  return response;
}

}  // namespace everroad::codec
