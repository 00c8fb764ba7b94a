#include "clients/cpp/ctl/subcommands.hpp"

#include "everroad/v1/query_service.pb.h"
#include "everroad/v1/world_service.pb.h"

namespace everroad::ctl {
namespace {

Argument as_created() {
  return {"--as-created", "as_created", "As the world was made, before any edit or flip"};
}

template <typename Message>
Subcommand subcommand(const char* name, const char* help, std::vector<Argument> arguments = {},
                      const char* shown = "") {
  return {name, help, &Message::default_instance(), std::move(arguments), shown};
}

}  // namespace

Subcommand watch_subcommand() {
  return subcommand<v1::WatchRequest>(
      "watch", "Print a world's stream: the whole view, then a frame a line",
      {{"--lane-state", "lane_state", "Give every vehicle's whole lane state"},
       {"--meshes", "meshes", "Give each segment's mesh"},
       {"--focus", "focus", "Follow this player's car (default: the first)"},
       {"--vehicle", "vehicle", "On a finite road, follow this vehicle"},
       {"--point", "point_m", "On a finite road, watch around this point"},
       {"--radius", "radius_m", "On a finite road, how far to see, in metres (default 1000)"}});
}

Subcommand create_subcommand() {
  return subcommand<v1::CreateWorldRequest>(
      "create", "Create a world",
      {{"NAME", "name", "Letters, digits, '-', '_' and '.'"},
       {"--seed", "seed", "Replaces the scenario's seed. With neither, the server draws one"}});
}

Subcommand delete_subcommand() {
  return subcommand<v1::DeleteWorldRequest>("delete", "Delete a world, which must be named",
                                            {{"[NAME]", "world", "The world's name"}});
}

Subcommand save_subcommand() {
  return subcommand<v1::GetScenarioRequest>(
      "save", "Write a world's scenario to a file, with its road as it is now", {as_created()});
}

Subcommand step_subcommand() {
  return subcommand<v1::StepWorldRequest>("step", "Run a lock-step or paused world",
                                          {{"[TICKS]", "ticks", "How many ticks (default 1)"}});
}

std::vector<Subcommand> world_subcommands() {
  return {
      subcommand<v1::ListWorldsRequest>("list", "Describe every world", {}, "worlds"),
      subcommand<v1::GetWorldRequest>("get", "Give a world's tick, hash and statistics", {},
                                      "world"),
      subcommand<v1::GetScenarioRequest>("scenario", "Give a world's scenario, with its defaults",
                                         {as_created()}, "scenario"),
      subcommand<v1::PauseWorldRequest>("pause", "Stop a world's clock", {}, "world"),
      subcommand<v1::ResumeWorldRequest>("resume", "Start it again", {}, "world"),
  };
}

std::vector<Subcommand> query_subcommands() {
  const Argument vehicle{"--vehicle", "vehicle", "The id of a vehicle"};
  const Argument point{"--point", "point_m", "An absolute point, in metres"};
  const Argument segment{"ID", "segment", "The segment's id"};
  const std::vector<Argument> search{
      {"POINT", point.field, point.help},
      {"--lane", "lane", "Search this lane in place of the centre line"},
      {"--near-focus", "near_focus", "Search only around this focus, if the point is near it"}};
  return {
      subcommand<v1::GetPathRequest>("path", "The centre line, a segment a line", {}, "segments"),
      subcommand<v1::GetSegmentRequest>("segment", "One segment, with its lanes", {segment}),
      subcommand<v1::GetMeshRequest>("mesh", "One segment's surface", {segment}),
      subcommand<v1::GetEdgesRequest>("edges", "The road's edges, as they are driven now"),
      subcommand<v1::GetSplineRequest>(
          "spline", "A spline's settings, revision and points, a page a line",
          {{"--from", "from_point", "Begin at the point of this index"},
           {"--max", "max_points", "Give one page, of at most this many points"}}),
      subcommand<v1::FindSegmentRequest>(
          "find-segment", "The segment that holds a point or a vehicle", {point, vehicle}),
      subcommand<v1::FindClosestPointRequest>("closest-point",
                                              "The closest point on the path or a lane", search),
      subcommand<v1::FindClosestWaypointRequest>(
          "closest-waypoint", "The closest waypoint of the path or a lane", search),
      subcommand<v1::GetDirectionAheadRequest>(
          "direction-ahead", "The road's general direction ahead",
          {{"--focus", "focus", "From this focus (default: the first)"},
           point,
           {"--distance", "distance_m", "How far to look, in metres (default 500)"}}),
      subcommand<v1::FindVehicleAheadRequest>(
          "vehicle-ahead", "The nearest vehicle ahead of a vehicle, or of a point on a lane",
          {vehicle, point, {"--lane", "lane", "The lane to search from --point"}}),
      subcommand<v1::GetVehicleRequest>("vehicle", "One vehicle, with its whole lane state",
                                        {{"ID", vehicle.field, vehicle.help}}),
      subcommand<v1::ListVehiclesRequest>("vehicles", "Every vehicle and obstacle", {}, "vehicles"),
      subcommand<v1::GetFocusRequest>("focus", "One focus, with its origin and closest point",
                                      {{"[ID]", "focus", "Its id (default: the first)"}}),
      subcommand<v1::ListFociRequest>("foci", "Every focus", {}, "foci"),
      subcommand<v1::ListPlayersRequest>("players", "Every player, with its score", {}, "players"),
      subcommand<v1::GetRaceRequest>("race", "The race, with its standings"),
  };
}

std::vector<Subcommand> command_subcommands() {
  const Argument id{"ID", "vehicle", "The vehicle's id"};
  const Argument at{"AT", "at_m", "Metres along Z on the highway, or along a finite road"};
  const Argument lane{"--lane", "lane", "The lane's index"};
  const Argument length{"--length", "length_m", "Its length, in metres"};
  const Argument player{"ID", "player", "The player's id"};
  const Argument near{"--near", "near_player", "Beside this player, or the pace car"};
  const Argument property{"--property", "properties",
                          "Set a property, or remove it with no VALUE. It can be repeated"};
  return {
      subcommand<v1::PlaceVehicle>(
          "place-vehicle", "Put a car or a truck on the road",
          {at,
           lane,
           length,
           {"--speed", "speed_mps", "The speed that it starts with, in m/s"},
           {"--desired-speed", "desired_speed_mps", "The speed that it wants, in m/s"},
           {"--truck", "truck", "Make it a truck"},
           {"--keep-lane", "keep_lane", "It never changes lane by itself"}}),
      subcommand<v1::PlaceObstacle>(
          "place-obstacle", "Block a lane",
          {at, lane, length, {"--width", "width_m", "Its width, in metres"}}),
      subcommand<v1::RemoveVehicle>("remove-vehicle", "Remove a vehicle or an obstacle", {id}),
      subcommand<v1::MoveVehicle>("move-vehicle", "Lift a vehicle to another place or lane",
                                  {id, {"--at", at.field, at.help}, lane}),
      subcommand<v1::SetSpeed>("set-speed", "Set the speed that a vehicle wants",
                               {id,
                                {"SPEED", "speed_mps", "In m/s"},
                                {"--at-once", "at_once", "Also set the speed that it has"}}),
      subcommand<v1::ChangeLane>("change-lane", "Begin a lane change, or give one up",
                                 {id, {"LANE", lane.field, lane.help}}),
      subcommand<v1::SetDensity>("set-density", "Change how much traffic there is",
                                 {{"DENSITY", "density_per_lane_km", "Vehicles a lane-km"}}),
      subcommand<v1::JoinPlayer>(
          "join-player", "Add a player, which stays until it is removed",
          {{"[NAME]", "name", "The name that clients show"},
           {"--class", "vehicle_class", "One of the scenario's vehicle classes (default: car)"},
           {"--mode", "mode", "How it is driven (default: autopilot)"},
           near,
           {"--at", "start_m", at.help},
           lane,
           {"--speed", "cruise_speed_mps", "The speed that it wants, in m/s (default: the limit)"},
           property}),
      subcommand<v1::RemovePlayer>("remove-player", "Remove a player", {player}),
      subcommand<v1::Drive>(
          "drive", "Give a player's input, which stands until the next",
          {player,
           {"--mode", "mode", "How it is driven from now on"},
           {"--steering", "steering", "Free: from -1 (right) to 1 (left)"},
           {"--throttle", "throttle", "Free: from 0 to 1"},
           {"--brake", "brake", "Free: from 0 to 1"},
           {"--reverse", "reverse", "Free: go into reverse gear"},
           {"--speed", "speed_mps", "Assist and autopilot: the speed that it wants, in m/s"},
           {"--manoeuvre", "manoeuvre", "Assist: do this once, when it is safe"},
           {"--hold", "hold_s", "Brake to a halt after this many seconds, unless on autopilot"}}),
      subcommand<v1::Respawn>("respawn", "Put a player's car back on the road, mended",
                              {player, near}),
      subcommand<v1::SetProfile>("set-profile", "Change a player's name or properties",
                                 {player, {"--name", "name", "Its new name"}, property}),
      subcommand<v1::StartRace>("start-race", "Put every player on the grid, and count down"),
      subcommand<v1::FlipHandedness>(
          "flip-handedness", "Change the side that traffic drives on",
          {{"[SIDE]", "left_hand_traffic", "The side to keep to (default: the other one)",
            Words{"left", "right"}}}),
  };
}

std::vector<Subcommand> edit_subcommands() {
  const Argument index{"INDEX", "index", "The point's index, from 0"};
  const Argument position{"POSITION", "position_m", "Where it goes: absolute, in metres"};
  const Words spans{"bezier", "straight"};
  return {
      subcommand<v1::AddPoint>(
          "add-point", "Add a point to a spline",
          {position,
           {"--index", "index", "The index that it will have (default: the last)"},
           {"--handle-in", "handle_in_m", "Where its incoming handle goes: absolute"},
           {"--handle-out", "handle_out_m", "Where its outgoing handle goes: absolute"},
           {"--span", "bezier_to_next", "The span to the next point (default: bezier)", spans}}),
      subcommand<v1::MovePoint>("move-point", "Move a point, with its handles", {index, position}),
      subcommand<v1::RemovePoint>("remove-point", "Remove a point", {index}),
      subcommand<v1::SetHandle>(
          "set-handle", "Move one handle of a point",
          {index,
           {"HANDLE", "handle", "Which one"},
           {"[POSITION]", "position_m", "Absolute (default: chosen to make the road smooth)"}}),
      subcommand<v1::SetSpan>("set-span", "Make the span after a point a curve or a straight line",
                              {index, {"KIND", "bezier_to_next", "What it becomes", spans}}),
      subcommand<v1::SetRoad>(
          "set-road", "Change a spline as a whole",
          {{"--loop", "closed_loop", "Close the loop, or open it", Words{"closed", "open"}},
           {"--samples", "samples_per_span", "How many steps of each span the mesh takes"},
           {"--width", "width_m", "The mesh's width, in metres"},
           {"--width-of-lanes", "width_of_lanes", "Put the width back to that of the lanes"},
           {"--tile-length", "tile_length_m", "The length of a tile of its texture, in metres"},
           {"--uv-scale", "uv_scale", "Multiplies V"},
           {"--flips", "flips_with_handedness", "Whether a flip turns it round",
            Words{"yes", "no"}},
           {"--placement", "placement", "Where its local space lies, and its turn in radians"}}),
  };
}

}  // namespace everroad::ctl
