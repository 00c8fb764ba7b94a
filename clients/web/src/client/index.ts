export { type ChunkVehicle, Flag } from "./chunk";
export { Client, type ClientOptions } from "./client";
export type { ConnectionState, OpenRequest, Socket } from "./connection";
export type { Point } from "./math";
export type { Motion } from "./motion";
export { type Controls, forwardMps } from "./prediction";
export { propertyOf, type View } from "./view";

export type { Event } from "../gen/everroad/v1/event_pb";
export type { Waypoint } from "../gen/everroad/v1/geometry_pb";
export {
  type Car,
  type CarStatus,
  EndReason,
  type PlayResponse,
  type RaceBoard,
  type RosterEntry,
  Start,
  type Welcome,
} from "../gen/everroad/v1/play_pb";
export { DrivingMode, Manoeuvre } from "../gen/everroad/v1/player_pb";
export { RacePhase, type Standing } from "../gen/everroad/v1/race_pb";
export {
  type Lane,
  type Mesh,
  type Road,
  RoadKind,
  type Segment,
} from "../gen/everroad/v1/road_pb";
export type { Scenario } from "../gen/everroad/v1/scenario_pb";
export { VehicleKind } from "../gen/everroad/v1/vehicle_pb";
export {
  ListWorldsResponseSchema,
  type World,
  WorldMode,
} from "../gen/everroad/v1/world_service_pb";
