import { type ChunkVehicle, Flag } from "./chunk";
import { lerp, magnitude, turnBetween } from "./math";

/** A fix is a time, x, y, z, a heading that does not wrap, and a pitch. */
const STRIDE = 6;
const CAPACITY = 48;
/** Fixes that are closer together add nothing, and would crowd out those that are still needed. */
const LEAST_GAP_S = 0.015;
/** Velocity is measured over this long, which evens out the stream's rounding. */
const VELOCITY_SPAN_S = 0.1;
/** A vehicle that is so much further on than its speed explains was lifted there. */
const LIFTED_M = 3;

const [later, earlier] = [new Float64Array(STRIDE), new Float64Array(STRIDE)];

/** The recent course of one vehicle. */
export class Track {
  /** Where it was when it was last sampled. */
  readonly pose: ChunkVehicle;
  /** The newest first. */
  private readonly fixes = new Float64Array(CAPACITY * STRIDE);
  private count = 0;

  constructor(vehicle: ChunkVehicle) {
    this.pose = { ...vehicle };
  }

  add(timeS: number, vehicle: ChunkVehicle): void {
    const { fixes, pose } = this;
    const gapS = timeS - fixes[0];
    const movedM = magnitude(vehicle.x - fixes[1], vehicle.z - fixes[3]);
    if (movedM > Math.max(vehicle.speed, pose.speed) * gapS + LIFTED_M) this.forget();
    pose.speed = vehicle.speed;
    pose.flags = vehicle.flags;

    if (this.count === 0) {
      // An imagined earlier fix sets it moving at once.
      this.push(timeS - VELOCITY_SPAN_S, vehicle, vehicle.heading);
      const backM = (vehicle.flags & Flag.reversing ? -1 : 1) * vehicle.speed * VELOCITY_SPAN_S;
      const levelM = Math.cos(vehicle.pitch) * backM;
      fixes[1] -= Math.sin(vehicle.heading) * levelM;
      fixes[2] -= Math.sin(vehicle.pitch) * backM;
      fixes[3] -= Math.cos(vehicle.heading) * levelM;
    } else if (gapS < LEAST_GAP_S) {
      return;
    }
    this.push(timeS, vehicle, fixes[4] + turnBetween(fixes[4], vehicle.heading));
  }

  /** The next fix does not follow on from the earlier ones. */
  forget(): void {
    this.count = 0;
  }

  /**
   * Interpolates at `timeS`, and carries on from there for `aheadS` at the velocity that it had.
   * Both parts are continuous in time, so a frame that arrives never makes the vehicle twitch.
   */
  sample(timeS: number, aheadS: number): void {
    this.interpolate(timeS, later);
    this.interpolate(timeS - VELOCITY_SPAN_S, earlier);
    const share = 1 + aheadS / VELOCITY_SPAN_S;
    const { pose } = this;
    pose.x = lerp(earlier[1], later[1], share);
    pose.y = lerp(earlier[2], later[2], share);
    pose.z = lerp(earlier[3], later[3], share);
    pose.heading = turnBetween(0, lerp(earlier[4], later[4], share));
    pose.pitch = later[5];
  }

  private push(timeS: number, { x, y, z, pitch }: ChunkVehicle, heading: number): void {
    this.fixes.copyWithin(STRIDE, 0).set([timeS, x, y, z, heading, pitch]);
    this.count = Math.min(this.count + 1, CAPACITY);
  }

  private interpolate(timeS: number, out: Float64Array): void {
    const { fixes } = this;
    let before = STRIDE;
    while (before < (this.count - 1) * STRIDE && fixes[before] > timeS) before += STRIDE;
    const after = before - STRIDE;
    const share = (timeS - fixes[before]) / (fixes[after] - fixes[before]);
    for (let at = 1; at < STRIDE; at++)
      out[at] = lerp(fixes[before + at], fixes[after + at], share);
  }
}
