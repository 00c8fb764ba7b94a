import { Box3, MathUtils, PerspectiveCamera, Sphere, Spherical, Vector3 } from "three";
import { MapControls } from "three/addons/controls/MapControls.js";
import type { Point } from "../../client";

const FOV = 40;
const TILT_RAD = 0.5;
const FRAME_MARGIN = 1.15;
const DISTANCE_M = { least: 15, most: 200_000 };

/** The editor's camera, at its absolute position. Pointers and arrow keys pan, zoom and orbit it. */
export class Overhead extends PerspectiveCamera {
  private readonly controls: MapControls;

  constructor(private readonly surface: HTMLElement) {
    super(FOV, 1, 1, 10 * DISTANCE_M.most);
    this.position.y = DISTANCE_M.least;
    this.controls = Object.assign(new MapControls(this, surface), {
      zoomToCursor: true,
      rotateSpeed: 0.6,
      keyPanSpeed: 30,
      minDistance: DISTANCE_M.least,
      maxDistance: DISTANCE_M.most,
      maxPolarAngle: 1.35,
    });
    this.controls.listenToKeyEvents(surface);
    // The ground keeps pace with a pinch, but a wheel at that speed would take too many turns.
    const pace = (speed: number) => () => (this.controls.zoomSpeed = speed);
    surface.addEventListener("pointerdown", pace(1));
    surface.addEventListener("wheel", pace(2.5), { capture: true, passive: true });
  }

  get target(): Vector3 {
    return this.controls.target;
  }

  get distanceM(): number {
    return this.controls.getDistance();
  }

  /** Call this for each picture. */
  fit(): void {
    this.aspect = this.surface.clientWidth / this.surface.clientHeight;
    this.updateProjectionMatrix();
    this.updateMatrixWorld();
  }

  /** From a little south of overhead, with +Z up the screen. */
  frame(points: Vector3[]): void {
    const { center, radius } = new Box3().setFromPoints(points).getBoundingSphere(new Sphere());
    this.fit();
    const halfView = Math.tan(MathUtils.degToRad(FOV / 2)) * Math.min(this.aspect, 1);
    const distanceM = (FRAME_MARGIN * Math.max(radius, 40)) / halfView;
    this.position.setFromSpherical(new Spherical(distanceM, TILT_RAD, Math.PI)).add(center);
    this.target.copy(center);
    this.controls.update();
  }

  centreOn(point: Point): void {
    this.position.sub(this.target).add(point);
    this.target.copy(point);
    this.controls.update();
  }

  zoomBy(factor: number): void {
    this.position.lerp(this.target, 1 - 1 / factor);
    this.controls.update();
  }

  /** Moves what it turns about to another height along its gaze, which leaves the picture as it is. */
  settleAt(heightM: number): void {
    const share = (this.position.y - heightM) / (this.position.y - this.target.y);
    const moved = MathUtils.clamp(share, DISTANCE_M.least / this.distanceM, 2);
    this.target.sub(this.position).multiplyScalar(moved).add(this.position);
  }
}
