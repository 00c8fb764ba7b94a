import type { Matrix4 } from "three";
import type { Point, View } from "../../client";
import type { Design } from "./design";
import { Overhead } from "./overhead";
import { placing, vector } from "./shape";
import type { Sketch } from "./sketch";

/** A longer road is first shown round the car, and not whole. */
const LONGEST_FRAMED_M = 6000;
const AROUND_THE_CAR_M = 100;
/** A point needs this much room round it to be taken hold of. */
const CLEAR_PX = 12;

/** Aims the camera at a road, when the designer does not. */
export class Operator {
  readonly camera: Overhead;
  /** That of the design which it was last aimed at. */
  private placed?: Matrix4;

  constructor(private readonly surface: HTMLElement) {
    this.camera = new Overhead(surface);
  }

  /** The next road is one that it has not seen. */
  forget(): void {
    this.placed = undefined;
  }

  /** Call this for each picture. */
  attend(design: Design, { car, road }: View): void {
    const { camera, placed } = this;
    const position = car?.positionM;
    this.placed = placing(design.road);
    if (placed) {
      // It goes along with a road that a new placement would take out of the picture.
      const moved = camera.target.clone().applyMatrix4(placed.invert()).applyMatrix4(this.placed);
      if (moved.distanceTo(camera.target) > camera.distanceM / 2) camera.centreOn(moved);
    } else if (position && (road?.lengthM ?? 0) > LONGEST_FRAMED_M) {
      camera.frame([-1, 1].map((way) => vector(position).addScalar(way * AROUND_THE_CAR_M)));
    } else {
      this.frame(design);
    }
    camera.fit();
  }

  frame({ points, road }: Design): void {
    const toWorld = placing(road);
    this.camera.frame(points.map(({ position }) => vector(position).applyMatrix4(toWorld)));
  }

  /** On a road that climbs, the camera zooms toward and turns about the part that it looks at. */
  keepToRoad(sketch: Sketch): void {
    const { design, lens } = sketch;
    const stitch = sketch.nearestOnLine({ x: lens.width / 2, y: lens.height / 2 });
    if (stitch)
      this.camera.settleAt(design.points[stitch.span].position.y + design.road.placement.y);
  }

  /** Unless it is already on the screen, and under no panel. */
  bringIntoView(position: Point, { lens, design }: Sketch): void {
    const spot = lens.spotOf(position);
    const isClear = (byPx: number): boolean =>
      !!spot && document.elementFromPoint(spot.x + byPx, spot.y + byPx) === this.surface;
    if (isClear(-CLEAR_PX) && isClear(CLEAR_PX)) return;
    this.camera.centreOn(vector(position).applyMatrix4(placing(design.road)));
  }
}
