import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const BINARY =
  process.env.EVERROAD ??
  fileURLToPath(new URL("../../../../build/release/bin/everroad", import.meta.url));

/** The real server, on a free port of the loopback address. */
export class Server {
  port = 0;
  stop = (): Promise<unknown> => Promise.resolve();

  constructor(private readonly folder: string) {
    mkdirSync(folder, { recursive: true });
  }

  async start(scenario: string): Promise<void> {
    const scenarioFile = join(this.folder, "scenario.toml");
    const readyFile = join(this.folder, "ready.json");
    writeFileSync(scenarioFile, scenario);
    rmSync(readyFile, { force: true });
    const options = ["--grpc", "127.0.0.1:0", "--http", "127.0.0.1:0", "--seat-grace", "240"];
    const child = spawn(BINARY, ["serve", scenarioFile, "--ready-file", readyFile, ...options]);
    let log = "";
    child.stderr.on("data", (text: Buffer) => (log += text.toString()));
    await once(child, "spawn");
    const closed = once(child, "close");
    this.stop = () => {
      child.kill();
      return closed;
    };

    while (!existsSync(readyFile)) {
      if (await Promise.race([closed, sleep(20)])) {
        throw new Error(`the server did not start: ${log}`);
      }
    }
    const { http } = JSON.parse(readFileSync(readyFile, "utf8")) as { http: string };
    this.port = Number(http.split(":")[1]);
  }
}
