import type { Client, Event } from "../../client";
import type { Stage } from "../stage";
import { byId, setText } from "./dom";

const milliseconds = (seconds: number): string => `${(seconds * 1000).toFixed(0)} ms`;

export class DebugOverlay {
  recycles = 0;
  originShifts = 0;
  private last = { atMs: performance.now(), bytes: 0, pictures: 0 };

  constructor(
    private readonly client: Client,
    private readonly stage: Stage,
  ) {
    setInterval(() => this.show(), 1000);
  }

  count({ what }: Event): void {
    if (what.case === "segmentRecycled") this.recycles++;
    if (what.case === "originShifted") this.originShifts++;
  }

  toggle(): void {
    byId("debug").toggleAttribute("hidden");
    this.show();
  }

  private show(): void {
    const { view, motion, bytesReceived } = this.client;
    const { landscape, renderer, pictures } = this.stage;
    const { last } = this;
    this.last = { atMs: performance.now(), bytes: bytesReceived, pictures };
    if (byId("debug").hidden) return;

    const perSecond = (amount: number): string =>
      ((1000 * amount) / Math.max(this.last.atMs - last.atMs, 1)).toFixed(0);
    const { x = 0, y = 0, z = 0 } = view.status?.originM ?? {};
    const figures = {
      segments: `${view.segments.length} (${landscape.highway.tiles.length + landscape.country.plots.size} tiles)`,
      waypoints: view.segments.reduce((sum, { centreLine }) => sum + centreLine.length, 0),
      vehicles: view.vehicles.length,
      recycles: this.recycles,
      "origin shifts": this.originShifts,
      origin: `${x}, ${y}, ${z}`,
      "bytes/s": perSecond(bytesReceived - last.bytes),
      tick: view.tick,
      "input lead": milliseconds(motion.clock.leadS),
      buffer: milliseconds(motion.clock.delayS),
      "pictures/s": perSecond(pictures - last.pictures),
      "draw calls": renderer.info.render.calls,
      triangles: renderer.info.render.triangles,
    };
    const lines = Object.entries(figures).map(([name, value]) => name.padEnd(15) + String(value));
    setText("debug", lines.join("\n"));
  }
}
