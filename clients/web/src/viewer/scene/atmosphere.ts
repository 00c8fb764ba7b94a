// The light of a late afternoon, shared by every shader.
//
// The camera is always at the scene's zero, and the world is moved around it in doubles. So a
// position in a shader is small, is also the ray from the eye, and knows of no floating origin.

import { Color, Vector3 } from "three";

function direction(azimuth: number, elevation: number): Vector3 {
  return new Vector3().setFromSphericalCoords(1, Math.PI / 2 - elevation, azimuth);
}

/** The light comes from higher than the sun is drawn, which keeps shadows to a useful length. */
export const TOWARD_LIGHT = direction(0.9, 0.52);
const TOWARD_SUN = direction(0.36, 0.19);

/** From a car, nothing further away than this shows through the haze. */
export const SIGHT_M = 980;
/** Shadows are cast onto things this near. */
export const SHADOW_REACH_M = 150;

/** The uniforms of `ATMOSPHERE`. */
export const air = {
  /** A camera that is high above the road sees further. */
  sightM: { value: SIGHT_M },
  /**
   * The two open ends of the highway, as planes. The dot product with a position is 1 on the plane,
   * and the haze is complete there. Zero where there is no such end.
   */
  frontiers: { value: [new Vector3(), new Vector3()] },
};

const vec3 = (values: Vector3 | Color): string =>
  `vec3(${values
    .toArray()
    .map((value) => value.toFixed(4))
    .join(", ")})`;

export const glslColour = (hex: number): string => vec3(new Color(hex));

export const ATMOSPHERE = /* glsl */ `
  uniform float sightM;
  uniform vec3 frontiers[2];
  const vec3 TOWARD_LIGHT = ${vec3(TOWARD_LIGHT)};
  const vec3 TOWARD_SUN = ${vec3(TOWARD_SUN)};
  const vec3 SUNLIGHT = vec3(1.22, 0.98, 0.68);

  vec3 haze(vec3 ray) {
    float sunward = 0.5 + 0.5 * dot(ray, TOWARD_SUN);
    sunward *= sunward;
    sunward *= sunward;
    return mix(${glslColour(0xc9dcec)}, ${glslColour(0xffdca8)}, sunward * sunward);
  }

  vec3 sky(vec3 ray) {
    float height = max(ray.y, 0.0);
    vec3 blue = mix(${glslColour(0x5fb0ec)}, ${glslColour(0x2d6fcb)}, smoothstep(0.1, 0.7, height));
    return mix(blue, haze(ray), exp(-height * 7.0));
  }

  // From 0 at the eye to 1 where nothing can be seen.
  float remoteness(vec3 at) {
    return max(length(at) / sightM, max(dot(at, frontiers[0]), dot(at, frontiers[1])));
  }

  float haziness(vec3 at) {
    float far = min(remoteness(at), 1.0);
    return mix(0.62 * far * sqrt(far), 1.0, smoothstep(0.62, 1.0, far));
  }
`;
