import { CubicBezierCurve3, Vector3 } from "three";
import type { Segment, Waypoint } from "../../client";

const ROW_SPACING_M = 8;
const MOST_TURN_RAD = 0.1;
/** How far the true curve may stray from a straight step. */
const MOST_BULGE_M = 0.015;

/** A cut across the road. */
export class Row {
  readonly centre = new Vector3();
  readonly forward = new Vector3();
  /** Level, since the road is not banked. */
  readonly left = new Vector3();

  /** Relative to `origin`, if there is one. */
  clone(origin?: Vector3): Row {
    const row = new Row();
    row.centre.copy(this.centre);
    if (origin) row.centre.sub(origin);
    row.forward.copy(this.forward);
    row.left.copy(this.left);
    return row;
  }

  beside(leftM: number, out: Vector3): Vector3 {
    return out.copy(this.centre).addScaledVector(this.left, leftM);
  }
}

const span = new CubicBezierCurve3();

function setEnd(waypoint: Waypoint, reachM: number, end: Vector3, handle: Vector3): void {
  if (!waypoint.positionM || !waypoint.direction) return;
  end.copy(waypoint.positionM);
  handle.copy(waypoint.direction).multiplyScalar(reachM).add(end);
}

/** The row that is `share` of the way through a segment's waypoints, relative to its anchor. */
export function rowAt(segment: Segment, share: number, row: Row): Row {
  const spans = segment.centreLine.length - 1;
  const index = Math.min(Math.floor(share * spans), spans - 1);
  const reachM = segment.lengthM / spans / 3;
  setEnd(segment.centreLine[index], reachM, span.v0, span.v1);
  setEnd(segment.centreLine[index + 1], -reachM, span.v3, span.v2);
  const t = share * spans - index;
  span.getPoint(t, row.centre);
  // The exact derivative, so that two segments agree on the row that they share.
  row.forward
    .set(0, 0, 0)
    .addScaledVector(span.v0, -((1 - t) ** 2))
    .addScaledVector(span.v1, (1 - t) * (1 - 3 * t))
    .addScaledVector(span.v2, t * (2 - 3 * t))
    .addScaledVector(span.v3, t * t)
    .normalize();
  row.left.set(row.forward.z, 0, -row.forward.x).normalize();
  return row;
}

/** How many even steps draw a segment smoothly. It may bend one way and then the other. */
export function stepsOf({ centreLine, lengthM }: Segment, longestM = ROW_SPACING_M): number {
  let sharpestRad = 0;
  for (let index = 1; index < centreLine.length; index++) {
    const [from, to] = [centreLine[index - 1].direction, centreLine[index].direction];
    if (from && to) sharpestRad = Math.max(sharpestRad, span.v0.copy(from).distanceTo(to));
  }
  const turnRad = sharpestRad * (centreLine.length - 1);
  // The tighter a bend, the more it can turn in a step before that shows.
  const bendSteps = Math.sqrt((lengthM * turnRad) / (8 * MOST_BULGE_M));
  return Math.max(Math.ceil(Math.max(lengthM / longestM, bendSteps, turnRad / MOST_TURN_RAD)), 1);
}

/** Both ends, and the rows between them that make `steps`. */
export const rowsOf = (segment: Segment, steps: number): Row[] =>
  Array.from({ length: steps + 1 }, (_, step) => rowAt(segment, step / steps, new Row()));
