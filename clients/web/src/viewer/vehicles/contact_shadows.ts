import { PlaneGeometry, ShaderMaterial } from "three";
import { air, ATMOSPHERE } from "../scene/atmosphere";
import { Batch } from "../scene/batch";

const material = new ShaderMaterial({
  transparent: true,
  depthWrite: false,
  polygonOffset: true,
  polygonOffsetFactor: -2,
  polygonOffsetUnits: -2,
  uniforms: air,
  vertexShader: /* glsl */ `
    ${ATMOSPHERE}
    varying vec3 vShade;
    void main() {
      // It reaches equally far beyond a vehicle of any size.
      vec2 size = vec2(length(instanceMatrix[0]), length(instanceMatrix[2]));
      vec2 corner = position.xz * (1.0 + vec2(0.9, 0.5) / size);
      vec4 at = instanceMatrix * vec4(corner.x, 0.03, corner.y, 1.0);
      vShade = vec3(position.xz * 2.0, 0.62 * (1.0 - haziness(at.xyz)));
      gl_Position = projectionMatrix * viewMatrix * at;
    }`,
  fragmentShader: /* glsl */ `
    varying vec3 vShade;
    void main() {
      vec2 inside = 1.0 - smoothstep(vec2(0.5, 0.72), vec2(1.0), abs(vShade.xy));
      gl_FragColor = vec4(0.03, 0.04, 0.08, vShade.z * inside.x * inside.y);
    }`,
});

/** The dark under each vehicle, which holds it to the road where the sun's shadows do not reach. */
export const contactShadows = (): Batch =>
  new Batch(new PlaneGeometry().rotateX(-Math.PI / 2), material);
