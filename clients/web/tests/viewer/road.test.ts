import { Vector3 } from "three";
import { describe, expect, test } from "vitest";
import type { Segment } from "../../src/client";
import { straightening } from "../../src/viewer/input/steering_aid";
import { Row, rowAt } from "../../src/viewer/road/centre_line";
import { bandsOf, Line, Paving } from "../../src/viewer/road/cross_section";
import { Land } from "../../src/viewer/road/highway/land";
import { forEachFacet } from "../../src/viewer/road/highway/terrain";
import { Dice } from "../../src/viewer/scene/noise";
import { vehicle } from "../client/simulation";
import { circle, type Lanes, SEGMENT_M, segmentOn } from "./segments";

const TWO_WAY = { forward: 1, oncoming: 1 };

function drawn(section: Lanes): string {
  const nameIn = (names: object, value: number): string => Object.keys(names)[value];
  const bands = bandsOf(segmentOn(circle(500), 0, section));
  bands.slice(1).forEach((band, at) => expect(band.rightM).toBeCloseTo(bands[at].leftM, 6));
  return bands
    .map(({ paving, rightLine, leftLine }) =>
      paving === Paving.lane
        ? `${nameIn(Line, rightLine)}|${nameIn(Line, leftLine)}`
        : nameIn(Paving, paving),
    )
    .join(" ");
}

test.each([
  [TWO_WAY, "edge|centreDashed centreDashed|edge"],
  [{ forward: 1, oncoming: 0, shoulderM: 2 }, "shoulder edge|edge shoulder"],
  [{ forward: 2, oncoming: 1 }, "edge|dashed dashed|centreDouble centreDouble|edge"],
  [{ forward: 2, oncoming: 1, medianM: 5 }, "edge|dashed dashed|edge grass edge|edge"],
  [{ ...TWO_WAY, medianM: 1 }, "edge|edge shoulder edge|edge"],
])("marks the lanes of %o", (section, expected) => {
  expect(drawn(section)).toBe(`gravel ${expected} gravel`);
});

test("the road between two waypoints follows the curve", () => {
  const { centre } = rowAt(segmentOn(circle(80), 0, TWO_WAY), 0.35, new Row());
  expect(centre.distanceTo(circle(80)(0.35 * SEGMENT_M))).toBeLessThan(0.001);
});

/** The edges that only one facet has, each as its two absolute ends. */
function openEdges(segments: Segment[]): Vector3[][] {
  const edges = new Map<string, Vector3[]>();
  for (const segment of segments) {
    const land = new Land(segment);
    forEachFacet(land, new Dice(1), (facet) => {
      expect(facet.getNormal(new Vector3()).y).toBeGreaterThan(0);
      const corners = [facet.a, facet.b, facet.c].map((corner) => corner.clone().add(land.anchor));
      corners.forEach((corner, at) => {
        const ends = [corner, corners[(at + 1) % 3]];
        const names = ends.map((end) =>
          end
            .toArray()
            .map((metres) => Math.round(metres * 97))
            .join(),
        );
        const key = names.sort().join(" ");
        if (!edges.delete(key) && names[0] !== names[1]) edges.set(key, ends);
      });
    });
  }
  return [...edges.values()];
}

describe.each([0, 12])("with a verge of %i m", (vergeM) => {
  const section = { ...TWO_WAY, vergeM };
  const edgeM = 3.5 + Math.min(vergeM, 0.9);

  test("two segments of a climbing bend meet each other and the road", () => {
    const course = circle(400, 0.05);
    const pair = [0, 1].map((id) => segmentOn(course, id, section));
    const nearSeam = openEdges(pair)
      .flat()
      .filter(({ x, z }) => Math.abs(x) < 800 && Math.abs(z - course(SEGMENT_M).z) < 40);
    expect(nearSeam.length).toBeGreaterThan(20);
    for (const { x, y, z } of nearSeam) {
      expect(Math.abs(Math.hypot(x - 400, z) - 400)).toBeCloseTo(edgeM, 2);
      expect(y).toBeCloseTo(0.05 * 400 * Math.atan2(z, 400 - x), 1);
    }
  });
});

describe("the steering aid", () => {
  const course = circle(600);
  const road = [0, 1, 2].map((id) => segmentOn(course, id, TWO_WAY));
  const steering = (offRad: number): number => {
    const { heading, ...place } = course(150);
    return straightening(
      vehicle(1, { ...place, heading: heading + offRad, speed: 30 }),
      0.01,
      road,
    );
  };

  test("holds a bend, either way along it", () => {
    expect(steering(0) * 0.01).toBeCloseTo(1 / 600, 4);
    expect(steering(Math.PI) * 0.01).toBeCloseTo(-1 / 600, 4);
  });

  test("turns back toward the road's direction, but not a car that is turning round", () => {
    expect(steering(0.1)).toBeLessThan(-0.5);
    expect(steering(-0.1)).toBeGreaterThan(0.5);
    expect(Math.abs(steering(1.2))).toBe(0);
  });
});
