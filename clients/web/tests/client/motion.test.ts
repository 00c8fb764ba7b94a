import { describe, expect, test } from "vitest";
import type { ChunkVehicle, Controls } from "../../src/client";
import { Motion } from "../../src/client/motion";
import { Track } from "../../src/client/track";
import { OTHER, otherAt, type Picture, PICTURE_S, Simulation, vehicle } from "./simulation";

const STEADY = { roundTripS: 0.1, jitterS: 0 };
const LINKS = [{ roundTripS: 0, jitterS: 0 }, STEADY, { roundTripS: 0.1, jitterS: 0.04 }];

const otherErrorM = ({ timeS, other }: Picture): number =>
  Math.hypot(other.x - otherAt(timeS).x, other.z - otherAt(timeS).z);

/** The most by which one picture's step differs from the one before. */
function worstJoltM(pictures: Picture[], which: "own" | "other"): number {
  const jolts = pictures.slice(2).map((picture, at) => {
    const [a, b, c] = [pictures[at][which], pictures[at + 1][which], picture[which]];
    return Math.hypot(a.x - 2 * b.x + c.x, a.z - 2 * b.z + c.z);
  });
  return Math.max(...jolts);
}

const slalom = (wallS: number): Partial<Controls> => ({
  steering: Math.sign(Math.sin(wallS * 3)),
  throttle: Number(wallS % 3 < 2.4),
  brake: Number(wallS % 3 >= 2.4),
});

describe.each(LINKS)("with a round trip of $roundTripS s and jitter of $jitterS s", (link) => {
  test("a spectator sees a true and smooth past", () => {
    const pictures = new Simulation(link, false).run(10);
    expect(Math.max(...pictures.map(otherErrorM))).toBeLessThan(0.02);
    expect(worstJoltM(pictures, "other")).toBeLessThan(0.015);
    const oldestS = Math.max(...pictures.map(({ wallS, timeS }) => wallS - timeS));
    expect(oldestS).toBeLessThan(link.roundTripS / 2 + link.jitterS + 0.06);
  });

  test("the own car answers the steering and the brake in the next picture", () => {
    const world = new Simulation(link);
    const before = world.run(PICTURE_S)[0].own;
    const after = world.run(3 * PICTURE_S, () => ({ steering: 1, brake: 1 }))[2].own;
    expect(after.heading).toBeGreaterThan(before.heading);
    expect(before.speed - after.speed).toBeGreaterThan(9 * PICTURE_S);
    if (link.roundTripS > 0) expect(world.car.heading).toBe(0); // The server has yet to hear.
  });

  test("the own car is drawn where the server will have it, without jolts", () => {
    const world = new Simulation(link);
    const pictures = world.run(10, slalom);
    world.run(1);
    expect(Math.max(...pictures.map((picture) => world.ownErrorM(picture)))).toBeLessThan(0.12);
    expect(worstJoltM(pictures, "own")).toBeLessThan(0.02);
  });

  test("traffic is drawn at the own car's time, when the next input will take effect", () => {
    const pictures = new Simulation(link).run(10, slalom);
    expect(Math.max(...pictures.map(otherErrorM))).toBeLessThan(0.12);
    expect(worstJoltM(pictures, "other")).toBeLessThan(0.025);
    for (const { wallS, timeS } of pictures) {
      expect(Math.abs(timeS - wallS - (link.roundTripS + link.jitterS) / 2)).toBeLessThan(0.025);
    }
  });
});

test("the delay grows with jitter and shrinks again, and time never runs back", () => {
  const world = new Simulation(STEADY, false);
  expect(world.motion.clock.delayS).toBeLessThan(0.055);
  world.link = { roundTripS: 0.1, jitterS: 0.15 };
  const pictures = world.run(6);
  expect(world.motion.clock.delayS).toBeGreaterThan(0.14);
  world.link = STEADY;
  pictures.push(...world.run(8));
  expect(world.motion.clock.delayS).toBeLessThan(0.055);
  pictures.slice(1).forEach(({ timeS }, at) => expect(timeS).toBeGreaterThan(pictures[at].timeS));
});

