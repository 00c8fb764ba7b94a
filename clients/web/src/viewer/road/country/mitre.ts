// The lanes round off a sharp corner, and the server's mesh goes on out to its mitre. Only the outline
// of that is taken. On a hill its heights are not those of the lanes, and it would cover them.

import { Vector3 } from "three";
import type { Segment } from "../../../client";
import { lerp } from "../../../client/math";
import { Row } from "../centre_line";

const LEAST_MITRE = 1.005;

const corner = new Vector3();

/** A step of the mesh, as absolute rows. In a mitre, a row's `left` is longer than a metre. */
export type MeshStep = readonly [Row, Row];

/** The steps that reach into a mitre. */
export function mitresOf({ mesh, surfaceM, anchorM }: Segment): MeshStep[] {
  if (!mesh || !anchorM) return [];
  const rows = Array.from({ length: mesh.positionsM.length / 6 }, (_, sample) => {
    const row = new Row();
    const right = corner.fromArray(mesh.positionsM, 6 * sample + 3);
    row.left.fromArray(mesh.positionsM, 6 * sample);
    row.centre.lerpVectors(row.left, right, 0.5).add(anchorM);
    row.left.sub(right).divideScalar(surfaceM);
    row.forward.set(-row.left.z, 0, row.left.x).normalize();
    return row;
  });
  return rows
    .slice(1)
    .map((row, step): MeshStep => [rows[step], row])
    .filter((step) => step.some(({ left }) => left.length() > LEAST_MITRE));
}

/** How far out a row meets the nearest of these steps' edges that lie `leftM` from their middles. */
export function mitreBeside(
  { centre, left }: Row,
  leftM: number,
  steps: readonly MeshStep[],
): number {
  let nearestM = Infinity;
  for (const step of steps) {
    const [from, to] = step.map((row) => {
      const { x, z } = row.beside(leftM, corner).sub(centre);
      return {
        aheadM: z * left.x - x * left.z,
        outM: Math.sign(leftM) * (x * left.x + z * left.z),
      };
    });
    if (from.aheadM > 0 || to.aheadM <= 0) continue;
    const outM = lerp(from.outM, to.outM, from.aheadM / (from.aheadM - to.aheadM));
    if (outM > 0) nearestM = Math.min(nearestM, outM);
  }
  return nearestM;
}
