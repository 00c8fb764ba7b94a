// What lies between a finite road's gravel and the wild ground. A car can drive out to the fence at
// the road's own level, so a verge has that level: on a bank or, high above the ground, on a bridge.

import { Group, Mesh, Vector3 } from "three";
import { clamp } from "../../../client/math";
import { Facets } from "../../scene/facets";
import { plainMaterial } from "../../scene/materials";
import { Dice } from "../../scene/noise";
import { box } from "../../scene/shapes";
import { MEADOW } from "../biomes";
import { Fence, FENCE_WITHIN_M, POST_SETBACK_M, POST_SPACING_M } from "../fence";
import { Facet, Scenery } from "../scenery";
import { ACRE_M, facetSizeM } from "./acre";
import { coursesNear, isOverRoad } from "./course";
import { influenceM, Relief } from "./relief";
import { SIDES, type Stretch } from "./stretch";

const FACET_M = facetSizeM(ACRE_M);
export const VERGES_INFLUENCE_M = influenceM(FACET_M);
const SUNK_M = 0.04;
/** The verge goes on this far behind the fence. */
const RIM_M = 0.5;
const HIGHEST_BANK_M = 3.5;
/** A bank goes out so many times as far as it goes down. */
const BANK_RUN = 2.5;
const DECK_M = 0.9;
const PILLAR_SPACING_M = 28;
const CONCRETE = 0xb3afa6;

/** A verge's cross-section at one row. */
interface Profile {
  inner: Vector3;
  outer: Vector3;
  /** Where its bank ends, under the ground. */
  foot: Vector3;
  /** Of `outer` above the ground. */
  dropM: number;
}

const facet = new Facet();
const lowered = (point: Vector3, byM: number): Vector3 => point.clone().setY(point.y - byM);

export class Verges extends Group {
  private readonly grass = new Scenery(plainMaterial);
  private readonly works = new Facets();
  private readonly fence = new Fence();
  private readonly anchor = new Vector3();

  constructor() {
    super();
    const works = new Mesh(this.works.vertices.geometry, plainMaterial);
    works.castShadow = works.receiveShadow = true;
    this.add(this.grass, works, this.fence);
  }

  build(stretches: readonly Stretch[], anchor: Vector3): void {
    this.anchor.copy(anchor);
    this.grass.begin(anchor);
    this.works.vertices.clear();
    for (const stretch of stretches) {
      const near = coursesNear(stretch.near, stretch.course.bounds, VERGES_INFLUENCE_M);
      const relief = new Relief(near, FACET_M);
      for (const side of SIDES) this.buildSide(stretch, side, relief);
      this.closeEnds(stretch);
    }
    this.grass.end();
    this.works.vertices.finish();
  }

  /** Where two verges meet there is no fence, as there is none for a car. */
  enclose(stretches: readonly Stretch[]): void {
    this.fence.begin();
    for (const stretch of stretches) {
      const { rows, roomsM, course } = stretch;
      const lineM = course.fenceM + POST_SETBACK_M;
      SIDES.forEach((side, index) => {
        const rooms = roomsM[index];
        const feet = rows.map((row) => row.beside(side * lineM, new Vector3()));
        // Past the end of the room, a fence stops short, where it meets the other road's.
        const foot = (row: number, other: number): Vector3 => {
          const share = rooms[row] < lineM ? (lineM - rooms[row]) / (rooms[other] - rooms[row]) : 0;
          return feet[row].clone().lerp(feet[other], share);
        };
        let sincePostM = POST_SPACING_M / 2;
        for (let row = 1; row < rows.length; row++) {
          if (rooms[row - 1] < lineM && rooms[row] < lineM) continue;
          const [from, to] = [foot(row - 1, row), foot(row, row - 1)];
          this.fence.rails(from, to);
          // A segment can be too short for a post of its own, so the road's distance counts too.
          sincePostM += from.distanceTo(to);
          const share = stretch.passes(POST_SPACING_M, row) ? 0.5 : 0.8;
          if (sincePostM < share * POST_SPACING_M) continue;
          this.fence.post(to);
          sincePostM = 0;
        }
      });
    }
    this.fence.end();
  }

  vacate(): void {
    this.build([], this.anchor);
    this.enclose([]);
  }

