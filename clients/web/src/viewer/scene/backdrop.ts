// What is too far away to come any nearer: the sky, the sun, clouds and mountains.

import {
  BackSide,
  type BufferGeometry,
  Group,
  IcosahedronGeometry,
  Mesh,
  ShaderMaterial,
  Vector3,
} from "three";
import { air, ATMOSPHERE, glslColour, SIGHT_M } from "./atmosphere";
import { type Facets, model } from "./facets";
import { Dice, hash, noise } from "./noise";
import { lump } from "./shapes";

export const BACKDROP_M = 6000;
const CLOUD_DRIFT_RAD_PER_S = 0.0012;

/** `shade` sets `colour`, from the `ray` and from `vNormal` and `vColour`. */
function distant(geometry: BufferGeometry, shade: string): Mesh<BufferGeometry, ShaderMaterial> {
  const material = new ShaderMaterial({
    uniforms: air,
    vertexShader: /* glsl */ `
      attribute vec3 colour;
      varying vec3 vAt, vNormal, vColour;
      void main() {
        vAt = mat3(modelMatrix) * position;
        vNormal = mat3(modelMatrix) * normal;
        vColour = colour;
        gl_Position = projectionMatrix * viewMatrix * vec4(vAt, 1.0);
      }`,
    fragmentShader: /* glsl */ `
      ${ATMOSPHERE}
      varying vec3 vAt, vNormal, vColour;
      void main() {
        vec3 ray = normalize(vAt), colour;
        ${shade}
        gl_FragColor = vec4(colour, 1.0);
        #include <colorspace_fragment>
      }`,
  });
  const mesh = new Mesh(geometry, material);
  mesh.frustumCulled = false;
  mesh.renderOrder = 1; // After the land, so that what it hides is never shaded.
  return mesh;
}

function dome(): Mesh {
  const mesh = distant(
    new IcosahedronGeometry(BACKDROP_M * 0.95, 2),
    /* glsl */ `
      float off = distance(ray, TOWARD_SUN);
      float glow = (0.7 * exp(-off * 16.0) + 0.3 * exp(-off * 4.0)) * smoothstep(0.0, 0.1, ray.y);
      colour = mix(sky(ray), vec3(1.25, 1.0, 0.62), glow);
      colour = mix(colour, vec3(1.2, 1.1, 0.9), 1.0 - smoothstep(0.028, 0.033, off));`,
  );
  mesh.material.side = BackSide;
  mesh.renderOrder = 2;
  return mesh;
}

function cloud(facets: Facets, dice: Dice, azimuth: number): void {
  const size = dice.roll(80, 200);
  const height = dice.roll(480, 1000) + dice.roll() ** 3 * 1500;
  for (let puff = -2; puff <= 2; puff++) {
    const radius = size * dice.roll(0.75, 1.1) * (1 - 0.24 * Math.abs(puff));
    const puffy = lump([radius * 1.5, radius * 0.95, radius], [puff * size, radius * 0.3, 0], 1);
    const corners = puffy.getAttribute("position");
    for (let at = 0; at < corners.count; at++) corners.setY(at, Math.max(corners.getY(at), 0));
    facets.shape(puffy.translate(0, height, 4400).rotateY(azimuth));
  }
}

function clouds(): Mesh {
  const count = 44;
  const dice = new Dice(11);
  return distant(
    model((facets) => {
      for (let at = 0; at < count; at++) {
        cloud(facets, dice, ((at + dice.roll(0, 0.8)) / count) * 2 * Math.PI);
      }
    }),
    /* glsl */ `
      float lit = smoothstep(-0.9, 0.6, vNormal.y + 0.6 * dot(vNormal, TOWARD_LIGHT));
      colour = mix(${glslColour(0xdcd6ea)}, ${glslColour(0xfff8ea)}, lit);
      colour = mix(colour, sky(ray), 0.12 + 0.8 * exp(-ray.y * 11.0));`,
  );
}

/** A ring of peaks, whose feet are lost in the haze. */
function range(facets: Facets, radius: number, tallest: number, colour: number): void {
  const peaks = 150;
  const corner = (step: number, tier: number): Vector3 => {
    const index = step % peaks;
    const angle = ((index + 0.7 * hash(index, tier)) / peaks) * 2 * Math.PI;
    const [x, z] = [Math.sin(angle), Math.cos(angle)];
    const ridge = 1 - Math.abs(2 * noise(x * radius, z * radius, Math.round(radius / 5)) - 1);
    const height = tallest * (0.15 + 0.7 * ridge ** 2 + 0.15 * hash(index, radius + tier));
    const reach = radius - (2 - tier) * tallest * 0.7;
    return new Vector3(x * reach, (height * tier) / 2, z * reach);
  };
  facets.use(colour);
  for (let step = 0; step < peaks; step++) {
    for (let tier = 0; tier < 2; tier++) {
      const next = step + 1;
      facets.quad(
        corner(next, tier),
        corner(step, tier),
        corner(step, tier + 1),
        corner(next, tier + 1),
      );
    }
  }
}

function mountains(): Mesh {
  return distant(
    model((facets) => {
      range(facets, 2400, 210, 0x5682a8);
      range(facets, 3800, 560, 0x7f98cb);
    }),
    /* glsl */ `
      float lit = smoothstep(-0.1, 0.8, dot(vNormal, TOWARD_LIGHT));
      colour = mix(vColour, ${glslColour(0xefd9d2)}, 0.4 * lit);
      colour = mix(haze(ray), colour, 0.85 * (1.0 - exp(-max(ray.y, 0.0) * 26.0)));`,
  );
}

export class Backdrop extends Group {
  private readonly clouds = clouds();

  constructor() {
    super();
    this.add(dome(), mountains(), this.clouds);
  }

  drift(elapsedS: number): void {
    this.scale.setScalar(air.sightM.value / SIGHT_M);
    this.clouds.rotation.y += CLOUD_DRIFT_RAD_PER_S * elapsedS;
  }
}
