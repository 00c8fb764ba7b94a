import { Box2, Vector2, Vector3 } from "three";
import { lerp } from "../../../client/math";
import { groundMaterial } from "../../scene/materials";
import { Dice, hash } from "../../scene/noise";
import { MEADOW } from "../biomes";
import { Facet, Scenery } from "../scenery";
import { type Course, coursesNear } from "./course";
import { influenceM, Relief } from "./relief";

/** The side of the smallest acre. A camera that sees further has them 2, 4 or more times as large. */
export const ACRE_M = 256;
const CELLS = 24;
/** How far a corner strays from its grid, in cells. */
const STRAY = 0.15;
/** Larger acres are seen from too high up for a tree to show, and for a field or a lake. */
const LARGEST_WOODED_M = 2 * ACRE_M;
const LARGEST_FARMED_M = 4 * ACRE_M;

/** What the whole road in view does to the ground at a corner of an acre, in coarse steps. */
export interface Landmark {
  baseM: number;
  fromRoadM: number;
}

export const facetSizeM = (acreM: number): number => (acreM / CELLS) * Math.SQRT2 * (1 + 2 * STRAY);

class Corner extends Vector3 {
  beyondM = 0;
  wet = false;
}

const corners = Array.from({ length: (CELLS + 1) ** 2 }, () => new Corner());
const facet = new Facet();

/** A square of the world's grid. */
export class Square {
  readonly bounds: Box2;

  constructor(
    readonly column: number,
    readonly row: number,
    readonly sizeM: number,
  ) {
    const least = new Vector2(column, row).multiplyScalar(sizeM);
    this.bounds = new Box2(least, least.clone().addScalar(sizeM));
  }

  /** How far outside it a road can be, and still shape it. */
  get marginM(): number {
    return influenceM(facetSizeM(this.sizeM)) + (STRAY * this.sizeM) / CELLS;
  }
}

function placeCorners(square: Square, landmarks: readonly Landmark[], relief: Relief): void {
  const { column, row, sizeM, bounds } = square;
  const level = landmarks.every(({ baseM }) => baseM === landmarks[0].baseM);
  corners.forEach((corner, index) => {
    const [across, along] = [index % (CELLS + 1), Math.floor(index / (CELLS + 1))];
    const between = (key: keyof Landmark): number =>
      lerp(
        lerp(landmarks[0][key], landmarks[1][key], across / CELLS),
        lerp(landmarks[2][key], landmarks[3][key], across / CELLS),
        along / CELLS,
      );
    const strayed = (cell: number, salt: number): number => {
      const chance = hash(column * CELLS + across, 2 * (row * CELLS + along) + salt);
      return ((cell + STRAY * (2 * chance - 1)) * sizeM) / CELLS;
    };
    const [x, z] = [strayed(across, 0), strayed(along, 1)];
    corner.set(x, relief.heightAt(bounds.min.x + x, bounds.min.y + z, between("baseM")), z);
    corner.y -= landmarks[0].baseM;
    const remote = relief.beyondM >= influenceM(facetSizeM(sizeM));
    corner.beyondM = Math.max(relief.beyondM, remote ? between("fromRoadM") : -Infinity);
    corner.wet = relief.wet && level;
  });
}

/**
 * Cuts a square into facets, relative to its first corner at the first landmark's base. Each has
 * dice of its own, so that an edit leaves all the trees that it does not touch where they stand.
 */
export function forEachFacet(
  square: Square,
  landmarks: readonly Landmark[],
  courses: readonly Course[],
  visit: (facet: Facet, dice: Dice) => void,
): void {
  const { column, row, sizeM } = square;
  const near = coursesNear(courses, square.bounds, square.marginM);
  placeCorners(square, landmarks, new Relief(near, facetSizeM(sizeM)));
  const fertility = sizeM > LARGEST_WOODED_M ? 0 : ACRE_M / sizeM;
  const cut = (a: Corner, b: Corner, c: Corner, dice: Dice): void => {
    facet.set(a, b, c);
    facet.beyondM = Math.min(a.beyondM, b.beyondM, c.beyondM) - sizeM / CELLS / 2;
    facet.wetCorners = Number(a.wet) + Number(b.wet) + Number(c.wet);
    if (sizeM > LARGEST_FARMED_M) facet.beyondM = facet.wetCorners = 0;
    facet.fertility = facet.beyondM > 1 ? fertility : 0;
    visit(facet, dice);
  };
  for (let along = 0; along < CELLS; along++) {
    for (let across = 0; across < CELLS; across++) {
      const first = along * (CELLS + 1) + across;
      const [a, b] = [corners[first], corners[first + 1]];
      const [c, d] = [corners[first + CELLS + 1], corners[first + CELLS + 2]];
      const seed = Math.floor(hash(column * CELLS + across, row * CELLS + along) * 2 ** 30);
      cut(a, c, seed % 2 ? b : d, new Dice(seed));
      cut(d, b, seed % 2 ? c : a, new Dice(-seed));
    }
  }
}

/** The ground of one square, with what grows on it. */
export class Acre extends Scenery {
  /** Those that it was built with: none until it is built, or once a road near it has changed. */
  landmarks?: readonly Landmark[];

  constructor(public square: Square) {
    super(groundMaterial);
  }

  build(landmarks: readonly Landmark[], courses: readonly Course[]): void {
    const { min } = this.square.bounds;
    this.landmarks = landmarks;
    this.begin(this.position.set(min.x, landmarks[0].baseM, min.y));
    forEachFacet(this.square, landmarks, courses, (each, dice) => this.cover(each, dice, MEADOW));
    this.end();
  }
}
