import { expect, test, vi } from "vitest";
import { removePoint, setPoint, setRoad } from "../../src/viewer/editor/tools";
import { Workbench } from "../../src/viewer/editor/workbench";
import { Dice, pick } from "../../src/viewer/scene/noise";
import { at, FakeServer, rowOf } from "./designs";

async function open(server: FakeServer): Promise<Workbench> {
  const bench = new Workbench(server);
  bench.session.hear(server.revision);
  await bench.session.settled();
  return bench;
}

function move(bench: Workbench, index: number, x: number, gesture?: object, y = 0): void {
  bench.change((design) => {
    const position = at(x, design.points[index].position.z, y);
    return setPoint(design, index, { position });
  }, gesture);
}

const xs = ({ design }: FakeServer): number[] => design.points.map(({ position }) => position.x);

test("a drag shows at once, has one edit in flight, and is one step to undo", async () => {
  const server = new FakeServer(rowOf(3));
  const bench = await open(server);
  const drag = {};
  for (let x = 1; x <= 50; x++) move(bench, 1, x, drag);
  expect(bench.session.design?.points[1].position.x).toBe(50);
  await bench.session.settled();
  expect([xs(server), server.edits]).toEqual([[0, 50, 0], 2]);

  await bench.takeBack("undos");
  await bench.session.settled();
  expect(server.design).toEqual(rowOf(3));
  expect(bench.session.undos).toHaveLength(0);
});

test("its own edits of a long road read back only the points round them", async () => {
  const server = new FakeServer(rowOf(10_000));
  const bench = await open(server);
  server.pointsRead = 0;
  move(bench, 5000, 7);
  bench.session.hear(1n); // The frame can come before the answer.
  await bench.session.settled();
  expect(server.pointsRead).toBe(5);
});

test("a refusal names its point, drops what was built on it, and leaves no step", async () => {
  const server = new FakeServer(rowOf(3));
  const bench = await open(server);
  move(bench, 2, 5, {}, -1);
  move(bench, 0, 9);
  await bench.session.settled();
  expect(bench.notice).toEqual({ text: "spline.points[2]: too low", bad: true, points: [2] });
  expect(bench.session.design?.points).toEqual(rowOf(3).points);
  expect([server.revision, bench.session.undos.length]).toEqual([0n, 0]);
});

test("a refused removal keeps its point selected, so a second try removes no other", async () => {
  const server = new FakeServer(rowOf(4));
  const bench = await open(server);
  vi.spyOn(server, "edit").mockRejectedValueOnce(new Error("too sharp"));
  bench.select(2);
  for (const selected of [2, 1]) {
    bench.remove();
    await bench.session.settled();
    expect(bench.selected).toBe(selected);
  }
  expect(server.design.points.map(({ position }) => position.z)).toEqual([0, 100, 300]);
});

test("removals in haste never leave too few points to draw", async () => {
  const bench = await open(new FakeServer(rowOf(3)));
  bench.select(2);
  for (let times = 0; times < 3; times++) bench.remove();
  expect(bench.session.design?.points).toHaveLength(2);
  expect(bench.notice?.text).toBe("a road needs 2 points");
});

test("a road that could not be read is read again, though not for every frame", async () => {
  vi.useFakeTimers();
  const server = new FakeServer(rowOf(3));
  vi.spyOn(server, "read").mockRejectedValueOnce(new Error("wait a moment"));
  const bench = await open(server);
  const afterAFrame = async (): Promise<unknown[]> => {
    bench.session.hear(server.revision);
    await bench.session.settled();
    return [bench.session.design?.points.length, bench.notice?.text];
  };
  expect(await afterAFrame()).toEqual([undefined, "wait a moment"]);
  vi.runAllTimers();
  vi.useRealTimers();
  expect(await afterAFrame()).toEqual([3, undefined]);
});

test("a drag through a place that is refused still ends where it is let go", async () => {
  const server = new FakeServer(rowOf(3));
  const bench = await open(server);
  const drag = {};
  move(bench, 1, 5, drag, -1);
  move(bench, 1, 9, drag);
  await bench.session.settled();
  expect([xs(server), bench.notice]).toEqual([[0, 9, 0], undefined]);
});

test("two editors of different points both get their way, and undo only their own", async () => {
  const server = new FakeServer(rowOf(3));
  const [ours, theirs] = [await open(server), await open(server)];
  move(ours, 0, 1);
  move(theirs, 2, 2);
  await Promise.all([ours.session.settled(), theirs.session.settled()]);
  expect(xs(server)).toEqual([1, 0, 2]);
  await ours.takeBack("undos");
  await ours.session.settled();
  expect(xs(server)).toEqual([0, 0, 2]);
});

test("an edit is dropped once its index means another point, and the selection follows", async () => {
  const server = new FakeServer(rowOf(4));
  const [ours, theirs] = [await open(server), await open(server)];
  theirs.change((design) => removePoint(design, 0));
  await theirs.session.settled();
  ours.select(2);
  move(ours, 2, 9);
  await ours.session.settled();
  expect(xs(server)).toEqual([0, 0, 0]);
  expect(ours.notice?.text).toMatch(/someone else/);
  expect([ours.selected, ours.point?.position.z]).toEqual([1, 200]);
});

test("an undo does not overwrite what someone else has done since", async () => {
  const server = new FakeServer(rowOf(3));
  const ours = await open(server);
  move(ours, 1, 1);
  await ours.session.settled();
  const theirs = await open(server);
  move(theirs, 1, 2);
  await theirs.session.settled();
  await ours.takeBack("undos");
  await ours.session.settled();
  expect([xs(server), ours.session.undos.length]).toEqual([[0, 2, 0], 0]);
});

test.each([1, 2, 3, 4, 5])(
  "any edits, undone and redone in haste, come out exact: %i",
  async (seed) => {
    const dice = new Dice(seed);
    const server = new FakeServer(rowOf(30));
    const bench = await open(server);
    for (let step = 0; step < 60; step++) {
      const index = Math.floor(dice.roll(0, (bench.session.design?.points.length ?? 0) - 1));
      const gesture = {};
      bench.select(index);
      const acts = [
        () => move(bench, index, dice.roll(-50, 50)),
        () => {
          bench.split(index, dice.roll(0.1, 0.9), gesture);
          move(bench, index + 1, dice.roll(-50, 50), gesture);
        },
        () => bench.remove(),
        () => bench.setJoining(pick(["automatic", "mirrored", "broken"] as const, dice.roll())),
        () => bench.change((design) => setRoad(design, { widthM: dice.roll(5, 9) })),
      ];
      pick(acts, dice.roll())();
      if (dice.roll() < 0.3) await bench.session.settled();
    }
    await bench.session.settled();
    const [edited, steps] = [server.design, bench.session.undos.length];
    expect(steps).toBeGreaterThan(40);
    for (const [which, expected] of [
      ["undos", rowOf(30)],
      ["redos", edited],
    ] as const) {
      for (let step = 0; step < steps; step++) void bench.takeBack(which);
      await bench.session.settled();
      expect(server.design).toEqual(expected);
    }
  },
);
