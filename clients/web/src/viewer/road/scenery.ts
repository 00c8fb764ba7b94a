import { Color, Group, MathUtils, type Material, Matrix4, Mesh, Triangle, Vector3 } from "three";
import { Batch } from "../scene/batch";
import { Facets, Finish } from "../scene/facets";
import { propMaterial } from "../scene/materials";
import { type Dice, noise, pick } from "../scene/noise";
import type { Biome } from "./biomes";
import { type Prop, PROPS } from "./props";

const WATER = 0x3a8fb5;
const SHORE = 0xd8c894;
const TUFTS_PER_HECTARE = 450;
/** How far beyond the fence a prop is placed: clear of the verge, and near enough to be seen. */
const DEFAULT_RANGE_M = [5, 420] as const;
const RANGES_M: Partial<Record<Prop, readonly [number, number]>> = {
  bush: [5, 90],
  rock: [5, 130],
  bale: [5, 90],
  cactus: [5, 170],
  barn: [21, 170],
  cottage: [12, 170],
  butte: [66, 530],
};
/** Tufts are too thin to be seen from further away. */
const TUFTS_WITHIN_M = 165;

const [middle, normal, spot] = [new Vector3(), new Vector3(), new Vector3()];
const [colour, blend] = [new Color(), new Color()];
const matrix = new Matrix4();

/** A triangle of ground, relative to its scenery's position, and facing up. */
export class Facet extends Triangle {
  /** How far the biome has taken over from the one before. */
  share = 1;
  /** How far its nearest part is beyond the fence. Negative on the verge. */
  beyondM = 0;
  wetCorners = 0;
  /** Scales the number of things that grow on it. */
  fertility = 1;
}

/** Ground and what grows on it: `begin`, `cover` each facet, `end`. */
export class Scenery extends Group {
  private readonly ground = new Facets();
  private readonly batches = new Map<Prop, Batch>();
  private readonly anchor = new Vector3();

  constructor(material: Material) {
    super();
    const groundMesh = new Mesh(this.ground.vertices.geometry, material);
    groundMesh.receiveShadow = true;
    this.add(groundMesh);
  }

  /** `anchor` is the absolute position that the facets are relative to. */
  begin(anchor: Vector3): void {
    this.anchor.copy(anchor);
    this.ground.vertices.clear();
    for (const batch of this.batches.values()) batch.begin();
  }

  cover(facet: Facet, dice: Dice, biome: Biome, before = biome): void {
    facet.getMidpoint(middle).add(this.anchor);
    facet.getNormal(normal);
    const field = this.paint(facet, dice, biome, before);
    this.ground.triangle(facet.a, facet.b, facet.c);
    if (facet.wetCorners > 0 || facet.fertility === 0) return;
    this.plant(facet, dice, dice.roll() < facet.share ? biome : before, field);
  }

  end(): void {
    this.ground.vertices.finish();
    for (const batch of this.batches.values()) {
      batch.end();
      batch.computeBoundingSphere();
    }
  }

  showFrom(distanceM: number): void {
    const tufts = this.batches.get("tuft");
    if (tufts) tufts.visible = distanceM < TUFTS_WITHIN_M;
  }

  /** Chooses the facet's colour, and tells whether it is part of a field. */
  private paint(facet: Facet, dice: Dice, biome: Biome, before: Biome): boolean {
    if (facet.wetCorners === 3) {
      this.ground.use(WATER, Finish.glass);
      return false;
    }
    const field = facet.beyondM >= 12 && normal.y > 0.95 && noise(middle.x, middle.z, 130) > 0.62;
    this.ground
      .use(groundColour(before, field))
      .colour.lerp(groundColour(biome, field), facet.share);
    if (facet.wetCorners === 2) this.ground.colour.lerp(blend.set(SHORE), 0.7);
    this.ground.colour.multiplyScalar(dice.roll(0.9, 1.1));
    return field && biome.fields.length > 0;
  }

  private plant(facet: Facet, dice: Dice, biome: Biome, field: boolean): void {
    const hectares = (facet.fertility * facet.getArea()) / 10_000;
    if (facet.beyondM < 5)
      this.scatter(facet, dice, "tuft", hectares * TUFTS_PER_HECTARE, biome.tufts, 1);

    const woodland = field ? 0 : MathUtils.smoothstep(noise(middle.x, middle.z, 110), 0.42, 0.62);
    // Further out there are fewer and larger, which looks the same and costs less.
    const size = 1 + facet.beyondM / 420;
    for (const { prop, open, wooded, colours } of biome.growths) {
      const [nearestM, furthestM] = RANGES_M[prop] ?? DEFAULT_RANGE_M;
      if (facet.beyondM < nearestM || facet.beyondM > furthestM) continue;
      if (field && prop !== "bale") continue;
      const thinning = prop === "butte" ? 1 : size ** 4;
      const expected = (hectares * MathUtils.lerp(open, wooded, woodland)) / thinning;
      this.scatter(facet, dice, prop, expected, colours, size);
    }
  }

  private scatter(
    facet: Facet,
    dice: Dice,
    prop: Prop,
    expected: number,
    colours: readonly number[],
    size: number,
  ): void {
    for (let left = Math.floor(expected + dice.roll()); left > 0; left--) {
      spot.lerpVectors(facet.b, facet.c, dice.roll()).lerp(facet.a, 1 - Math.sqrt(dice.roll()));
      matrix.makeRotationY(dice.roll(0, 2 * Math.PI)).setPosition(spot);
      matrix.scale(spot.setScalar(size * dice.roll(0.75, 1.3)));
      colour.set(pick(colours, dice.roll())).multiplyScalar(dice.roll(0.88, 1.12));
      this.batchOf(prop).place(matrix, colour);
    }
  }

  private batchOf(prop: Prop): Batch {
    let batch = this.batches.get(prop);
    if (!batch) {
      batch = new Batch(PROPS[prop], propMaterial);
      batch.castShadow = prop !== "tuft";
      batch.receiveShadow = prop === "tuft";
      this.batches.set(prop, batch);
      this.add(batch);
    }
    return batch;
  }
}

function groundColour({ ground, fields, cliff }: Biome, field: boolean): Color {
  if (field && fields.length > 0) {
    return colour.set(pick(fields, (noise(middle.x, middle.z, 700) * 2.5) % 1));
  }
  colour.set(ground[0]).lerp(blend.set(ground[1]), noise(middle.x, middle.z, 60));
  return colour.lerp(blend.set(cliff), 1 - MathUtils.smoothstep(normal.y, 0.78, 0.93));
}
