// The road's surface. Its markings are worked out for each pixel, so they stay crisp at any angle.

import { Mesh, Vector3 } from "three";
import { glslColour } from "../scene/atmosphere";
import { litMaterial } from "../scene/materials";
import { Vertices } from "../scene/vertices";
import type { Row } from "./centre_line";
import { type Band, Line, Paving } from "./cross_section";

export const DASH_PERIOD_M = 12;

const material = litMaterial({
  vertex: /* glsl */ `
    attribute vec3 place, band;
    varying vec3 vPlace;
    flat varying ivec3 vBand;
    void pass() { vPlace = place; vBand = ivec3(band); }`,
  fragment: /* glsl */ `
    varying vec3 vPlace;      // Metres from the band's middle, dashes along, and half its width.
    flat varying ivec3 vBand; // Its paving, and its right and left lines.

    // The share of this pixel in which x is between low and high.
    float between(float x, float low, float high, float pixel) {
      return clamp((min(x + pixel / 2.0, high) - max(x - pixel / 2.0, low)) / pixel, 0.0, 1.0);
    }

    vec3 paint(vec3 under, int line, float inward, vec2 pixel) {
      const vec3 white = ${glslColour(0xefece4)}, yellow = ${glslColour(0xf7bd38)};
      float dash = mix(between(fract(vPlace.y), 0.3, 0.7, pixel.y), 0.4, min(pixel.y, 1.0));
      if (line == ${Line.none}) return under;
      if (line == ${Line.edge}) return mix(under, white, between(inward, 0.1, 0.25, pixel.x));
      if (line == ${Line.centreDouble}) return mix(under, yellow, between(inward, 0.06, 0.18, pixel.x));
      return mix(under, line == ${Line.dashed} ? white : yellow, dash * between(inward, -0.08, 0.08, pixel.x));
    }

    float speckle(vec2 cell) { return fract(sin(dot(floor(cell), vec2(41.3, 17.9))) * 1753.1) - 0.5; }

    Surface surface() {
      vec2 pixel = max(fwidth(vPlace.xy), 1e-5);
      float near = 1.0 - smoothstep(0.02, 0.12, pixel.x);
      float rim = vPlace.z - abs(vPlace.x);
      vec3 colour = ${glslColour(0x53565f)};
      float grain = 0.07;
      if (vBand.x == ${Paving.lane}) {
        colour *= 1.0 - 0.13 * (1.0 - smoothstep(0.1, 0.5, abs(abs(vPlace.x) - 0.8))); // Tyre wear.
      } else if (vBand.x == ${Paving.shoulder}) {
        colour *= 1.2;
      } else if (vBand.x != ${Paving.bare}) {
        bool grass = vBand.x == ${Paving.grass} && rim > 0.45;
        colour = grass ? ${glslColour(0x76964c)} : ${glslColour(0x9a917d)};
        grain = 0.16;
      }
      // Long streaks, since fine grain would strobe at speed.
      float streak = floor(vPlace.x * 11.0);
      colour *= 1.0 + near * grain * speckle(vec2(streak, vPlace.y * 5.0 + speckle(vec2(streak))));
      colour = paint(colour, vBand.y, vPlace.z + vPlace.x, pixel);
      colour = paint(colour, vBand.z, vPlace.z - vPlace.x, pixel);
      return Surface(colour, 0.0, 0.0);
    }`,
});

const point = new Vector3();
/** The corners of two triangles, as a row and a side. */
const QUAD = [
  [0, -1],
  [1, -1],
  [0, 1],
  [0, 1],
  [1, -1],
  [1, 1],
];

/** Any number of steps of road in one mesh: `begin`, `pave` each, `end`. */
export class Asphalt extends Mesh {
  private readonly vertices = new Vertices({ position: 3, normal: 3, place: 3, band: 3 });

  constructor() {
    super(undefined, material);
    this.geometry = this.vertices.geometry;
    this.receiveShadow = true;
  }

  begin(): void {
    this.vertices.clear();
  }

  /** One band from one row to the next. `dashes` counts the dashes of a line up to each row. */
  pave(rows: readonly [Row, Row], dashes: readonly [number, number], band: Band): void {
    const halfM = (band.leftM - band.rightM) / 2;
    for (const [end, side] of QUAD) {
      const row = rows[end];
      row.beside(side < 0 ? band.rightM : band.leftM, point);
      this.vertices.push(point.x, point.y - band.sunkM, point.z);
      point.crossVectors(row.forward, row.left);
      this.vertices.push(point.x, point.y, point.z);
      this.vertices.push(side * halfM, dashes[end], halfM);
      this.vertices.push(band.paving, band.rightLine, band.leftLine);
    }
  }

  end(): void {
    this.vertices.finish();
  }
}
