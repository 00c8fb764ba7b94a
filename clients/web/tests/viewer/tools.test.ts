import { PerspectiveCamera } from "three";
import { describe, expect, test } from "vitest";
import type { RoadPoint } from "../../src/viewer/editor/design";
import { Drag } from "../../src/viewer/editor/drag";
import { Lens } from "../../src/viewer/editor/lens";
import { editsOf } from "../../src/viewer/editor/messages";
import { curveOf, placing } from "../../src/viewer/editor/shape";
import { Sketch } from "../../src/viewer/editor/sketch";
import { joiningOf, setRoad, splitSpan, withHandle } from "../../src/viewer/editor/tools";
import { after, at, designOf, rowOf } from "./designs";

const AUTOMATIC: RoadPoint = {
  position: at(0, 0),
  curved: true,
  chosen: { in: at(0, -20), out: at(0, 40) },
};
const ARCH = designOf([AUTOMATIC, { position: at(80, 0, 8), in: at(0, 40), curved: true }], true);

describe("a point that is added to a span", () => {
  test("takes the place and handles that the Bezier formula gives", () => {
    // The controls are (0, 0), (0, 40), (80, 40) and (80, 0).
    const { points } = after(ARCH, splitSpan(ARCH, 0, 0.5));
    expect(points[1]).toMatchObject({
      position: at(40, 30, 4),
      in: at(-20, 0, -2),
      out: at(20, 0, 2),
    });
    expect([points[0].out, points[2].in]).toEqual([at(0, 20), at(0, 20)]);
  });

  test("leaves the curve where it was, and the span before it too", () => {
    const split = after(ARCH, splitSpan(ARCH, 0, 0.3));
    for (let t = 0; t <= 1; t += 0.125) {
      const now =
        t < 0.3 ? curveOf(split, 0).getPoint(t / 0.3) : curveOf(split, 1).getPoint((t - 0.3) / 0.7);
      expect(now.distanceTo(curveOf(ARCH, 0).getPoint(t))).toBeLessThan(0.002);
    }
    expect(split.points[0].in).toEqual(at(0, -20));
  });

  test("keeps a straight span straight, and gives it no handles", () => {
    const line = designOf(rowOf(2).points.map((point) => ({ ...point, curved: false })));
    expect(splitSpan(line, 0, 0.25).points).toEqual([
      { index: 1, after: { position: at(0, 25), curved: false } },
    ]);
  });
});

test("a mirrored handle turns and grows with the other, and a broken one stays", () => {
  const mirrored = { ...AUTOMATIC, ...withHandle(AUTOMATIC, "out", at(80, 0), true) };
  const broken = { ...AUTOMATIC, ...withHandle(AUTOMATIC, "out", at(80, 0), false) };
  expect([mirrored.in, broken.in]).toEqual([at(-40, 0), at(0, -20)]);
  expect([AUTOMATIC, mirrored, broken].map(joiningOf)).toEqual(["automatic", "mirrored", "broken"]);
});

test("only the settings that differ are sent, and a width can go back to that of the lanes", () => {
  const wide = after(ARCH, setRoad(ARCH, { widthM: 12 }));
  expect(editsOf(setRoad(wide, { widthM: undefined, uvScale: 2 }), at(0, 0))).toEqual([
    { edit: { case: "setRoad", value: { widthOfLanes: true, uvScale: 2 } } },
  ]);
});

describe("on a road that is far away and turned by a right angle", () => {
  const placement = { x: 1e9, y: 500, z: -1e9, turnRad: Math.PI / 2 };
  // Straight down from 100 m, with +X to the right and 1 pixel to the metre.
  const camera = new PerspectiveCamera(90);
  camera.position.set(1e9, 600, -1e9);
  camera.rotateX(-Math.PI / 2).updateMatrixWorld();
  const lens = new Lens(camera, placing({ placement }), 200, 200);

  test("a point is taken where it is drawn, and follows the pointer", () => {
    const design = designOf([AUTOMATIC, { position: at(0, 50), curved: true }]);
    const grip = new Sketch(design, lens).gripAt({ x: 153, y: 98 }, 12);
    expect(grip).toMatchObject({ kind: "point", index: 1 });
    const drag = new Drag(design, 1, "position", { x: 153, y: 98 });
    const change = drag.moveTo({ x: 163, y: 78 }, design, lens, { lifts: false, mirrored: true });
    expect(change?.points[0].after?.position).toEqual(at(20, 60));
  });

  test("crowded points are left to the line", () => {
    const points = Array.from({ length: 10_000 }, (_, z) => ({
      position: at(0, z / 200),
      curved: false,
    }));
    const { grips, line } = new Sketch(designOf(points), lens);
    expect(grips.filter(({ kind }) => kind === "point").map(({ index }) => index)).toEqual([
      0, 9999,
    ]);
    expect(line.length).toBeLessThan(30);
  });
});
