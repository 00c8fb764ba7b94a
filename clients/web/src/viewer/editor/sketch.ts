// A design as it lies on the screen: what is drawn over the picture, and what a pointer can take.

import { MathUtils } from "three";
import type { Design, Handle } from "./design";
import { apart, type Lens, type Spot } from "./lens";
import {
  beyondEnd,
  curveOf,
  following,
  offsetOf,
  reachOf,
  shapes,
  spanCount,
  spanOf,
} from "./shape";

export interface Grip extends Spot {
  /** "lift" sets a point's height. "split" adds a point to a span, and "extend" to an open end. */
  kind: "point" | Handle | "lift" | "split" | "extend";
  /** That of the point or the span. */
  index: number;
}

/** On the centre line. */
export interface Stitch extends Spot {
  span: number;
  t: number;
  /** The line comes to it from the stitch before. */
  joined: boolean;
}

/** Points that are closer to both neighbours than this are left to the line to show. */
const CROWDED_PX = 14;
const STITCH_PX = 6;
const MOST_STITCHES_A_SPAN = 128;
const ASIDE_PX = 38;

function between(from: Stitch, to: Stitch, spot: Spot): Stitch {
  const [x, y] = [to.x - from.x, to.y - from.y];
  const along = ((spot.x - from.x) * x + (spot.y - from.y) * y) / (x * x + y * y);
  const share = MathUtils.clamp(along, 0, 1);
  const t = MathUtils.lerp(from.span === to.span ? from.t : 0, to.t, share);
  return { x: from.x + share * x, y: from.y + share * y, span: to.span, t, joined: true };
}

export class Sketch {
  readonly line: Stitch[] = [];
  /** Those that are drawn on top come last. */
  readonly grips: Grip[] = [];
  private readonly spots: (Spot | undefined)[];

  constructor(
    readonly design: Design,
    readonly lens: Lens,
    readonly selected?: number,
  ) {
    this.spots = design.points.map(({ position }) => lens.spotOf(position));
    for (let span = 0; span < spanCount(design); span++) this.trace(span);
    this.spots.forEach((spot, index) => {
      if (spot && lens.beyond(spot) === 0 && !this.isCrowded(spot, index)) {
        this.grips.push({ ...spot, kind: "point", index });
      }
    });
    if (!design.road.closedLoop) this.offerEnds();
    if (selected !== undefined) this.offerTools(selected);
  }

  spotOf(index: number): Spot | undefined {
    return this.spots[index];
  }

  /** The nearest, and of two that coincide the one on top. */
  gripAt(spot: Spot, reachPx: number): Grip | undefined {
    let nearest: Grip | undefined;
    for (const grip of this.grips) {
      if (apart(grip, spot) <= (nearest ? apart(nearest, spot) : reachPx)) nearest = grip;
    }
    return nearest;
  }

  /** From close by, the line's stitches are far apart, so this may lie between two of them. */
  nearestOnLine(spot: Spot): Stitch | undefined {
    let nearest: Stitch | undefined;
    for (const [at, stitch] of this.line.entries()) {
      const near = stitch.joined && at > 0 ? between(this.line[at - 1], stitch, spot) : stitch;
      if (!nearest || apart(near, spot) < apart(nearest, spot)) nearest = near;
    }
    return nearest;
  }

  /** Likewise, but only if the spot is on the road or within reach of its line. */
  roadAt(spot: Spot, reachPx: number, halfWidthM: number): Stitch | undefined {
    const near = this.nearestOnLine(spot);
    if (!near) return undefined;
    const pixelsPerM = this.lens.pixelsPerM(curveOf(this.design, near.span).getPoint(near.t));
    return apart(near, spot) <= Math.max(reachPx, halfWidthM * pixelsPerM) ? near : undefined;
  }

  private isCrowded(spot: Spot, index: number): boolean {
    const isClose = (other?: Spot): boolean => !!other && apart(spot, other) < CROWDED_PX;
    return isClose(this.spots[index - 1]) && isClose(this.spots[index + 1]);
  }

  /** Of thousands of spans, most are off the screen or tiny, and so need no curve. */
  private trace(span: number): void {
    const { lens, line, design } = this;
    const next = following(design, span);
    const [from, to] = [this.spots[span], this.spots[next]];
    if (!from && !to) return;
    const [start, end] = [design.points[span], design.points[next]];
    const reachM = start.curved ? reachOf(start, "out") + reachOf(end, "in") : 0;
    const reachPx =
      reachM * Math.max(lens.pixelsPerM(start.position), lens.pixelsPerM(end.position));
    if (from && to && lens.beyond(from, reachPx) & lens.beyond(to, reachPx)) return;

    const lengthPx = from && to ? apart(from, to) + reachPx : Infinity;
    const steps = MathUtils.clamp(Math.ceil(lengthPx / STITCH_PX), 1, MOST_STITCHES_A_SPAN);
    const curve = steps > 1 ? curveOf(design, span) : undefined;
    let joined = false;
    for (let step = 0; step <= steps; step++) {
      const t = step / steps;
      const spot = curve ? lens.spotOf(curve.getPoint(t)) : step === 0 ? from : to;
      const last = line.at(-1);
      // Spans of a pixel or two share their stitches.
      if (spot && !(last && apart(last, spot) < STITCH_PX / 2)) {
        line.push({ x: spot.x, y: spot.y, span, t, joined });
      }
      joined = spot !== undefined;
    }
  }

  private offer(kind: Grip["kind"], index: number, spot?: Spot): void {
    if (spot) this.grips.push({ x: spot.x, y: spot.y, kind, index });
  }

  private offerEnds(): void {
    const { design, lens } = this;
    for (const [end, index] of [
      ["in", 0],
      ["out", design.points.length - 1],
    ] as const) {
      const distanceM = ASIDE_PX / lens.pixelsPerM(design.points[index].position);
      if (this.spots[index])
        this.offer("extend", index, lens.spotOf(beyondEnd(design, end, distanceM)));
    }
  }

  private offerTools(index: number): void {
    const { design, lens } = this;
    const [point, spot] = [design.points[index], this.spots[index]];
    if (!spot) return;
    let along = { x: 1, y: 0 };
    for (const handle of ["in", "out"] as const) {
      const span = spanOf(design, index, handle);
      if (span === undefined) continue;
      const curve = curveOf(design, span);
      const middle = lens.spotOf(curve.getPoint(0.5));
      if (middle && apart(middle, spot) > ASIDE_PX) this.offer("split", span, middle);
      const near = lens.spotOf(curve.getPoint(handle === "out" ? 0.05 : 0.95));
      if (near && apart(near, spot) > 0) along = { x: near.x - spot.x, y: near.y - spot.y };
      if (!shapes(design, index, handle)) continue;
      this.offer(handle, index, lens.spotOf(offsetOf(point, handle).add(point.position)));
    }
    // Beside the road, where no handle is likely to be.
    const aside = ((along.x < 0 ? -1 : 1) * ASIDE_PX) / Math.hypot(along.x, along.y);
    this.offer("lift", index, { x: spot.x + along.y * aside, y: spot.y - along.x * aside });
    this.offer("point", index, spot);
  }
}
