import { MathUtils, type Vector3 } from "three";
import type { Change, Design, Handle, RoadPoint } from "./design";
import type { Lens, Spot } from "./lens";
import { offsetOf, vector } from "./shape";
import { rounded, setPoint, withHandle } from "./tools";

/** One point or handle, from when it is taken until it is let go. */
export class Drag {
  /** As it was when it was taken, so that rounding never adds up. */
  private readonly origin: RoadPoint;
  private readonly count: number;
  private readonly at: Vector3;

  constructor(
    design: Design,
    readonly index: number,
    private readonly part: "position" | Handle,
    private last: Spot,
  ) {
    this.origin = design.points[index];
    this.count = design.points.length;
    this.at = vector(this.origin.position);
    if (part !== "position") this.at.add(offsetOf(this.origin, part));
  }

  /** It moves on the level, or up and down if `lifts`. None if the point has gone. */
  moveTo(
    spot: Spot,
    design: Design,
    lens: Lens,
    { lifts, mirrored }: { lifts: boolean; mirrored: boolean },
  ): Change | undefined {
    const { at, origin, part, last } = this;
    const pixelsPerM = lens.pixelsPerM(at);
    if (design.points.length !== this.count || pixelsPerM <= 0) return undefined;
    const [from, to] = [lens.pointAt(last, at.y), lens.pointAt(spot, at.y)];
    // Roads rise far less than they run, so height takes more of a movement.
    if (lifts) at.y += (last.y - spot.y) / Math.max(pixelsPerM, 4);
    else if (from && to) at.add(to.sub(from));
    else return undefined;
    this.last = spot;

    // In round steps of a pixel or less. What has not been moved keeps all its digits.
    const steps = MathUtils.clamp(10 ** Math.ceil(Math.log10(pixelsPerM)), lifts ? 10 : 1, 100);
    const now = design.points[this.index];
    const old = part === "position" ? now.position : (now[part] ?? rounded(offsetOf(now, part)));
    const { x, y, z } = rounded(part === "position" ? at : at.clone().sub(origin.position), steps);
    const moved = lifts ? { x: old.x, y, z: old.z } : { x, y: old.y, z };
    const fields =
      part === "position" ? { position: moved } : withHandle(origin, part, moved, mirrored);
    return setPoint(design, this.index, fields);
  }
}
