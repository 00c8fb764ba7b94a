import { Euler, MathUtils, PerspectiveCamera, Vector3 } from "three";
import type { ChunkVehicle } from "../../client";
import { clamp, easing, lerp, turnBetween } from "../../client/math";
import { BACKDROP_M } from "./backdrop";

const CHASE = {
  /** Where the eye is: these are added to the room that the vehicle's own size calls for. */
  behindM: 3,
  aboveM: 1.55,
  leftM: 0,
  /** 1 behind the vehicle, and 0 at its nose. */
  outside: 1,
  pitch: -0.115,
  /** To the left of the vehicle, on a wide screen. */
  yaw: 0,
  fov: 52,
  /** How far the picture's heading trails the vehicle's. */
  lagS: 0.2,
  /** How much speed widens the picture. */
  rush: 1,
};

const SHOTS = {
  chase: CHASE,
  overhead: { ...CHASE, behindM: 14, aboveM: 34, pitch: -0.8, lagS: 0.7, rush: 0 },
  bumper: { ...CHASE, behindM: 0, aboveM: 0, outside: 0, pitch: -0.02, fov: 56, lagS: 0.03 },
  /** Behind the lobby. */
  showcase: { ...CHASE, behindM: 4, aboveM: 0.7, leftM: -2.6, pitch: -0.02, yaw: 0.24, rush: 0 },
};
export type Shot = keyof typeof SHOTS;
export const DRIVING_SHOTS: readonly Shot[] = ["chase", "overhead", "bumper"];

const NEAR_M = 0.4;
const CUT_S = 0.25;
/** A narrow screen still shows this share of the usual height, as its width. */
const LEAST_ASPECT = 0.8;
const TOP_SPEED_MPS = 60;
const FOV_AT_TOP_SPEED = 20;

const angles = new Euler(0, 0, 0, "YXZ");
const offset = new Vector3();
const KEYS = Object.keys(CHASE) as (keyof typeof CHASE)[];

/** It stays at the scene's zero, and only turns. `eye` is where it is in the world. */
export class Camera extends PerspectiveCamera {
  readonly eye = new Vector3();
  readonly gaze = new Vector3(0, 0, 1);
  private readonly rig: typeof CHASE;
  /** These three trail the vehicle's. */
  private heading = NaN;
  private slope = 0;
  private speed = 0;
  private shaking = 0;

  constructor(private shot: Shot) {
    super(CHASE.fov, 1, NEAR_M, BACKDROP_M);
    this.rig = { ...SHOTS[shot] };
  }

  nextShot(): void {
    this.shot = DRIVING_SHOTS[(DRIVING_SHOTS.indexOf(this.shot) + 1) % DRIVING_SHOTS.length];
  }

  /** From 0 to 1. It dies away. */
  shake(amount: number): void {
    this.shaking = Math.max(this.shaking, Math.min(amount, 1));
  }

  follow(vehicle: ChunkVehicle, heightM: number, elapsedS: number): void {
    const { rig } = this;
    this.trail(vehicle, elapsedS);
    // The picture widens with speed, and the car pulls away as it gathers it.
    const rush = rig.rush * Math.min(this.speed / TOP_SPEED_MPS, 1);
    const surgeM = clamp((vehicle.speed - this.speed) * 0.22, -0.9, 0.9) - rush * 1.2;
    const noseM = vehicle.length / 2;
    const behindM = rig.behindM + lerp(-noseM, noseM + heightM * 2.1 + surgeM, rig.outside);
    offset.set(rig.leftM, rig.aboveM + heightM * lerp(0.8, 1.15, rig.outside), -behindM);
    this.eye.copy(offset.applyEuler(angles.set(-this.slope, this.heading, 0))).add(vehicle);

    const jolt = this.shaking * 0.035;
    const pitch = rig.pitch + this.slope + MathUtils.randFloatSpread(jolt);
    const aside = rig.yaw * clamp(this.aspect - 0.7, 0, 1) - rig.leftM / Math.max(behindM, 1);
    const lean = clamp(turnBetween(this.heading, vehicle.heading) * rush * 0.25, -0.04, 0.04);
    angles.set(pitch, this.heading + aside + Math.PI, lean + MathUtils.randFloatSpread(jolt));
    this.quaternion.setFromEuler(angles);
    this.getWorldDirection(this.gaze);
    this.fov = rig.fov + FOV_AT_TOP_SPEED * rush;
    this.zoom = Math.min(this.aspect / LEAST_ASPECT, 1);
    [this.near, this.far] = [NEAR_M, BACKDROP_M];
    this.updateProjectionMatrix();
  }

  /** Sees what another camera does, which is `distanceM` from its subject. */
  standIn(other: PerspectiveCamera, distanceM: number, farM: number): void {
    this.eye.copy(other.position);
    this.quaternion.copy(other.quaternion);
    this.getWorldDirection(this.gaze);
    this.heading = NaN;
    [this.fov, this.zoom, this.near, this.far] = [other.fov, 1, distanceM / 10, farM];
    this.updateProjectionMatrix();
  }

  private trail(vehicle: ChunkVehicle, elapsedS: number): void {
    const { rig } = this;
    const cut = easing(elapsedS, CUT_S);
    for (const key of KEYS) rig[key] = lerp(rig[key], SHOTS[this.shot][key], cut);
    if (Number.isNaN(this.heading)) this.heading = vehicle.heading;
    this.heading += turnBetween(this.heading, vehicle.heading) * easing(elapsedS, rig.lagS);
    this.slope = lerp(this.slope, vehicle.pitch, easing(elapsedS, 0.3));
    this.speed = lerp(this.speed, vehicle.speed, easing(elapsedS, 0.5));
    this.shaking *= 1 - easing(elapsedS, 0.22);
  }
}
