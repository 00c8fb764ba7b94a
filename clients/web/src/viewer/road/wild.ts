// The ground as it would lie with no road. It depends only on the absolute position.

import { MathUtils } from "three";
import { noise } from "../scene/noise";

export const LAKE_LEVEL_M = -6;
/** The ground has left the level of the road by this far beyond the fence. */
export const BANK_M = 60;

/** Ridges rise far from the road. */
export function wildHeight(x: number, z: number, beyondM = 0): number {
  const rolling = 44 * (noise(x, z, 310) - 0.44) + 11 * (noise(x, z, 90) - 0.5);
  const remoteness = MathUtils.smoothstep(beyondM, 130, 620);
  const ridges = remoteness && 170 * noise(x, z, 420) ** 2 * remoteness;
  return Math.max(rolling + ridges, LAKE_LEVEL_M);
}
