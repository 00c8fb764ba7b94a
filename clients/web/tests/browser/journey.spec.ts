import { expect, type Page } from "@playwright/test";
import { Start } from "../../src/client";
import { onTheRoad, serverCar, test } from "./fixtures";

const SHIFT_M = 100;
const HOSTILE_NAME = '<img src=x onerror="document.title=1"><b>Eve';

// Short segments and a fast road, for a recycle each second and an origin shift every other.
test.use({
  scenario: `
    seed = 4
    [lanes]
    forward = 3
    oncoming = 2
    speed_limit_mps = 60
    [highway]
    segment_length_m = 60
    pool_size = 8
    recycle_distance_m = 180
    max_curve_deg = 2
    origin_shift_m = ${SHIFT_M}
    straighten_within_m = 0
    [traffic]
    density_per_lane_km = 2
    truck_share = 0
    speed_spread = 0
    [[players]]
    start_m = 0`,
});

/** Where things were drawn in one picture, from the camera, as the GPU was told. */
interface Picture {
  timeS: number;
  shifts: number;
  /** By segment id. */
  tiles: Record<string, number[]>;
  tags: number[][];
}

function film(page: Page, shifts: number): Promise<Picture[]> {
  return page.evaluate(async (wanted) => {
    const { stage, client, debug } = everroad;
    const until = debug.originShifts + wanted;
    const pictures: Picture[] = [];
    while ((pictures.at(-3)?.shifts ?? 0) < until) {
      await new Promise(requestAnimationFrame);
      const tiles: Picture["tiles"] = {};
      for (const { segment, matrixWorld } of stage.landscape.highway.tiles) {
        if (segment) tiles[String(segment.id)] = matrixWorld.elements.slice(12, 15);
      }
      const tags = stage.nameTags.children.map((tag) => tag.matrixWorld.elements.slice(12, 15));
      pictures.push({ timeS: client.motion.timeS, shifts: debug.originShifts, tiles, tags });
    }
    return pictures;
  }, shifts);
}

/** From each picture to the next, the road slides by as the car's speed says, and no more. */
function expectNoJump(pictures: Picture[]): void {
  let compared = 0;
  pictures.slice(1).forEach((after, at) => {
    const before = pictures[at];
    const elapsedS = Math.abs(after.timeS - before.timeS);
    const movedM = (from: number[], to: number[]): number =>
      Math.hypot(...from.map((metres, axis) => to[axis] - metres));
    for (const id of Object.keys(before.tiles).filter((id) => id in after.tiles)) {
      expect(movedM(before.tiles[id], after.tiles[id])).toBeLessThan(62 * elapsedS + 3);
      if (after.shifts > before.shifts) compared++;
    }
    if (before.tags.length !== after.tags.length) return;
    before.tags.forEach((tag, index) => {
      expect(movedM(tag, after.tags[index])).toBeLessThan(10 * elapsedS + SHIFT_M / 4);
    });
  });
  expect(compared).toBeGreaterThan(0);
}

async function holdings(page: Page): Promise<Record<"heapBytes" | "geometries" | "tiles", number>> {
  const tools = await page.context().newCDPSession(page);
  // The least of several, since frames go on arriving between a collection and its reading.
  let heapBytes = Infinity;
  for (let reading = 0; reading < 5; reading++) {
    await tools.send("HeapProfiler.collectGarbage");
    const { usedSize, backingStorageSize } = await tools.send("Runtime.getHeapUsage");
    heapBytes = Math.min(heapBytes, usedSize + backingStorageSize);
  }
  const drawn = await page.evaluate(() => ({
    geometries: everroad.stage.renderer.info.memory.geometries,
    tiles: everroad.stage.landscape.highway.tiles.length,
  }));
  return { heapBytes, ...drawn };
}

const tagged = (page: Page): Promise<string[]> =>
  page.evaluate(() => everroad.stage.nameTags.children.map(({ name }) => name));

test("two pages drive together", async ({ visit, link }) => {
  const ada = await visit("world=default&name=Ada&debug");
  const seat = await onTheRoad(ada);
  const eve = await visit(`world=default&name=${encodeURIComponent(HOSTILE_NAME)}`);
  await onTheRoad(eve);

  await test.step("they see each other, and a hostile name stays text", async () => {
    await expect.poll(() => tagged(ada)).toContain(HOSTILE_NAME);
    await expect.poll(() => tagged(eve)).toContain("Ada");
    await expect(ada.locator("#players bdi", { hasText: "Eve" })).toHaveText(HOSTILE_NAME);
    await expect(ada.locator("img")).toHaveCount(0);
    await expect(ada).toHaveTitle("default · Everroad");
  });

  await test.step("origin shifts cannot be seen", async () => {
    for (const pictures of await Promise.all([film(ada, 3), film(eve, 3)])) expectNoJump(pictures);
    await expect(ada.locator("#debug")).toContainText(/origin shifts +([3-9]|\d\d)/);
  });
  const early = await holdings(ada);

  await test.step("a cut connection is resumed, with no event lost or doubled", async () => {
    const uncounted = (): Promise<number> =>
      ada.evaluate((shiftM) => {
        const originM = everroad.client.view.status?.originM?.z ?? NaN;
        return originM / shiftM - everroad.debug.originShifts;
      }, SHIFT_M);
    const before = await uncounted();
    link.cut();
    await expect(ada.locator("#connection")).toContainText(/Reconnecting, attempt ([4-9]|\d\d)/);
    link.mend();
    for (const page of [ada, eve]) {
      await expect(page.locator("#connection")).toBeHidden();
      expect(await page.evaluate(() => everroad.client.welcome?.start)).toBe(Start.RESUMED);
    }
    const { z } = await serverCar(ada);
    await expect.poll(async () => (await serverCar(ada)).z).toBeGreaterThan(z + SHIFT_M);
    expect(await onTheRoad(ada)).toBe(seat);
    expect(await uncounted()).toBe(before);
  });

  await test.step("the heap stays flat", async () => {
    await eve.close();
    const recycles = await ada.evaluate(() => everroad.debug.recycles);
    await ada.waitForFunction((from) => everroad.debug.recycles > from + 8, recycles);
    const late = await holdings(ada);
    expect(late.tiles).toBeLessThanOrEqual(9);
    expect(late.geometries).toBeLessThan(3 * late.tiles + 30);
    expect(late.heapBytes - early.heapBytes).toBeLessThan(1_500_000);
  });

  await test.step("a reloaded page has its car back", async () => {
    await ada.reload();
    expect(await onTheRoad(ada)).toBe(seat);
  });
});
