import type { Vector3 } from "three";
import type { Row } from "../centre_line";
import { type Course, coursesNear, roomBeside } from "./course";
import { mitreBeside } from "./mitre";

/** The banks of two roads can reach this far toward each other from their fences. */
const BANKS_M = 20;

export const SIDES = [-1, 1] as const;

/** A course among its neighbours, relative to the anchor of its plot. */
export class Stretch {
  readonly rows: Row[];
  /** By side, as in `SIDES`, and then by row. */
  readonly roomsM: number[][];
  /** Likewise: from the centre line to the edge of the asphalt, which is further out in a mitre. */
  readonly pavedM: number[][];

  constructor(
    readonly course: Course,
    readonly near: readonly Course[],
    anchor: Vector3,
  ) {
    const close = coursesNear(near, course.bounds, BANKS_M);
    this.roomsM = SIDES.map((side) => course.rows.map((row) => roomBeside(row, side, close)));
    const mitres = close.flatMap((each) => each.mitres);
    this.pavedM = SIDES.map((side, index) =>
      course.rows.map((row, at) => {
        const mitreM = mitreBeside(row, side * course.pavedM, mitres);
        return mitreM < this.roomsM[index][at] ? Math.max(mitreM, course.pavedM) : course.pavedM;
      }),
    );
    this.rows = course.rows.map((row) => row.clone(anchor));
  }

  /** Whether a multiple of `periodM` along the road falls in the step that ends at this row. */
  passes(periodM: number, row: number): boolean {
    const count = (at: number): number => Math.floor(this.course.alongM(at) / periodM + 1e-3);
    return count(row) > count(row - 1);
  }
}
