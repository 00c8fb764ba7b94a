#pragma once

// The calls of QueryService, but for those in layout.hpp. Each throws InvalidInput or NotFound.

#include "everroad/v1/query_service.pb.h"
#include "sim/world/world.hpp"

namespace everroad::codec {

/// A page ends with the segment that reaches these. It is written between two ticks, so it is far
/// smaller than the 4 MB that gRPC's clients take.
inline constexpr int kPageWaypoints = 5000;
inline constexpr int kPageSegments = 500;
inline constexpr int kPageVehicles = 10'000;

v1::GetPathResponse answer(const World& world, const v1::GetPathRequest& request);
v1::GetSegmentResponse answer(const World& world, const v1::GetSegmentRequest& request);
v1::GetMeshResponse answer(const World& world, const v1::GetMeshRequest& request);
v1::FindSegmentResponse answer(const World& world, const v1::FindSegmentRequest& request);
v1::FindClosestPointResponse answer(const World& world, const v1::FindClosestPointRequest& request);
v1::FindClosestWaypointResponse answer(const World& world,
                                       const v1::FindClosestWaypointRequest& request);
v1::GetDirectionAheadResponse answer(const World& world,
                                     const v1::GetDirectionAheadRequest& request);
v1::FindVehicleAheadResponse answer(const World& world, const v1::FindVehicleAheadRequest& request);
v1::GetVehicleResponse answer(const World& world, const v1::GetVehicleRequest& request);
v1::ListVehiclesResponse answer(const World& world, const v1::ListVehiclesRequest& request);
v1::GetFocusResponse answer(const World& world, const v1::GetFocusRequest& request);
v1::ListFociResponse answer(const World& world, const v1::ListFociRequest& request);
v1::ListPlayersResponse answer(const World& world, const v1::ListPlayersRequest& request);
v1::GetRaceResponse answer(const World& world, const v1::GetRaceRequest& request);

}  // namespace everroad::codec
