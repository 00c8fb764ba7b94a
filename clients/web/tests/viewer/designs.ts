import { applied, type Change, type Design, type RoadPoint } from "../../src/viewer/editor/design";
import type { Reading, Remote } from "../../src/viewer/editor/session";

export const at = (x: number, z: number, y = 0): RoadPoint["position"] => ({ x, y, z });

export const designOf = (points: RoadPoint[], closedLoop = false): Design => ({
  points,
  road: {
    ...{ closedLoop, samplesPerSpan: 12, tileLengthM: 1, uvScale: 1 },
    placement: { ...at(0, 0), turnRad: 0 },
  },
});

/** Along Z, a point every 100 m. */
export const rowOf = (count: number): Design =>
  designOf(Array.from({ length: count }, (_, z) => ({ position: at(0, 100 * z), curved: true })));

export function after(design: Design, change: Change): Design {
  const next = applied(design, change);
  if (!next) throw new Error("the change does not apply");
  return next;
}

/** A server that refuses any point below the ground, and counts what it is asked. */
export class FakeServer implements Remote {
  revision = 0n;
  edits = 0;
  pointsRead = 0;

  constructor(public design: Design) {}

  async read(from: number, count = Infinity): Promise<Reading> {
    await Promise.resolve();
    const points = this.design.points.slice(from, from + count);
    this.pointsRead += points.length;
    return { ...this.design, points, revision: this.revision };
  }

  /** Like the real one, it goes by indexes alone. */
  async edit(change: Change, revision: bigint): Promise<bigint | undefined> {
    await Promise.resolve();
    this.edits++;
    if (revision !== this.revision) return undefined;
    const points = [...this.design.points];
    for (const { index, before, after } of change.points) {
      if (after && after.position.y < 0) throw new Error(`spline.points[${index}]: too low`);
      points.splice(index, before ? 1 : 0, ...(after ? [after] : []));
    }
    this.design = { points, road: change.road?.after ?? this.design.road };
    return ++this.revision;
  }
}
