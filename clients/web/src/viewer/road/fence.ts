import { Mesh, Vector3 } from "three";
import { Facets } from "../scene/facets";
import { plainMaterial } from "../scene/materials";

export const POST_SPACING_M = 4;
/** From where the server stops a car to the middle of a post. */
export const POST_SETBACK_M = 0.1;
/** A fence is too thin to be seen from further away. */
export const FENCE_WITHIN_M = 660;
const RAIL_HEIGHTS_M = [0.5, 0.98];

const [X, UP, Z] = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)];
const DIAMOND = [1, 0, -1, 0, 1, 0];
const [from, to, across] = [new Vector3(), new Vector3(), new Vector3()];
const corners = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];

/** Posts and rails in one mesh: `begin`, add each, `end`. */
export class Fence extends Mesh {
  private readonly facets = new Facets();

  constructor() {
    super(undefined, plainMaterial);
    this.geometry = this.facets.vertices.geometry;
    this.castShadow = true;
  }

  begin(): void {
    this.facets.vertices.clear();
  }

  post(foot: Vector3): void {
    from.copy(foot).y -= 0.2;
    to.copy(foot).y += 1.25;
    this.facets.use(0xa98763);
    this.bar(Z, 0.12, X, 0.12);
  }

  rails(firstFoot: Vector3, secondFoot: Vector3): void {
    across.subVectors(firstFoot, secondFoot).cross(UP).normalize();
    this.facets.use(0xe9dcc3);
    for (const heightM of RAIL_HEIGHTS_M) {
      from.copy(firstFoot).y += heightM;
      to.copy(secondFoot).y += heightM;
      this.bar(across, 0.04, UP, 0.085);
    }
  }

  end(): void {
    this.facets.vertices.finish();
  }

  /** A bar between `from` and `to`, whose diamond section has its points along `u` and `v`. */
  private bar(u: Vector3, uM: number, v: Vector3, vM: number): void {
    for (let face = 0; face < 4; face++) {
      corners.forEach((corner, index) => {
        const point = face + (index === 1 || index === 2 ? 1 : 0);
        corner
          .copy(index < 2 ? from : to)
          .addScaledVector(u, uM * DIAMOND[point])
          .addScaledVector(v, -vM * DIAMOND[point + 1]);
      });
      this.facets.quad(corners[0], corners[1], corners[2], corners[3]);
    }
  }
}
