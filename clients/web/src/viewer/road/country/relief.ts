// The height of the ground round a finite road, which may pass beside, across or over itself.
//
// Near the road the ground takes its level, and further out it runs wild. Then each row of the road
// puts a ceiling on it: the plane of the road there, over a patch so wide that it holds all three
// corners of any facet under that row. So no facet, however coarse, can come up through any road.

import { MathUtils, Vector2 } from "three";
import { lerp, magnitude } from "../../../client/math";
import { BANK_M, LAKE_LEVEL_M, wildHeight } from "../wild";
import type { Course } from "./course";

/** The ground stays this far under the road. */
const CLEARANCE_M = 0.2;
/** How fast a ceiling rises beyond its patch, at first. */
const CUTTING_SLOPE = 0.45;

const spot = new Vector2();

/** How far beyond its fence a road shapes ground whose facets are up to `facetM` across. */
export const influenceM = (facetM: number): number => BANK_M + facetM;

export class Relief {
  // These two are of the point that was last asked for.
  /** From the nearest fence, up to the road's influence. Negative inside it. */
  beyondM = 0;
  wet = false;

  constructor(
    private readonly near: readonly Course[],
    private readonly facetM: number,
  ) {}

  /** `baseM` is the level about which wild ground rolls. Without it, the road's own is taken. */
  heightAt(x: number, z: number, baseM?: number): number {
    const { facetM } = this;
    const reachM = influenceM(facetM);
    let [beyondM, ceilingM, weights, weightedM] = [reachM, Infinity, 0, 0];
    for (const { bounds, footing, fenceM, stepM } of this.near) {
      if (bounds.distanceToPoint(spot.set(x, z)) >= reachM) continue;
      for (const { centre, forward, left } of footing) {
        const asideM = (x - centre.x) * left.x + (z - centre.z) * left.z;
        const aheadM = (z - centre.z) * left.x - (x - centre.x) * left.z;
        const outsideM = magnitude(asideM, aheadM) - fenceM;
        if (outsideM >= reachM) continue;
        beyondM = Math.min(beyondM, outsideM);
        const nearness = (reachM - outsideM) / (outsideM + fenceM + 2);
        const weight = stepM * nearness * nearness * nearness * nearness;
        weights += weight;
        weightedM += weight * centre.y;

        const patchM = facetM + stepM / 2;
        const pastEndM = Math.max(Math.abs(aheadM) - patchM, 0);
        const offPatchM = magnitude(pastEndM, Math.max(Math.abs(asideM) - fenceM - facetM, 0));
        const grade = forward.y / magnitude(forward.x, forward.z);
        const planeM = centre.y + grade * MathUtils.clamp(aheadM, -patchM, patchM);
        // It rises without bound toward the end of the road's influence, and so leaves no step.
        const riseM = (CUTTING_SLOPE * offPatchM * reachM) / (reachM - Math.max(outsideM, 0));
        ceilingM = Math.min(ceilingM, planeM + riseM + Math.abs(grade) * pastEndM);
      }
    }
    const roadM = weights > 0 ? weightedM / weights : (baseM ?? 0);
    const wildM = wildHeight(x, z);
    const wildness = MathUtils.smoothstep(beyondM, 0, reachM);
    this.beyondM = beyondM;
    this.wet = wildness === 1 && wildM === LAKE_LEVEL_M;
    return Math.min(lerp(roadM, (baseM ?? roadM) + wildM, wildness), ceilingM) - CLEARANCE_M;
  }
}
