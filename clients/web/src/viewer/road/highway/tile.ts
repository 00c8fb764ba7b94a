import { Group, Vector3 } from "three";
import type { Segment } from "../../../client";
import { groundMaterial } from "../../scene/materials";
import { Dice } from "../../scene/noise";
import { Asphalt, DASH_PERIOD_M } from "../asphalt";
import type { Biome } from "../biomes";
import { rowsOf, stepsOf } from "../centre_line";
import { bandsOf } from "../cross_section";
import { Fence, FENCE_WITHIN_M, POST_SETBACK_M, POST_SPACING_M } from "../fence";
import { Scenery } from "../scenery";
import { Land } from "./land";
import { forEachFacet } from "./terrain";

/** The meshes of one segment of the highway, and of all that is beside it. */
export class Tile extends Group {
  segment?: Segment;
  private readonly asphalt = new Asphalt();
  private readonly scenery = new Scenery(groundMaterial);
  private readonly fence = new Fence();

  constructor() {
    super();
    this.add(this.asphalt, this.scenery, this.fence);
  }

  /** The biome takes over from the one `before` it along the segment. */
  build(segment: Segment, biome: Biome, before: Biome): void {
    const land = new Land(segment);
    this.position.copy(land.anchor);
    this.pave(segment);
    const dice = new Dice(Number(segment.id));
    this.scenery.begin(land.anchor);
    forEachFacet(land, dice, (facet) => this.scenery.cover(facet, dice, biome, before));
    this.scenery.end();
    this.enclose(land);
  }

  /** For a segment that has the shape of the last, and other lanes. */
  pave(segment: Segment): void {
    this.segment = segment;
    const bands = bandsOf(segment);
    const steps = stepsOf(segment);
    const rows = rowsOf(segment, steps);
    // A whole number of dashes, so that they run on evenly into the next segment.
    const dashes = Math.max(1, Math.round(segment.lengthM / DASH_PERIOD_M)) / steps;
    this.asphalt.begin();
    for (let step = 0; step < steps; step++) {
      for (const band of bands) {
        this.asphalt.pave([rows[step], rows[step + 1]], [step * dashes, (step + 1) * dashes], band);
      }
    }
    this.asphalt.end();
  }

  showFrom(distanceM: number): void {
    this.scenery.showFrom(distanceM);
    this.fence.visible = distanceM < FENCE_WITHIN_M;
  }

  private enclose({ segment, fenceM }: Land): void {
    const rows = rowsOf(segment, stepsOf(segment, POST_SPACING_M));
    this.fence.begin();
    for (const side of [-1, 1]) {
      const feet = rows.map((row) => row.beside(side * (fenceM + POST_SETBACK_M), new Vector3()));
      for (let index = 1; index < feet.length; index++) {
        this.fence.post(feet[index]);
        this.fence.rails(feet[index - 1], feet[index]);
      }
    }
    this.fence.end();
  }
}
