import { type Color, Matrix4, PlaneGeometry, ShaderMaterial, type Vector3 } from "three";
import { air, ATMOSPHERE } from "./atmosphere";
import { Batch } from "./batch";

const matrix = new Matrix4();

const material = new ShaderMaterial({
  transparent: true,
  premultipliedAlpha: true, // So that one draw call can both add light and hide what is behind.
  depthWrite: false,
  uniforms: air,
  vertexShader: /* glsl */ `
    ${ATMOSPHERE}
    attribute vec4 look;
    varying vec2 vAt, vLook;
    varying vec3 vColour;
    void main() {
      vec3 centre = instanceMatrix[3].xyz;
      vAt = position.xy;
      vColour = instanceColor;
      vLook = vec2(look.y * (1.0 - haziness(centre)) * smoothstep(1.0, 4.0, length(centre)), look.z);
      vec4 seen = viewMatrix * vec4(centre, 1.0) + vec4(position.xy, 0.5, 0.0) * look.x;
      gl_Position = projectionMatrix * seen;
    }`,
  fragmentShader: /* glsl */ `
    varying vec2 vAt, vLook;
    varying vec3 vColour;
    void main() {
      float inside = max(1.0 - length(vAt), 0.0);
      float alpha = vLook.x * mix(inside * inside, smoothstep(0.0, 0.7, inside), vLook.y);
      gl_FragColor = vec4(sqrt(vColour) * alpha, alpha * mix(0.35, 1.0, vLook.y));
    }`,
});

/** Soft discs that face the camera: the glare of lamps, sparks, smoke and dust. */
export class Puffs extends Batch {
  constructor() {
    super(new PlaneGeometry(2, 2), material, "look");
    this.frustumCulled = false;
  }

  /** `at` is from the eye. With a `body` of 0 it glows, and with 1 it hides what is behind it. */
  puff(at: Vector3, colour: Color, radiusM: number, opacity: number, body: number): void {
    this.place(matrix.setPosition(at), colour);
    this.setExtra(radiusM, opacity, body, 0);
  }
}