  showFrom(distanceM: number): void {
    this.grass.showFrom(distanceM);
    this.fence.visible = distanceM < FENCE_WITHIN_M;
  }

  private buildSide(stretch: Stretch, side: number, relief: Relief): void {
    const { rows, course } = stretch;
    const { anchor } = this;
    const dropAt = ({ x, y, z }: Vector3): number =>
      anchor.y + y - relief.heightAt(anchor.x + x, anchor.z + z);
    const profiles = rows.map((row, index): Profile => {
      const roomM = stretch.roomsM[Number(side > 0)][index];
      const at = (outM: number, downM: number): Vector3 =>
        lowered(
          row.beside(side * Math.max(Math.min(outM, roomM), course.gravelM), new Vector3()),
          downM,
        );
      const outer = at(course.fenceM + RIM_M, SUNK_M);
      const dropM = dropAt(outer);
      const bankM = clamp(dropM, 0, HIGHEST_BANK_M) + 0.3;
      const foot = at(course.fenceM + RIM_M + BANK_RUN * bankM, bankM);
      return { inner: at(0, SUNK_M), outer, foot, dropM };
    });
    const dice = new Dice(Math.round(course.middle.x + course.middle.z) * side);
    for (let row = 1; row < rows.length; row++) {
      // In this order, the faces of either side look outward.
      const [first, second] = side > 0 ? [row - 1, row] : [row, row - 1];
      const [from, to] = [profiles[first], profiles[second]];
      const top = [from.inner, to.inner, to.outer, from.outer] as const;
      const bridged = dropAt(rows[row].centre) > HIGHEST_BANK_M;
      if (bridged) this.works.use(CONCRETE).quad(...top);
      else this.turf(top, dice);
      if (!bridged && Math.max(from.dropM, to.dropM) <= HIGHEST_BANK_M) {
        this.turf([from.outer, to.outer, to.foot, from.foot], dice);
        continue;
      }
      this.underside(from, to, rows[first].centre, rows[second].centre);
      if (!stretch.passes(PILLAR_SPACING_M, row)) continue;
      const head = profiles[row].inner;
      if (isOverRoad(head.clone().add(anchor), stretch.near)) continue;
      const heightM = dropAt(head) + 2;
      this.works.shape(box([1.6, heightM, 1.6], [head.x, head.y - DECK_M - heightM / 2, head.z]));
    }
  }

  private turf([a, b, c, d]: readonly Vector3[], dice: Dice): void {
    for (const corners of [
      [a, b, c],
      [a, c, d],
    ] as const) {
      if (facet.set(...corners).getArea() > 1e-4) this.grass.cover(facet, dice, MEADOW);
    }
  }

  private underside(from: Profile, to: Profile, fromCentre: Vector3, toCentre: Vector3): void {
    const [fromLip, toLip] = [lowered(from.outer, DECK_M), lowered(to.outer, DECK_M)];
    const works = this.works.use(CONCRETE);
    works.quad(from.outer, to.outer, toLip, fromLip);
    works.quad(fromLip, toLip, lowered(toCentre, DECK_M), lowered(fromCentre, DECK_M));
  }

  /** A striped barrier across each verge, and a line across the road, where traffic comes and goes. */
  private closeEnds({ course, rows }: Stretch): void {
    course.ends.forEach((isEnd, last) => {
      if (!isEnd) return;
      const { centre, left } = rows[last * (rows.length - 1)];
      const stripes = 2 * Math.ceil(course.fenceM / 1.2);
      const stripeM = (2 * course.fenceM) / stripes;
      for (let stripe = 0; stripe < stripes; stripe++) {
        const leftM = (stripe + 0.5) * stripeM - course.fenceM;
        const topM = Math.abs(leftM) - stripeM / 2 < course.pavedM ? 0.03 : 1;
        const block = box([stripeM, topM + 1, 0.6], [leftM, (topM - 1) / 2, last ? 0.3 : -0.3]);
        block.rotateY(Math.atan2(-left.z, left.x)).translate(centre.x, centre.y, centre.z);
        this.works.use(stripe % 2 ? 0xf0402e : 0xf6f3ea).shape(block);
      }
    });
  }
}