test("a crash that could not be foreseen is blended in", () => {
  const world = new Simulation(STEADY);
  const pictures = world.run(0.1);
  world.car.speed = 10;
  pictures.push(...world.run(1.5));
  world.run(1);
  const errorsM = pictures.map((picture) => world.ownErrorM(picture));
  expect(Math.max(...errorsM)).toBeGreaterThan(1.5);
  expect(worstJoltM(pictures, "own")).toBeLessThan(0.6);
  expect(errorsM.at(-1)).toBeLessThan(0.02);
});

test("a respawn is a cut, not a glide", () => {
  const world = new Simulation(STEADY);
  world.respawn(2);
  expect(new Set(world.run(1).map(({ own }) => own.x))).toEqual(new Set([0, 2]));
});

test("a car that is held on the grid does not creep under the throttle", () => {
  const world = new Simulation(STEADY);
  world.held = true;
  world.run(6);
  const places = world.run(1, () => ({ throttle: 1 })).map(({ own }) => own.z - world.car.z);
  expect(Math.max(...places.map(Math.abs))).toBeLessThan(0.001);
});

test("when frames stop, everything coasts briefly and then stands", () => {
  const world = new Simulation(STEADY);
  const [before] = world.run(PICTURE_S);
  world.cut = true;
  world.run(2);
  const [early, late] = [world.run(1)[0], world.run(1)[0]];
  expect(early.own.z - before.own.z).toBeGreaterThan(5);
  expect(late.own.z).toBeCloseTo(early.own.z, 1);
  expect(late.other.z).toBeCloseTo(early.other.z, 1);
});

test("a world whose clock is stopped is drawn as it stands", () => {
  const motion = new Motion(0.05, 0);
  motion.add({ timeS: 3, running: false, vehicles: [otherAt(3)], lifted: [] }, 100);
  motion.sample(160);
  expect(motion.find(OTHER)).toEqual(otherAt(3));
});

test("a vehicle that is cut in every frame, as under a point that is dragged, still moves evenly", () => {
  const motion = new Motion(0.05, 0);
  const [heading, pitch, speed] = [1, 0.2, 20];
  const climbing = (timeS: number): ChunkVehicle => {
    const levelM = speed * timeS * Math.cos(pitch);
    const [x, z] = [levelM * Math.sin(heading), levelM * Math.cos(heading)];
    return vehicle(OTHER, { x, y: speed * timeS * Math.sin(pitch), z, heading, pitch, speed });
  };
  for (let picture = 0; picture < 100; picture++) {
    const timeS = picture / 100;
    if (picture % 5 === 0) {
      motion.add({ timeS, running: true, vehicles: [climbing(timeS)], lifted: [OTHER] }, timeS);
    }
    motion.sample(timeS);
    for (const axis of ["x", "y", "z"] as const) {
      expect(motion.find(OTHER)?.[axis]).toBeCloseTo(climbing(motion.timeS)[axis], 6);
    }
  }
});

test("a heading is interpolated the short way round", () => {
  const track = new Track(vehicle(1, {}));
  track.add(1, vehicle(1, { heading: 3.1 }));
  track.add(2, vehicle(1, { heading: -3.1 }));
  track.sample(1.25, 0);
  expect(track.pose.heading).toBeCloseTo(3.1 + (2 * Math.PI - 6.2) / 4, 6);
});

test("a vehicle that a command has moved does not sweep across the road", () => {
  const track = new Track(vehicle(1, {}));
  track.add(1, vehicle(1, {}));
  track.add(1.05, vehicle(1, { z: 80 }));
  track.sample(1.02, 0.1);
  expect(track.pose.z).toBe(80);
});
