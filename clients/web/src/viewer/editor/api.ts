// The server's calls for editors: each is a POST with a protobuf request for its body.

import {
  create,
  type DescMethodUnary,
  fromBinary,
  type MessageInitShape,
  type MessageShape,
  toBinary,
} from "@bufbuild/protobuf";
import type { CommandSchema } from "../../gen/everroad/v1/command_pb";
import { type GetSplineResponse, QueryService } from "../../gen/everroad/v1/query_service_pb";
import { WorldService } from "../../gen/everroad/v1/world_service_pb";
import type { Change } from "./design";
import { editsOf, readingOf } from "./messages";
import type { Reading, Remote } from "./session";

/** Frames seldom come faster than this, so more edits would go unseen. */
const LEAST_EDIT_GAP_MS = 30;
const MOST_READING_TRIES = 5;
/** The status and the name of the command, which tell a designer nothing. */
const PREAMBLE = /^[\w ]+: ((edit_spline|flip_handedness)(: |\.edits\[\d+\]\.\w+\.))?/;
const CONFLICT = 409;

class Refusal extends Error {
  constructor(
    readonly status: number,
    text: string,
  ) {
    super(text.replace(PREAMBLE, "").trim());
  }
}

async function call<Method extends DescMethodUnary>(
  method: Method,
  request: MessageInitShape<Method["input"]>,
): Promise<MessageShape<Method["output"]>> {
  const body = new Uint8Array(toBinary(method.input, create(method.input, request)));
  const response = await fetch(`api/${method.name}`, { method: "POST", body }).catch(() => {
    throw new Error("the server cannot be reached");
  });
  if (!response.ok) throw new Refusal(response.status, await response.text());
  const bytes = new Uint8Array(await response.arrayBuffer());
  return fromBinary(method.output, bytes) as MessageShape<Method["output"]>;
}

/** Whether the server lets browsers change its roads. */
export async function mayEdit(): Promise<boolean> {
  const response = await fetch("api").catch(() => undefined);
  return response?.ok === true && ((await response.json()) as { edits: boolean }).edits;
}

export class WorldApi implements Remote {
  private origin = { x: 0, y: 0, z: 0 };
  private nextEditMs = 0;

  constructor(readonly world: string) {}

  async read(from: number, count?: number): Promise<Reading> {
    for (let tries = 0; tries < MOST_READING_TRIES; tries++) {
      const pages: Reading[] = [];
      for (let next: number | undefined = from; next !== undefined;) {
        const response: GetSplineResponse = await call(QueryService.method.getSpline, {
          world: this.world,
          fromPoint: next,
          maxPoints: count,
        });
        pages.push(readingOf(response));
        next = count === undefined ? response.nextPoint : undefined;
      }
      if (pages.some(({ revision }) => revision !== pages[0].revision)) continue;
      this.origin = pages[0].road.placement;
      return { ...pages[0], points: pages.flatMap(({ points }) => points) };
    }
    throw new Error("someone else is changing the road faster than it can be read");
  }

  async edit(change: Change, revision: bigint): Promise<bigint | undefined> {
    const waitMs = this.nextEditMs - performance.now();
    if (waitMs > 0) await new Promise((resolve) => setTimeout(resolve, waitMs));
    this.nextEditMs = performance.now() + LEAST_EDIT_GAP_MS;
    try {
      await this.send({
        case: "editSpline",
        value: { edits: editsOf(change, this.origin), revision },
      });
    } catch (error) {
      if (error instanceof Refusal && error.status === CONFLICT) return undefined;
      throw error;
    }
    this.origin = change.road?.after.placement ?? this.origin;
    return revision + 1n;
  }

  /** The side is named, so that two people who ask for it at once do not undo each other. */
  keepTo(leftHandTraffic: boolean): Promise<void> {
    return this.send({ case: "flipHandedness", value: { leftHandTraffic } });
  }

  /** The notes say what had to change for the rest of the scenario to fit the edited road. */
  async scenarioFile(): Promise<{ text: string; notes: string[] }> {
    const request = { world: this.world, asToml: true };
    const { form, notes } = await call(WorldService.method.getScenario, request);
    return { text: form.case === "toml" ? form.value : "", notes };
  }

  private async send(command: MessageInitShape<typeof CommandSchema>["command"]): Promise<void> {
    await call(WorldService.method.sendCommands, { world: this.world, commands: [{ command }] });
  }
}
