import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import type { Spot } from "../../src/viewer/editor/lens";
import type { Grip } from "../../src/viewer/editor/sketch";
import { onTheRoad, test } from "./fixtures";
import { BINARY } from "./server";

// The placement would round any undo that went through the world's space.
test.use({
  scenario: `
    [spline]
    closed_loop = true
    placement = { x = 12345.678, y = 40, turn_rad = 0.3 }
    points = [{ x = 0.1, z = 0 }, { x = 0, z = 200 }, { x = 150, y = 6, z = 220 }, { x = 160, z = 0 }]
    [traffic]
    count = 6`,
});

async function gripOf(page: Page, kind: Grip["kind"], index: number): Promise<Spot> {
  const grip = await page.waitForFunction(
    (wanted) =>
      everroad.editor.sketch?.grips.find(
        (one) => one.kind === wanted.kind && one.index === wanted.index,
      ),
    { kind, index },
  );
  return (await grip.jsonValue()) as Spot;
}

async function drag(page: Page, from: Spot, byX: number, byY: number): Promise<void> {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(from.x + byX, from.y + byY, { steps: 4 });
  await page.mouse.up();
}

async function download(page: Page): Promise<string> {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.keyboard.press("Control+s"),
  ]);
  return readFileSync(await file.path(), "utf8");
}

const roadLengthM = (page: Page): Promise<number> =>
  page.evaluate(() => everroad.client.view.road?.lengthM ?? NaN);

test("a designer reshapes a road under its traffic, drives it and takes it away", async ({
  visit,
}, { outputDir }) => {
  const page = await visit("world=default", {
    viewport: { width: 720, height: 400 },
    deviceScaleFactor: 0.25,
  });
  await onTheRoad(page);
  const firstLengthM = await roadLengthM(page);
  await expect(page.getByTitle("Edit the road")).toBeVisible();
  await page.keyboard.press("b");
  const original = await download(page);

  await test.step("a point and a handle are dragged, and the traffic runs on", async () => {
    await drag(page, await gripOf(page, "point", 2), -50, -15);
    await expect.poll(() => roadLengthM(page)).toBeGreaterThan(firstLengthM + 30);
    await drag(page, await gripOf(page, "out", 2), -15, 10);
    await expect(page.getByRole("button", { name: "Mirrored" })).toHaveAttribute(
      "aria-pressed",
      "true",
    );
    await page.waitForFunction(() => {
      const { vehicles } = everroad.client.view;
      return vehicles.length === 7 && vehicles.every(({ speed }) => speed > 1);
    });
  });
  const edited = await download(page);
  const editedLengthM = await roadLengthM(page);
  expect(edited).toContain("handle_out");

  await test.step("a refusal names the point, and the road stays", async () => {
    await page.getByLabel("Position y").fill("5000");
    await page.keyboard.press("Enter");
    await expect(page.locator("#edit-notice")).toContainText(/spline\.points\[\d\]: .*steeper/);
    await expect(page.getByLabel("Position y")).toHaveValue("6");
    expect(await download(page)).toBe(edited);
  });

  await test.step("each drag is one step to undo, to the last digit", async () => {
    for (const key of ["Control+z", "Control+z"]) await page.keyboard.press(key);
    expect(await download(page)).toBe(original);
    for (const key of ["Control+y", "Control+y"]) await page.keyboard.press(key);
    expect(await download(page)).toBe(edited);
  });

  await test.step("a flip mirrors the lanes under the driver", async () => {
    await page.keyboard.press("b");
    await expect(page.locator("#dashboard")).toBeVisible();
    const drawnSides = (): Promise<number[]> =>
      page.evaluate(() => {
        const courses = [...everroad.stage.landscape.country.plots.values()].flatMap(
          ({ own }) => own,
        );
        return [...new Set(courses.map(({ segment }) => Math.sign(segment.lanes[0].offsetM)))];
      });
    expect(await drawnSides()).toEqual([-1]);
    await page.keyboard.press("l");
    await expect.poll(drawnSides).toEqual([1]);
  });

  await test.step("the downloaded file makes the same road", () => {
    const [file, map] = [`${outputDir}/edited.toml`, `${outputDir}/edited.xodr`];
    writeFileSync(file, edited);
    const run = execFileSync(BINARY, ["run", file, "--ticks", "600"], { encoding: "utf8" });
    expect(JSON.parse(run)).toMatchObject({ vehicles: 6, collisions: 0 });
    execFileSync(BINARY, ["export", file, "-o", map]);
    const flatM = Number(/<road [^>]*length="([^"]+)"/.exec(readFileSync(map, "utf8"))?.[1]);
    expect(Math.abs(flatM - editedLengthM)).toBeLessThan(1);
  });
});
