// The shape of the ground beside one segment of the highway. It depends only on that segment and on
// absolute positions, so neighbours meet without knowing of each other.

import { MathUtils, Vector3 } from "three";
import type { Segment } from "../../../client";
import { clamp, lerp } from "../../../client/math";
import { Row, rowAt } from "../centre_line";
import { edgesOf } from "../cross_section";
import { BANK_M, LAKE_LEVEL_M, wildHeight } from "../wild";

/** Further above or below zero than this, the road takes the land with it. */
const MOST_BANK_HEIGHT_M = 16;

const row = new Row();

export class Land {
  readonly anchor = new Vector3();
  readonly gravelM: number;
  readonly fenceM: number;
  /** Whether the point that was last asked for is on a lake. */
  wet = false;

  constructor(readonly segment: Segment) {
    if (segment.anchorM) this.anchor.copy(segment.anchorM);
    ({ gravelM: this.gravelM, fenceM: this.fenceM } = edgesOf(segment));
  }

  /** Relative to the anchor. `side` is 1 on the left. `beyondM` is negative on the verge. */
  pointAt(share: number, side: number, beyondM: number, out: Vector3): Vector3 {
    rowAt(this.segment, share, row).beside(side * (this.fenceM + Math.min(beyondM, 0)), out);
    this.wet = false;
    if (beyondM <= 0) return out;
    // The highway always advances along Z, so lines along X never cross, however it bends.
    out.x += side * beyondM;

    const roadM = this.anchor.y + out.y;
    const wildM = wildHeight(this.anchor.x + out.x, this.anchor.z + out.z, beyondM);
    const baseM = roadM - clamp(roadM, -MOST_BANK_HEIGHT_M, MOST_BANK_HEIGHT_M);
    this.wet = beyondM >= BANK_M && wildM === LAKE_LEVEL_M;
    out.y = lerp(roadM, baseM + wildM, MathUtils.smoothstep(beyondM, 0, BANK_M)) - this.anchor.y;
    return out;
  }
}
