// The curves that a design draws.

import { CubicBezierCurve3, Matrix4, Vector3 } from "three";
import type { Point } from "../../client";
import type { Design, Handle, RoadPoint, RoadSettings } from "./design";

export const vector = (point: Point): Vector3 => new Vector3().copy(point);

export const OTHER = { in: "out", out: "in" } as const;

/** From the road's own space to the world. */
export const placing = ({ placement }: Pick<RoadSettings, "placement">): Matrix4 =>
  new Matrix4().makeRotationY(placement.turnRad).setPosition(vector(placement));

export const spanCount = ({ points, road }: Design): number =>
  points.length - (road.closedLoop ? 0 : 1);

export const following = ({ points }: Design, index: number): number => (index + 1) % points.length;

/** The span that a handle belongs to. At an open end there is none. */
export function spanOf(design: Design, index: number, handle: Handle): number | undefined {
  const span = handle === "out" ? index : (index || design.points.length) - 1;
  return span < spanCount(design) ? span : undefined;
}

/** Whether a handle shapes the road: a straight span has no use for it. */
export function shapes(design: Design, index: number, handle: Handle): boolean {
  const span = spanOf(design, index, handle);
  return span !== undefined && design.points[span].curved;
}

const NONE = { x: 0, y: 0, z: 0 };

/** As authored, or else as the server chose it. */
const handleOf = (point: RoadPoint, handle: Handle): Point =>
  point[handle] ?? point.chosen?.[handle] ?? NONE;

export const offsetOf = (point: RoadPoint, handle: Handle): Vector3 =>
  vector(handleOf(point, handle));

/** At least a handle's length. */
export function reachOf(point: RoadPoint, handle: Handle): number {
  const { x, y, z } = handleOf(point, handle);
  return Math.abs(x) + Math.abs(y) + Math.abs(z);
}

export function curveOf(design: Design, span: number): CubicBezierCurve3 {
  const [from, to] = [design.points[span], design.points[following(design, span)]];
  const [start, end] = [vector(from.position), vector(to.position)];
  return new CubicBezierCurve3(
    start,
    from.curved ? offsetOf(from, "out").add(start) : start.clone().lerp(end, 1 / 3),
    from.curved ? offsetOf(to, "in").add(end) : start.clone().lerp(end, 2 / 3),
    end,
  );
}

/** Where a point added at an open end would carry the road straight on. */
export function beyondEnd(design: Design, end: Handle, distanceM: number): Vector3 {
  const last = end === "out";
  const curve = curveOf(design, last ? spanCount(design) - 1 : 0);
  const way = curve.getTangent(Number(last)).multiplyScalar(last ? distanceM : -distanceM);
  return way.setY(0).add(last ? curve.v3 : curve.v0);
}
