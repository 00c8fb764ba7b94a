import { Matrix4, PerspectiveCamera } from "three";
import { expect, test } from "vitest";
import { Lens } from "../../src/viewer/editor/lens";
import { Sketch } from "../../src/viewer/editor/sketch";
import { at, designOf } from "./designs";

/** Straight down from 50 m, which makes a metre 10 pixels. The road runs down the middle. */
function sketchAbove(z: number): Sketch {
  const camera = new PerspectiveCamera(90);
  camera.position.set(0, 50, z);
  camera.rotation.x = -Math.PI / 2;
  camera.updateMatrixWorld();
  const points = [0, 1000, 2000].map((each) => ({ position: at(0, each), curved: false }));
  return new Sketch(designOf(points), new Lens(camera, new Matrix4(), 1000, 1000));
}

test.each([
  { z: 404, span: 0, t: 0.404 },
  { z: 1004, span: 1, t: 0.004 },
])("from close by, all the asphalt is road, to its edge: $z m", ({ z, span, t }) => {
  const sketch = sketchAbove(z);
  const near = sketch.roadAt({ x: 534, y: 500 }, 12, 3.5);
  expect(near?.span).toBe(span);
  expect(near?.t).toBeCloseTo(t, 6);
  expect(sketch.roadAt({ x: 536, y: 500 }, 12, 3.5)).toBeUndefined();
});

test("a road that is too thin to hit is taken from within reach", () => {
  expect(sketchAbove(404).roadAt({ x: 511, y: 500 }, 12, 0.1)?.span).toBe(0);
});
