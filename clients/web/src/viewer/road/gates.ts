// The start and finish lines of a race.

import { Group, MathUtils, Mesh, MeshBasicMaterial, PlaneGeometry } from "three";
import type { Road, Scenario, Segment } from "../../client";
import { Facets } from "../scene/facets";
import { FONT, painted } from "../scene/lettering";
import { plainMaterial } from "../scene/materials";
import { box } from "../scene/shapes";
import { Row, rowAt } from "./centre_line";
import { edgesOf } from "./cross_section";

const BEAM_Y = 7.6;
const BANNER_M = [13, 2.6] as const;
const CHEQUER_M = 0.7;
const BANNER_WITHIN_M = 600;
/** A line at the very end of an open road stands this far before it. */
const END_M = 0.01;

const row = new Row();

function banner(text: string): MeshBasicMaterial {
  const map = painted(640, 128, (pen) => {
    pen.fillStyle = "#f0402e";
    pen.fillRect(0, 0, 640, 128);
    for (let square = 0; square < 24; square++) {
      const [column, tier] = [square >> 2, square & 3];
      pen.fillStyle = (column + tier) % 2 ? "#1a1d26" : "#f6f3ea";
      pen.fillRect(32 * column + (column < 3 ? 0 : 448), 32 * tier, 32, 32);
    }
    pen.fillStyle = "#ffffff";
    pen.font = `italic 900 92px ${FONT}`;
    pen.fillText(text, 320, 69, 410);
  });
  return new MeshBasicMaterial({ map });
}

/** How far along a segment a place of the scenario is: outside 0 to 1 if it is not on it. */
function shareAt(atM: number, segment: Segment, { lengthM, loop }: Road): number {
  if (lengthM !== undefined) {
    const lapM = loop ? MathUtils.euclideanModulo(atM, lengthM) : Math.min(atM, lengthM - END_M);
    return (lapM - (segment.startM ?? 0)) / segment.lengthM;
  }
  const z = atM - (segment.anchorM?.z ?? 0);
  const spanM = segment.end?.positionM?.z ?? segment.lengthM;
  let share = z / spanM;
  // On a bend, equal steps along the road are not quite equal steps along Z.
  for (let pass = 0; pass < 4 && share > 0 && share < 1; pass++) {
    share += (z - rowAt(segment, share, row).centre.z) / row.forward.z / segment.lengthM;
  }
  return share;
}

class Gate extends Group {
  private readonly frame = new Facets();
  private readonly sign: Mesh;

  constructor(text: string) {
    super();
    const frame = new Mesh(this.frame.vertices.geometry, plainMaterial);
    frame.castShadow = frame.receiveShadow = true;
    const face = new PlaneGeometry(...BANNER_M).rotateY(Math.PI).translate(0, BEAM_Y, -0.46);
    this.sign = new Mesh(face, banner(text));
    this.add(frame, this.sign);
    this.rotation.order = "YXZ";
    this.visible = false;
  }

  standAt(atM: number | undefined, segments: readonly Segment[], road: Road): void {
    this.visible = false;
    if (atM === undefined) return;
    for (const segment of segments) {
      const share = shareAt(atM, segment, road);
      if (share < 0 || share >= 1 || !segment.anchorM) continue;
      const { centre, forward } = rowAt(segment, share, row);
      this.position.addVectors(centre, segment.anchorM);
      this.rotation.set(-Math.asin(forward.y), Math.atan2(forward.x, forward.z), 0);
      this.build(segment);
      this.visible = true;
    }
  }

  override updateMatrixWorld(force?: boolean): void {
    super.updateMatrixWorld(force);
    // The sign takes no haze, so it must not outlast the frame.
    this.sign.visible =
      row.centre.setFromMatrixPosition(this.matrixWorld).length() < BANNER_WITHIN_M;
  }

  private build(segment: Segment): void {
    const { pavedM, fenceM } = edgesOf(segment);
    const { frame } = this;
    frame.vertices.clear();
    frame.use(0x2c3242).shape(box([2 * fenceM + 2, 0.7, 0.7], [0, BEAM_Y, 0]));
    frame.shape(box([BANNER_M[0] + 0.4, BANNER_M[1] + 0.4, 0.8], [0, BEAM_Y, 0]));
    for (const side of [-1, 1]) {
      for (let tier = 0; tier < 6; tier++) {
        frame.use(tier % 2 ? 0xf0402e : 0xf6f3ea);
        frame.shape(box([0.9, 1.5, 0.9], [side * (fenceM + 0.7), tier * 1.5 + 0.5, 0]));
      }
    }
    const columns = Math.round((2 * pavedM) / CHEQUER_M);
    const sideM = (2 * pavedM) / columns;
    for (let square = 0; square < 3 * columns; square++) {
      const [column, rank] = [Math.floor(square / 3), square % 3];
      frame.use((column + rank) % 2 ? 0x1a1d26 : 0xf6f3ea);
      frame.shape(
        box([sideM, 0.04, sideM], [(column + 0.5) * sideM - pavedM, 0, (rank + 0.5) * sideM]),
      );
    }
    frame.vertices.finish();
  }
}

export class Gates extends Group {
  private readonly start = new Gate("START");
  private readonly finish = new Gate("FINISH");

  constructor() {
    super();
    this.add(this.start, this.finish);
  }

  stand(segments: readonly Segment[], road: Road, { race }: Scenario): void {
    const startM = road.startLineM;
    const finishM = race?.distanceM && (startM ?? 0) + race.distanceM;
    this.start.standAt(startM, segments, road);
    this.finish.standAt(finishM, segments, road);
    // A race of whole laps ends where it began.
    if (this.finish.visible && this.finish.position.distanceTo(this.start.position) < 1) {
      this.start.visible = false;
    }
  }
}
