import { type Matrix4, type PerspectiveCamera, Plane, Ray, Vector3 } from "three";
import type { Point } from "../../client";
import { magnitude } from "../../client/math";

/** On the screen, in CSS pixels. */
export interface Spot {
  x: number;
  y: number;
}

/** A pointer near the horizon would otherwise throw a point many kilometres. */
const LEAST_DIP = 0.04;

const seen = new Vector3();

export const apart = (a: Spot, b: Spot): number => magnitude(a.x - b.x, a.y - b.y);

/** Between a road's own space and the screen. */
export class Lens {
  readonly toCamera: Matrix4;
  private readonly fromCamera: Matrix4;
  /** How many pixels a metre takes, from a metre away. */
  private readonly focalPx: number;

  constructor(
    camera: PerspectiveCamera,
    placing: Matrix4,
    readonly width: number,
    readonly height: number,
  ) {
    this.toCamera = camera.matrixWorldInverse.clone().multiply(placing);
    this.fromCamera = this.toCamera.clone().invert();
    this.focalPx = (camera.projectionMatrix.elements[5] * height) / 2;
  }

  /** None if it is behind the camera. */
  spotOf(point: Point): Spot | undefined {
    const scale = this.pixelsPerM(point);
    if (scale <= 0 || scale > this.focalPx) return undefined;
    return { x: this.width / 2 + seen.x * scale, y: this.height / 2 - seen.y * scale };
  }

  pixelsPerM(point: Point): number {
    return this.focalPx / -seen.copy(point).applyMatrix4(this.toCamera).z;
  }

  /** The point of that height that is under a spot, if there is one. */
  pointAt({ x, y }: Spot, heightM: number): Vector3 | undefined {
    const ray = new Ray();
    ray.direction.set(x - this.width / 2, this.height / 2 - y, -this.focalPx).normalize();
    ray.applyMatrix4(this.fromCamera);
    if (Math.abs(ray.direction.y) < LEAST_DIP) return undefined;
    const level = new Plane(new Vector3(0, 1, 0), -heightM);
    return ray.intersectPlane(level, new Vector3())?.setY(heightM) ?? undefined;
  }

  /** A bit for each edge of the screen that a spot lies beyond, by more than `byPx`. */
  beyond({ x, y }: Spot, byPx = 0): number {
    const [right, bottom] = [this.width + byPx, this.height + byPx];
    return +(x < -byPx) + 2 * +(x > right) + 4 * +(y < -byPx) + 8 * +(y > bottom);
  }
}
