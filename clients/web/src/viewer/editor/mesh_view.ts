import { Mesh, Vector3 } from "three";
import type { Segment } from "../../client";
import { glslColour } from "../scene/atmosphere";
import { litMaterial } from "../scene/materials";
import { Vertices } from "../scene/vertices";

const material = litMaterial({
  vertex: /* glsl */ `
    attribute vec3 place;
    varying vec3 vPlace;
    void pass() { vPlace = place; }`,
  fragment: /* glsl */ `
    varying vec3 vPlace; // U, V, and the number of the sample.
    Surface surface() {
      vec3 pixel = max(fwidth(vPlace), 1e-6);
      float odd = mix(mod(floor(vPlace.y), 2.0), 0.5, smoothstep(0.2, 0.6, pixel.y));
      vec3 colour = mix(${glslColour(0x4468d8)}, ${glslColour(0xe6ecff)}, odd);
      float along = fract(vPlace.z);
      float toEdge = min(min(along, 1.0 - along) / pixel.z, min(vPlace.x, 1.0 - vPlace.x) / pixel.x);
      return Surface(mix(${glslColour(0x141a29)}, colour, smoothstep(0.4, 1.3, toEdge)), 0.0, 0.0);
    }`,
});

const corner = new Vector3();

/** The server's own meshes, as an export has them: a stripe for each tile, and a line for each sample. */
export class MeshView extends Mesh {
  private readonly vertices = new Vertices({ position: 3, normal: 3, place: 3 });
  private sources: readonly unknown[] = [];

  constructor() {
    super(undefined, material);
    this.geometry = this.vertices.geometry;
    this.visible = false;
  }

  /** `road` is new whenever V may have changed. */
  show(segments: readonly Segment[], road: unknown): void {
    if (!this.visible || (segments === this.sources[0] && road === this.sources[1])) return;
    this.sources = [segments, road];
    this.position.copy(segments.at(0)?.anchorM ?? this.position);
    this.vertices.clear();
    for (const { mesh, anchorM } of segments) {
      if (!mesh || !anchorM) continue;
      for (const index of mesh.indices) {
        corner
          .fromArray(mesh.positionsM, 3 * index)
          .add(anchorM)
          .sub(this.position);
        this.vertices.push(corner.x, corner.y, corner.z);
        corner.fromArray(mesh.normals, 3 * index);
        this.vertices.push(corner.x, corner.y, corner.z);
        this.vertices.push(mesh.uvs[2 * index], mesh.uvs[2 * index + 1], index >> 1);
      }
    }
    this.vertices.finish();
  }
}
