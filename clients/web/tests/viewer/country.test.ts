import { create } from "@bufbuild/protobuf";
import { Triangle, Vector3 } from "three";
import { describe, expect, test } from "vitest";
import { MeshSchema, RoadSchema } from "../../src/gen/everroad/v1/road_pb";
import { Row } from "../../src/viewer/road/centre_line";
import { forEachFacet, Square } from "../../src/viewer/road/country/acre";
import { Country } from "../../src/viewer/road/country/country";
import { Course, roomBeside } from "../../src/viewer/road/country/course";
import { mitreBeside, mitresOf } from "../../src/viewer/road/country/mitre";
import { circle, type Course as Line, SEGMENT_M, segmentOn } from "./segments";

const TWO_WAY = { forward: 1, oncoming: 1 };
const LOOP = create(RoadSchema, { loop: true });
/** Wild ground that is far above the road, and so would bury it. */
const HIGH_GROUND = Array.from({ length: 4 }, () => ({ baseM: 200, fromRoadM: 0 }));

const straight =
  (x: number, z: number, heading: number, heightAt: (alongM: number) => number): Line =>
  (alongM) => ({
    x: x + alongM * Math.sin(heading),
    y: heightAt(alongM),
    z: z + alongM * Math.cos(heading),
    heading,
  });

const coursesOn = (...lines: Line[]): Course[] =>
  lines.flatMap((line) => [0, 1].map((id) => new Course(segmentOn(line, id, TWO_WAY), LOOP)));

function groundOf(courses: Course[], sizeM: number): { ground: Triangle; grows: boolean }[] {
  const facets: ReturnType<typeof groundOf> = [];
  for (const square of [0, 1, 2, 3].map((at) => new Square((at & 1) - 1, (at >> 1) - 1, sizeM))) {
    const anchor = new Vector3(square.bounds.min.x, 200, square.bounds.min.y);
    forEachFacet(square, HIGH_GROUND, courses, ({ a, b, c, fertility }) => {
      const ground = new Triangle(...[a, b, c].map((corner) => anchor.clone().add(corner)));
      facets.push({ ground, grows: fertility > 0 });
    });
  }
  return facets;
}

/** Of the facet's plane, if the point is over or under the facet. */
function heightUnder({ a, b, c }: Triangle, x: number, z: number): number | undefined {
  const side = (from: Vector3, to: Vector3): number =>
    (to.z - from.z) * (x - from.x) - (to.x - from.x) * (z - from.z);
  const [forA, forB, forC] = [side(b, c), side(c, a), side(a, b)];
  if (Math.min(forA, forB, forC) < 0) return undefined;
  return (forA * a.y + forB * b.y + forC * c.y) / (forA + forB + forC);
}

describe.each([256, 1024])("in acres of %i m, the ground lies under", (sizeM) => {
  test.each<[string, Line[]]>([
    ["a steep spiral", [circle(20, 0.3)]],
    ["a dip", [straight(0, -100, 0, (alongM) => (alongM - 100) ** 2 / 200)]],
    ["a road and its bridge", [straight(0, -100, 0, () => 0), straight(-100, 0, 1.5, () => 9)]],
    ["two roads on a cliff", [straight(0, -100, 0, () => 30), straight(10, -100, 0, () => 0)]],
  ])("%s, and nothing grows on it", (_, lines) => {
    const facets = groundOf(coursesOn(...lines), sizeM);
    for (const line of lines) {
      for (let alongM = 0; alongM <= 2 * SEGMENT_M; alongM += 3.7) {
        const { x, y, z, heading } = line(alongM);
        for (const leftM of [-3.5, 3.5]) {
          const edge = [x + leftM * Math.cos(heading), z - leftM * Math.sin(heading)] as const;
          const under = facets.filter(({ ground }) => heightUnder(ground, ...edge) !== undefined);
          expect(under).toHaveLength(1);
          expect(heightUnder(under[0].ground, ...edge)).toBeLessThan(y);
          expect(under[0].grows).toBe(false);
        }
      }
    }
  });
});

test("on an even grade, the ground keeps close under the road", () => {
  const facets = groundOf(coursesOn(straight(0, -100, 0, (alongM) => alongM / 10)), 256);
  const heights = facets.flatMap(({ ground }) => heightUnder(ground, 1, 0) ?? []);
  expect(heights[0]).toBeCloseTo(10, 0);
});

test("a verge has room up to the middle of a bend, or half way to a road of its own level", () => {
  const roomM = (side: number, ...lines: Line[]): number => {
    const courses = coursesOn(...lines);
    return roomBeside(courses[1].rows[0], side, courses);
  };
  const own = straight(0, 0, 0, () => 0);
  expect(roomM(1, circle(40))).toBeCloseTo(40, 0);
  expect(roomM(-1, circle(40))).toBe(Infinity);
  expect(
    roomM(
      1,
      own,
      straight(18, 0, 0, () => 1),
    ),
  ).toBeCloseTo(9, 1);
  expect(
    roomM(
      1,
      own,
      straight(18, 0, 0, () => 8),
    ),
  ).toBe(Infinity);
});

test("a right angle is paved out to the tip of the server's mitre", () => {
  // 8 m wide, along +Z to the origin and then along +X.
  const positionsM = [4, 0, -50, -4, 0, -50, 4, 0, -4, -4, 0, 4, 50, 0, -4, 50, 0, 4];
  const mesh = create(MeshSchema, { positionsM });
  const mitres = mitresOf({ ...segmentOn(circle(1), 0, TWO_WAY), surfaceM: 8, mesh });
  const halfWayRound = new Row();
  halfWayRound.centre.set(1, 0, -1.001);
  halfWayRound.left.set(1, 0, -1).normalize();
  expect(mitreBeside(halfWayRound, -4, mitres)).toBeCloseTo(5 * Math.SQRT2, 2);
});

test("an edit rebuilds only the ground near it", () => {
  const line = straight(0, 0, 0, () => 0);
  const segments = [0, 1, 2, 3, 4, 5, 6, 7].map((id) => segmentOn(line, id, TWO_WAY));
  const country = new Country();
  country.adopt(segments, LOOP);
  country.draw(new Vector3(0, 5, 400), 0);
  expect(country.ground.waiting).toHaveLength(0);
  expect(country.ground.children.length).toBeGreaterThan(50);

  country.adopt(
    [
      segmentOn(
        straight(2, 0, 0, () => 0),
        0,
        TWO_WAY,
      ),
      ...segments.slice(1),
    ],
    LOOP,
  );
  country.ground.draw(new Vector3(0, 5, 400), 0); // With no time to spare, it builds one acre.
  expect(country.ground.waiting.length).toBeGreaterThan(0);
  expect(country.ground.waiting.length).toBeLessThan(8);
});
