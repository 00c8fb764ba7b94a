import { type BrowserContextOptions, test as base, expect, type Page } from "@playwright/test";
import type { Game } from "../../src/viewer/game";
import { Proxy } from "./proxy";
import { Server } from "./server";

declare global {
  /** Within a page. */
  const everroad: Game;
}

interface Fixtures {
  scenario: string;
  server: Server;
  /** Every page reaches the server through this, with a round trip of 100 ms. */
  link: Proxy;
  /** Opens a page. The test fails if it logs an error or asks anything of another server. */
  visit: (query: string, options?: BrowserContextOptions) => Promise<Page>;
}

/** What a page logs while its link is cut, and when an edit is refused or comes too late. */
const EXPECTED_ERROR = /^WebSocket connection to .* failed|responded with a status of 40[09]/;

export const test = base.extend<Fixtures>({
  scenario: ["seed = 1", { option: true }],

  server: async ({ scenario }, use, { outputDir }) => {
    const server = new Server(outputDir);
    await server.start(scenario);
    await use(server);
    await server.stop();
  },

  link: async ({ server }, use) => {
    const link = new Proxy(server, 100);
    await use(link);
    link.close();
  },

  visit: async ({ browser, link }, use) => {
    const host = `127.0.0.1:${await link.listen()}`;
    const pages: Page[] = [];
    const faults: string[] = [];
    const check = (url: string): void => {
      if (new URL(url).host !== host) faults.push(`asked for ${url}`);
    };
    await use(async (query, options) => {
      const page = await browser.newPage(options);
      pages.push(page);
      page.on("request", (request) => check(request.url()));
      page.on("websocket", (socket) => check(socket.url()));
      page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
      page.on("console", (message) => {
        const text = message.text();
        if (message.type() === "error" && !EXPECTED_ERROR.test(text)) faults.push(text);
      });
      await page.goto(`http://${host}/?quality=low&${query}`);
      return page;
    });
    await Promise.all(pages.map((page) => page.close()));
    expect(faults).toEqual([]);
  },
});

/** Waits until the page has drawn the car that it follows, and returns that car's id. */
export async function onTheRoad(page: Page): Promise<number> {
  await page.waitForFunction(() => "everroad" in window && everroad.stage.subject);
  return page.evaluate(() => everroad.stage.subject?.id ?? 0);
}

/** The followed car as the server last gave it, not as it is drawn. */
export const serverCar = (page: Page): Promise<Record<"x" | "z" | "heading" | "speed", number>> =>
  page.evaluate(() => {
    const { positionM, headingRad = 0, velocityMps } = everroad.client.view.car ?? {};
    const [x, z] = [positionM?.x ?? NaN, positionM?.z ?? NaN];
    return { x, z, heading: headingRad, speed: velocityMps?.z ?? NaN };
  });
