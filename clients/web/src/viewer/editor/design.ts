// A spline road as it is authored, in its own space, and the changes that take one design to the
// next. A change holds what it replaces. So it can be undone exactly, and can tell whether it still
// applies after someone else has edited the road.

import type { Point } from "../../client";

export type Handle = "in" | "out";

export interface RoadPoint {
  readonly position: Point;
  /** Offsets from the position. Where there is none, the server chooses. */
  readonly in?: Point;
  readonly out?: Point;
  /** Whether the span to the next point is a Bezier, and not a straight line. */
  readonly curved: boolean;
  /** What the server chose when it was last asked. This is no part of what is authored. */
  readonly chosen?: Readonly<Record<Handle, Point>>;
}

export interface RoadSettings {
  readonly closedLoop: boolean;
  /** With none, the road is as wide as its lanes. */
  readonly widthM?: number;
  readonly samplesPerSpan: number;
  readonly tileLengthM: number;
  readonly uvScale: number;
  readonly placement: Readonly<Point & { turnRad: number }>;
}

export interface Design {
  readonly points: readonly RoadPoint[];
  readonly road: RoadSettings;
}

/** With no `before` it adds a point, and with no `after` it removes one. */
export interface PointChange {
  readonly index: number;
  readonly before?: RoadPoint;
  readonly after?: RoadPoint;
}

export interface Change {
  /** How many points the design has that it is meant for. */
  readonly count: number;
  /** Each sees those before it. */
  readonly points: readonly PointChange[];
  readonly road?: { readonly before: RoadSettings; readonly after: RoadSettings };
}

const sameVector = (a?: Point, b?: Point): boolean =>
  a?.x === b?.x && a?.y === b?.y && a?.z === b?.z;

export const samePoint = (a?: RoadPoint, b?: RoadPoint): boolean =>
  a?.curved === b?.curved &&
  sameVector(a?.position, b?.position) &&
  sameVector(a?.in, b?.in) &&
  sameVector(a?.out, b?.out);

export function changedSettings(a: RoadSettings, b: RoadSettings): (keyof RoadSettings)[] {
  const keys = ["closedLoop", "widthM", "samplesPerSpan", "tileLengthM", "uvScale"] as const;
  const placed =
    sameVector(a.placement, b.placement) && a.placement.turnRad === b.placement.turnRad;
  return [...keys.filter((key) => a[key] !== b[key]), ...(placed ? [] : (["placement"] as const))];
}

/** None if what the change replaces is no longer there. */
export function applied(design: Design, change: Change): Design | undefined {
  if (change.count !== design.points.length) return undefined;
  if (change.road && changedSettings(design.road, change.road.before).length > 0) return undefined;
  const points = [...design.points];
  for (const { index, before, after } of change.points) {
    if (before && !samePoint(points[index], before)) return undefined;
    points.splice(index, before ? 1 : 0, ...(after ? [after] : []));
  }
  return { points, road: change.road?.after ?? design.road };
}

const growth = ({ before, after }: PointChange): number => Number(!before) - Number(!after);

const countAfter = ({ count, points }: Change): number =>
  points.reduce((sum, each) => sum + growth(each), count);

export function inverse(change: Change): Change {
  const { points, road } = change;
  return {
    count: countAfter(change),
    points: points
      .map(({ index, before, after }) => ({ index, before: after, after: before }))
      .reverse(),
    road: road && { before: road.after, after: road.before },
  };
}

/** One and then the other. However often a point has moved, it is listed once. */
export function merged(first: Change, second: Change): Change {
  const points = [...first.points];
  for (const next of second.points) {
    let at = points.length - 1;
    while (at >= 0 && points[at].index !== next.index && growth(points[at]) === 0) at--;
    const last = at >= 0 && points[at].index === next.index ? points[at] : undefined;
    if (last?.after && growth(next) === 0) points[at] = { ...last, after: next.after };
    else points.push(next);
  }
  const road =
    first.road && second.road
      ? { before: first.road.before, after: second.road.after }
      : (first.road ?? second.road);
  return { count: first.count, points, road };
}

export const changesNothing = ({ points, road }: Change): boolean =>
  points.every(({ before, after }) => samePoint(before, after)) &&
  (!road || changedSettings(road.before, road.after).length === 0);

/** Where a point of one design is in a later one, if that can be told. */
export function indexAfter(before: Design, after: Design, index: number): number | undefined {
  const point = before.points[index];
  if (samePoint(after.points[index], point)) return index;
  const found = after.points.findIndex((other) => samePoint(other, point));
  if (found >= 0) return found;
  return before.points.length === after.points.length ? index : undefined;
}

/** A point's place bears on the handles that the server chooses for so many to either side. */
const REACH = 2;

/** The points near those that a change touches, as the first and the count of each unbroken run. */
export function runsAround(change: Change): [number, number][] {
  const count = countAfter(change);
  const looped = change.road && change.road.before.closedLoop !== change.road.after.closedLoop;
  const near = new Set<number>();
  for (const index of [...change.points.map((each) => each.index), ...(looped ? [0] : [])]) {
    for (let by = -REACH; by <= REACH; by++) near.add((index + by + count) % count);
  }
  const runs: [number, number][] = [];
  for (const index of [...near].sort((a, b) => a - b)) {
    const run = runs.at(-1);
    if (run && run[0] + run[1] === index) run[1]++;
    else runs.push([index, 1]);
  }
  return runs;
}
