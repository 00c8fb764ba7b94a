import { Group, type Vector3 } from "three";
import type { Segment } from "../../../client";
import { easing } from "../../../client/math";
import { air, SIGHT_M } from "../../scene/atmosphere";
import { biomeOf } from "../biomes";
import { Tile } from "./tile";

/** How long the haze takes to draw back from road that has just been laid. */
const UNVEIL_S = 2.5;
const NEAREST_FRONTIER_M = 12;
const BUILD_WITHIN_M = SIGHT_M + 50;
const KEEP_WITHIN_M = BUILD_WITHIN_M + 100;

/** From the eye to the nearest of a segment's land, which reaches far to each side. */
function distanceTo({ anchorM, end, lengthM }: Segment, eye: Vector3): number {
  if (!anchorM || !end?.positionM) return Infinity;
  return Math.abs(anchorM.z + end.positionM.z / 2 - eye.z) - lengthM / 2;
}

/** Segments near enough to be seen get a tile from a pool, and give it back when they leave. */
export class Highway extends Group {
  readonly tiles: Tile[] = [];
  private readonly tilesById = new Map<bigint, Tile>();
  private segments: readonly Segment[] = [];
  /** To the haze at the two open ends, toward +Z and toward -Z. */
  private readonly clearM = [SIGHT_M, SIGHT_M];

  adopt(segments: readonly Segment[]): void {
    const byId = new Map(segments.map((segment) => [segment.id, segment]));
    this.tilesById.forEach((tile, id) => {
      const segment = byId.get(id);
      if (!segment) this.release(tile);
      else if (segment.revision !== tile.segment?.revision) tile.pave(segment);
    });
    this.segments = segments;
  }

  draw(eye: Vector3, elapsedS: number): void {
    // One tile a picture is enough to keep up, and does not stutter. A new view needs all at once.
    let budget = this.tilesById.size < 2 ? Infinity : 1;
    for (const segment of this.segments) {
      const distanceM = distanceTo(segment, eye);
      const tile = this.tilesById.get(segment.id);
      if (tile && distanceM > KEEP_WITHIN_M) this.release(tile);
      else if (tile) tile.showFrom(distanceM);
      else if (distanceM < BUILD_WITHIN_M && budget-- > 0) this.build(segment);
    }
    this.veil(eye, elapsedS);
  }

  private build(segment: Segment): void {
    const id = segment.id - 1n;
    const before = this.segments.find((other) => other.id === id) ?? { id, style: segment.style };
    const tile = this.tiles.find((spare) => !spare.segment) ?? this.makeTile();
    tile.build(segment, biomeOf(segment), biomeOf(before));
    this.tilesById.set(segment.id, tile);
    this.add(tile);
  }

  private makeTile(): Tile {
    const tile = new Tile();
    this.tiles.push(tile);
    return tile;
  }

  private release(tile: Tile): void {
    if (tile.segment) this.tilesById.delete(tile.segment.id);
    tile.segment = undefined;
    this.remove(tile);
  }

  private veil(eye: Vector3, elapsedS: number): void {
    const first = this.segments.at(0);
    const last = this.segments.at(-1);
    if (!first?.anchorM || !last?.anchorM) {
      for (const frontier of air.frontiers.value) frontier.setScalar(0);
      return;
    }
    this.veilEnd(0, last.anchorM.z + (last.end?.positionM?.z ?? 0) - eye.z, elapsedS);
    this.veilEnd(1, eye.z - first.anchorM.z, elapsedS);
  }

  private veilEnd(end: number, roadM: number, elapsedS: number): void {
    const openM = Math.max(roadM, NEAREST_FRONTIER_M);
    const easedM = this.clearM[end] + (openM - this.clearM[end]) * easing(elapsedS, UNVEIL_S);
    this.clearM[end] = Math.min(openM, easedM);
    air.frontiers.value[end].set(0, 0, (end === 0 ? 1 : -1) / this.clearM[end]);
  }
}
