#include "server/host/concern.hpp"

#include <concepts>
#include <variant>

namespace everroad::host {
namespace {

template <typename What, typename... Choice>
concept OneOf = (std::same_as<What, Choice> || ...);

// Each kind of event is named once, so that a new one does not compile until it has its place.

Concern concern_in(const OneOf<PlayerJoined, ProfileChanged> auto& event) {
  return {.everyone = true, .new_in_roster = event.player};
}

Concern concern_in(const OneOf<PlayerLeft, RacePhaseChanged, RacerFinished, RaceResult, RoadEdited,
                               HandednessFlipped> auto& /*event*/) {
  return {.everyone = true};
}

Concern concern_in(
    const OneOf<WindowLaid, SegmentRecycled, WindowTurned, OriginShifted> auto& event) {
  return {.vehicle = event.focus};
}

Concern concern_in(const OneOf<Respawned, Overtook, NearMiss, DistanceDriven> auto& event) {
  return {.vehicle = event.player};
}

Concern concern_in(const OneOf<Overtake, VehiclePlaced, VehicleRemoved> auto& event) {
  return {.vehicle = event.vehicle};
}

Concern concern_in(const Collision& event) {
  return {.vehicle = event.vehicle, .other = event.other, .segment = event.segment};
}

Concern concern_in(const CommandRefused& /*event*/) {
  return {};
}

}  // namespace

Concern concern_of(const Event& event) {
  return std::visit([](const auto& what) { return concern_in(what); }, event.what);
}

}  // namespace everroad::host
