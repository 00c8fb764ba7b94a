// Each thing that a designer can do to a road, as the change that does it.

import type { Point } from "../../client";
import type { Change, Design, Handle, PointChange, RoadPoint, RoadSettings } from "./design";
import { curveOf, following, offsetOf, OTHER, shapes, vector } from "./shape";

export type Joining = "automatic" | "mirrored" | "broken";

/** Handles are in line to within this, after rounding. */
const IN_LINE_RAD = 0.005;
/** What the editor works out is kept to the millimetre, so that the file stays easy to read. */
const STEPS_PER_M = 1000;

export function rounded({ x, y, z }: Point, stepsPerM = STEPS_PER_M): Point {
  // Adding 0 turns -0 into 0.
  const round = (metres: number): number => Math.round(metres * stepsPerM) / stepsPerM + 0;
  return { x: round(x), y: round(y), z: round(z) };
}

const changeOf = ({ points }: Design, ...changes: PointChange[]): Change => ({
  count: points.length,
  points: changes,
});

export function setPoint(design: Design, index: number, fields: Partial<RoadPoint>): Change {
  const before = design.points[index];
  return changeOf(design, { index, before, after: { ...before, ...fields } });
}

export const addPoint = (design: Design, index: number, position: Point): Change =>
  changeOf(design, { index, after: { position: rounded(position), curved: true } });

export const removePoint = (design: Design, index: number): Change =>
  changeOf(design, { index, before: design.points[index] });

export const setRoad = (design: Design, fields: Partial<RoadSettings>): Change => ({
  ...changeOf(design),
  road: { before: design.road, after: { ...design.road, ...fields } },
});

/** A handle that is left out continues the other, so one alone counts as mirrored. */
export function joiningOf(point: RoadPoint): Joining {
  if (!point.in && !point.out) return "automatic";
  if (!point.in || !point.out) return "mirrored";
  const inLine = vector(point.in).angleTo(vector(point.out)) > Math.PI - IN_LINE_RAD;
  return inLine ? "mirrored" : "broken";
}

/** The handles of a point once one has been moved. If mirrored, the other turns and grows with it. */
export function withHandle(
  point: RoadPoint,
  handle: Handle,
  offset: Point,
  mirrored: boolean,
): Pick<RoadPoint, Handle> {
  const [own, other] = [offsetOf(point, handle), offsetOf(point, OTHER[handle])];
  const ratio = own.length() * other.length() > 0 ? other.length() / own.length() : 1;
  const twin = mirrored ? rounded(vector(offset).multiplyScalar(-ratio)) : point[OTHER[handle]];
  return { [handle]: offset, [OTHER[handle]]: twin ?? rounded(other) };
}

export function setJoining(design: Design, index: number, joining: Joining): Change {
  if (joining === "automatic") return setPoint(design, index, { in: undefined, out: undefined });
  const point = design.points[index];
  const lead = shapes(design, index, "out") ? "out" : "in";
  const offset = point[lead] ?? rounded(offsetOf(point, lead));
  return setPoint(design, index, withHandle(point, lead, offset, joining === "mirrored"));
}

/** Adds a point on a span, which keeps its shape: de Casteljau's construction gives the handles. */
export function splitSpan(design: Design, span: number, t: number): Change {
  const curve = curveOf(design, span);
  const position = rounded(curve.getPoint(t));
  if (!design.points[span].curved) {
    return changeOf(design, { index: span + 1, after: { position, curved: false } });
  }
  const shortened = (index: number, handle: Handle, share: number): PointChange => {
    const before = design.points[index];
    const other = OTHER[handle];
    const after = { ...before, [handle]: rounded(offsetOf(before, handle).multiplyScalar(share)) };
    // The server would choose the other handle differently once this one is given.
    const fixOther = joiningOf(before) === "automatic" && shapes(design, index, other);
    const fixed = fixOther ? { [other]: rounded(offsetOf(before, other)) } : {};
    return { index, before, after: { ...after, ...fixed } };
  };
  const middle = curve.v1.clone().lerp(curve.v2, t);
  const left = curve.v0.clone().lerp(curve.v1, t).lerp(middle, t);
  const right = middle.lerp(curve.v2.clone().lerp(curve.v3, t), t);
  const handles = { in: rounded(left.sub(position)), out: rounded(right.sub(position)) };
  return changeOf(
    design,
    shortened(span, "out", t),
    shortened(following(design, span), "in", 1 - t),
    {
      index: span + 1,
      after: { position, ...handles, curved: true },
    },
  );
}
