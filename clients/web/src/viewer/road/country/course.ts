import { Box2, Vector2, type Vector3 } from "three";
import type { Road, Segment } from "../../../client";
import { type Row, rowsOf, stepsOf } from "../centre_line";
import { edgesOf } from "../cross_section";
import { POST_SPACING_M } from "../fence";
import { type MeshStep, mitresOf } from "./mitre";

/** Parts of the road whose heights differ by less than this meet, and do not pass over each other. */
const HEADROOM_M = 4.5;
/** Rows that are closer than this say nothing of a bend, since their positions are rounded. */
const LEAST_GAP_M = 0.25;
const SEAM_M = 0.01;

const spot = new Vector2();

/** A segment of a finite road, as absolute rows. */
export class Course {
  readonly rows: Row[];
  readonly mitres: MeshStep[];
  /** The rows, and others at the corners of the mitres: all that the ground must stay under. */
  readonly footing: Row[];
  readonly stepM: number;
  readonly pavedM: number;
  readonly gravelM: number;
  readonly fenceM: number;
  readonly middle: Vector3;
  /** Seen from above, out to the fence. Its y is the world's z. */
  readonly bounds = new Box2();
  /** Whether an open road ends at its first row, and at its last. */
  readonly ends: readonly [boolean, boolean];

  constructor(
    readonly segment: Segment,
    road: Road,
  ) {
    this.mitres = mitresOf(segment);
    // More rows come closer to the very tip of a mitre.
    const steps = stepsOf(segment, POST_SPACING_M) * (this.mitres.length > 0 ? 2 : 1);
    this.rows = rowsOf(segment, steps);
    this.stepM = segment.lengthM / steps;
    ({ pavedM: this.pavedM, gravelM: this.gravelM, fenceM: this.fenceM } = edgesOf(segment));
    for (const { centre } of this.rows) {
      if (segment.anchorM) centre.add(segment.anchorM);
    }
    const corners = this.mitres.flat().flatMap((row) =>
      [-this.pavedM, this.pavedM].map((leftM) => {
        const corner = row.clone();
        row.beside(leftM, corner.centre);
        corner.left.normalize();
        return corner;
      }),
    );
    this.footing = [...this.rows, ...corners];
    for (const { centre } of this.footing) this.bounds.expandByPoint(spot.set(centre.x, centre.z));
    this.bounds.expandByScalar(this.fenceM);
    this.middle = this.rows[steps >> 1].centre;
    this.ends = endsOf(segment, road);
  }

  /** From the road's start to a row. An edit further back changes this. */
  alongM(row: number): number {
    return (this.segment.startM ?? 0) + row * this.stepM;
  }
}

export function endsOf({ startM = 0, lengthM }: Segment, road: Road): [boolean, boolean] {
  const afterM = (road.lengthM ?? Infinity) - startM - lengthM;
  return [!road.loop && startM < SEAM_M, !road.loop && afterM < SEAM_M];
}

export function coursesNear(courses: readonly Course[], bounds: Box2, marginM: number): Course[] {
  const wider = bounds.clone().expandByScalar(marginM);
  return courses.filter((course) => course.bounds.intersectsBox(wider));
}

/**
 * How far to one side of a row the ground is still nearer to it than to any other road of its level.
 * Inside a bend that is the radius, between two roads half the gap, and in a crossing next to nothing.
 */
export function roomBeside({ centre, left }: Row, side: number, near: readonly Course[]): number {
  let roomM = Infinity;
  for (const { rows } of near) {
    for (const { centre: other } of rows) {
      const [x, z] = [other.x - centre.x, other.z - centre.z];
      const asideM = side * (x * left.x + z * left.z);
      const square = x * x + z * z;
      if (asideM <= 0 || square < LEAST_GAP_M ** 2) continue;
      if (Math.abs(other.y - centre.y) < HEADROOM_M) roomM = Math.min(roomM, square / asideM / 2);
    }
  }
  return roomM;
}

/** Whether a pillar from this point down would stand where a car can go. */
export function isOverRoad(point: Vector3, near: readonly Course[]): boolean {
  return near.some(({ rows, fenceM }) =>
    rows.some(
      ({ centre }) =>
        centre.y < point.y - HEADROOM_M / 2 &&
        Math.hypot(centre.x - point.x, centre.z - point.z) < fenceM + 1.5,
    ),
  );
}
