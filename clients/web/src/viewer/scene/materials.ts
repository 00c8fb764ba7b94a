import { ShaderMaterial, UniformsLib, UniformsUtils } from "three";
import { air, ATMOSPHERE, SHADOW_REACH_M } from "./atmosphere";

interface Surface {
  /** Declarations, and a `void pass()` that hands attributes on. */
  vertex: string;
  /** Declarations, and a `Surface surface()`. */
  fragment: string;
  defines?: Record<string, boolean>;
}

/**
 * Pushes the scenery so many times as far along each ray from the eye. It looks the same, but above
 * 1 the road shows through what is just in front of it.
 */
export const recession = { value: 1 };

/** A material that is lit, shadowed and hazed like all the others. */
export function litMaterial({ vertex, fragment, defines = {} }: Surface): ShaderMaterial {
  return new ShaderMaterial({
    lights: true,
    defines,
    uniforms: { ...UniformsUtils.clone(UniformsLib.lights), ...air, recession },
    vertexShader: /* glsl */ `
      #include <common>
      #include <shadowmap_pars_vertex>
      ${ATMOSPHERE}
      uniform float recession;
      varying vec3 vAt, vNormal;
      varying vec4 vHaze;
      ${vertex}

      void main() {
        #include <beginnormal_vertex>
        #include <defaultnormal_vertex>
        transformedNormal = normalize(transformedNormal);
        vec4 worldPosition = vec4(position, 1.0);
        #ifdef USE_INSTANCING
          worldPosition = instanceMatrix * worldPosition;
        #endif
        worldPosition = modelMatrix * worldPosition;
        vAt = worldPosition.xyz;
        #ifdef VEHICLE
          worldPosition.xyz += TOWARD_LIGHT * 1.5; // Its own shadows are too fine for the map.
        #endif
        #include <shadowmap_vertex>
        vNormal = transformedNormal * mat3(viewMatrix);
        vHaze = vec4(haze(normalize(vAt)), haziness(vAt));
        // Far hills sink to the horizon, so that new land rises there instead of appearing.
        float sunk = max(vAt.y, 0.0) * smoothstep(0.7, 1.0, remoteness(vAt));
        vec3 drawn = vec3(vAt.x, vAt.y - sunk, vAt.z);
        #ifdef SCENERY
          drawn *= recession;
        #endif
        gl_Position = projectionMatrix * viewMatrix * vec4(drawn, 1.0);
        pass();
      }`,
    fragmentShader: /* glsl */ `
      #include <common>
      #include <lights_pars_begin>
      #include <shadowmap_pars_fragment>
      #include <shadowmask_pars_fragment>
      ${ATMOSPHERE}
      varying vec3 vAt, vNormal;
      varying vec4 vHaze;
      struct Surface { vec3 colour; float gloss; float glow; };
      ${fragment}

      void main() {
        Surface it = surface();
        vec3 facing = normalize(vNormal);
        float away = length(vAt);
        float sun = smoothstep(0.0, 0.85, dot(facing, TOWARD_LIGHT));
        if (sun > 0.0 && away < ${SHADOW_REACH_M}.0) {
          sun *= mix(getShadowMask(), 1.0, smoothstep(0.7, 1.0, away / ${SHADOW_REACH_M}.0));
        }
        vec3 ambient = mix(vec3(0.4, 0.36, 0.36), vec3(0.33, 0.43, 0.62), 0.5 + 0.5 * facing.y);
        // A little light from the eye keeps the shape of what is seen against the sun.
        float front = max(-dot(vAt, facing) / away, 0.0);
        ambient += vec3(0.24, 0.2, 0.15) * front;
        vec3 colour = it.colour * (ambient + SUNLIGHT * sun * 0.92);
        if (it.gloss > 0.0) {
          vec3 bounce = reflect(vAt / away, facing);
          float mirror = it.gloss * (0.06 + 0.62 * pow(1.0 - min(front, 1.0), 4.0));
          colour = mix(colour, sky(bounce) * smoothstep(-0.5, 0.05, bounce.y), mirror);
          colour += SUNLIGHT * sun * it.gloss * 0.6 * pow(max(dot(bounce, TOWARD_LIGHT), 0.0), 40.0);
        }
        colour = mix(colour, it.colour * 1.5, it.glow);
        gl_FragColor = vec4(mix(colour, vHaze.rgb, vHaze.a), 1.0);
        #include <colorspace_fragment>
      }`,
  });
}

const FACETS: Surface = {
  vertex: /* glsl */ `
    attribute vec3 colour, finish;
    varying vec3 vColour;
    varying vec2 vShine;
    #ifdef VEHICLE
      attribute vec4 lamps;
    #endif

    void pass() {
      vColour = colour;
      vShine = vec2(finish.x, 0.0);
      #ifdef USE_INSTANCING_COLOR
        vColour *= mix(vec3(1.0), instanceColor, finish.y);
      #endif
      #ifdef VEHICLE
        int lamp = int(finish.z + 0.5);
        if (lamp > 0) {
          vShine.y = lamp == 5 ? 1.0 : lamps[lamp - 1];
          vColour *= mix(0.3, 1.0, vShine.y);
        }
      #endif
    }`,
  fragment: /* glsl */ `
    varying vec3 vColour;
    varying vec2 vShine;
    Surface surface() { return Surface(vColour, vShine.x, vShine.y); }`,
};

// For `Facets`. Plain and instanced meshes have one each, or three.js would keep switching programs.
export const plainMaterial = litMaterial(FACETS);
export const wheelMaterial = litMaterial(FACETS);
export const groundMaterial = litMaterial({ ...FACETS, defines: { SCENERY: true } });
export const propMaterial = litMaterial({ ...FACETS, defines: { SCENERY: true } });
export const vehicleMaterial = litMaterial({ ...FACETS, defines: { VEHICLE: true } });
