// Designs and changes, from and to the protocol's messages.

import type { MessageInitShape } from "@bufbuild/protobuf";
import { Matrix4, Vector3 } from "three";
import type { Point } from "../../client";
import type { GetSplineResponse } from "../../gen/everroad/v1/query_service_pb";
import type { SplineEditSchema } from "../../gen/everroad/v1/spline_pb";
import { type Change, changedSettings, type PointChange, type RoadPoint } from "./design";
import type { Reading } from "./session";

type Edit = NonNullable<MessageInitShape<typeof SplineEditSchema>["edit"]>;

const plain = ({ x = 0, y = 0, z = 0 }: Partial<Point> = {}): Point => ({ x, y, z });

export function readingOf({ revision, settings, worldPoints }: GetSplineResponse): Reading {
  if (!settings) throw new Error("the server has sent no spline");
  const { closedLoop = false, samplesPerSpan = 0, tileLengthM = 0, uvScale = 0, widthM } = settings;
  const placement = { ...plain(settings.placement), turnRad: settings.placement?.turnRad ?? 0 };
  const turnBack = new Matrix4().makeRotationY(-placement.turnRad);
  const points = settings.points.map((point, index): RoadPoint => {
    const { positionM, handleInM, handleOutM } = worldPoints[index];
    const offset = (handle?: Point): Point =>
      new Vector3().subVectors(plain(handle), plain(positionM)).applyMatrix4(turnBack);
    return {
      position: plain(point),
      in: point.handleIn && plain(point.handleIn),
      out: point.handleOut && plain(point.handleOut),
      curved: point.bezierToNext ?? true,
      chosen: { in: offset(handleInM), out: offset(handleOutM) },
    };
  });
  const road = { closedLoop, samplesPerSpan, tileLengthM, uvScale, widthM, placement };
  return { revision, points, road };
}

/** Points are set as authored, since a trip through the world's space would round them. */
function pointEdits({ index, before, after }: PointChange, origin: Point): Edit[] {
  if (!after) return [{ case: "removePoint", value: { index } }];
  const { position, curved } = after;
  const point = { ...position, handleIn: after.in, handleOut: after.out, bezierToNext: curved };
  const set: Edit = { case: "setPoint", value: { index, point } };
  return before ? [set] : [{ case: "addPoint", value: { index, positionM: plain(origin) } }, set];
}

/** `origin` is that of the road's own space, where a new point waits until it is set. */
export function editsOf({ points, road }: Change, origin: Point): { edit: Edit }[] {
  const edits = points.flatMap((each) => pointEdits(each, origin));
  if (road) {
    // The server rebuilds the whole road for some settings, so only those that differ are named.
    const keys = changedSettings(road.before, road.after);
    const settings = Object.fromEntries(keys.map((key) => [key, road.after[key]]));
    const widthOfLanes = keys.includes("widthM") && road.after.widthM === undefined;
    edits.push({ case: "setRoad", value: { ...settings, ...(widthOfLanes && { widthOfLanes }) } });
  }
  return edits.map((edit) => ({ edit }));
}

/** The points that a refusal speaks of. */
export const pointsNamedIn = (message: string): number[] =>
  [...message.matchAll(/points\[(\d+)\]/g)].map((match) => Number(match[1]));
