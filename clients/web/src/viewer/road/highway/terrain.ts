// Cuts a segment's land into facets: lines along the road, further apart and with fewer corners as
// they go out, each stitched to the next.

import { Vector3 } from "three";
import type { Dice } from "../../scene/noise";
import { stepsOf } from "../centre_line";
import { Facet } from "../scenery";
import type { Land } from "./land";

/** How far beyond the fence each line is. */
const LINES_M = [
  5, 12, 21, 32, 46, 66, 86, 108, 134, 164, 200, 245, 300, 365, 440, 530, 630, 740, 860, 1000,
];

class Corner extends Vector3 {
  share = 0;
  wet = false;
}

class Contour {
  count = 0;
  beyondM = 0;
  private readonly corners: Corner[] = [];

  at(index: number): Corner {
    return (this.corners[index] ??= new Corner());
  }

  /** Corners stray by up to `strayM` from the line, but for the two that neighbours share. */
  trace(land: Land, side: number, steps: number, strayM: number, dice: Dice): void {
    this.count = steps + 1;
    for (let step = 0; step <= steps; step++) {
      const loose = strayM > 0 && step > 0 && step < steps ? 1 : 0;
      const corner = this.at(step);
      corner.share = (step + loose * dice.roll(-0.25, 0.25)) / steps;
      land.pointAt(corner.share, side, this.beyondM + loose * dice.roll(-strayM, strayM), corner);
      corner.wet = land.wet;
    }
  }
}

/** Relative to the segment's anchor. It is valid only during the visit. */
const facet = new Facet();
let [inner, outer] = [new Contour(), new Contour()];

function stitch(side: number, visit: (facet: Facet) => void): void {
  for (let near = 0, far = 0; near + 1 < inner.count || far + 1 < outer.count;) {
    const [a, b] = [inner.at(near), outer.at(far)];
    const innerIsBehind =
      far + 1 === outer.count ||
      (near + 1 < inner.count &&
        a.share + inner.at(near + 1).share <= b.share + outer.at(far + 1).share);
    const c = innerIsBehind ? inner.at(++near) : outer.at(++far);
    if (side > 0) facet.set(a, c, b);
    else facet.set(a, b, c);
    facet.share = (a.share + b.share + c.share) / 3;
    facet.beyondM = inner.beyondM;
    facet.wetCorners = Number(a.wet) + Number(b.wet) + Number(c.wet);
    visit(facet);
  }
}

export function forEachFacet(land: Land, dice: Dice, visit: (facet: Facet) => void): void {
  const roadSteps = stepsOf(land.segment);
  const vergeM = land.fenceM - land.gravelM;
  for (const side of [-1, 1]) {
    inner.beyondM = -vergeM;
    inner.trace(land, side, roadSteps, 0, dice);
    for (const lineM of [-vergeM / 2, 0, ...LINES_M]) {
      outer.beyondM = lineM;
      const gapM = outer.beyondM - inner.beyondM;
      if (gapM <= 0) continue;
      // The verge is driven on, so it follows the road exactly.
      const steps = lineM <= 0 ? roadSteps : Math.ceil(land.segment.lengthM / (gapM * 1.1 + 3));
      const strayM = lineM === 0 ? 0 : gapM * 0.25;
      outer.trace(land, side, steps, strayM, dice);
      stitch(side, visit);
      [inner, outer] = [outer, inner];
    }
  }
}
