import { create, fromBinary, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Client, EndReason, type Event, Manoeuvre, type Socket } from "../../src/client";
import {
  type PlayRequest,
  PlayRequestSchema,
  PlayResponseSchema,
} from "../../src/gen/everroad/v1/play_pb";
import type { SegmentSchema } from "../../src/gen/everroad/v1/road_pb";
import { COAST } from "./simulation";

type Response = MessageInitShape<typeof PlayResponseSchema>;

const encoded = (response: Response): Uint8Array =>
  toBinary(PlayResponseSchema, create(PlayResponseSchema, response));

class FakeSocket implements Socket {
  binaryType = "";
  closed = false;
  readonly requests: PlayRequest[] = [];
  private readonly listeners = new Map<string, (event: { data: unknown }) => void>();

  send(data: Uint8Array): void {
    this.requests.push(fromBinary(PlayRequestSchema, data));
  }
  close(): void {
    this.closed = true;
  }
  addEventListener(type: string, listener: (event: { data: unknown }) => void): void {
    this.listeners.set(type, listener);
  }
  fire(type: string, data?: unknown): void {
    this.listeners.get(type)?.({ data });
  }
  answer(response: Response): void {
    this.fire("message", encoded(response).slice().buffer);
  }
  welcome(lastInput = 0, epoch = 9n): void {
    const scenario = { tickRateHz: 60, frameRateHz: 20 };
    const value = { epoch, seatToken: "secret", vehicle: 4n, holdS: 0.5, lastInput, scenario };
    this.fire("open");
    this.answer({ notice: { case: "welcome", value }, nextEvent: 5n });
  }
}

let sockets: FakeSocket[];
let events: Event[];
let client: Client;

beforeEach(() => {
  vi.useFakeTimers();
  sockets = [];
  events = [];
  client = new Client({
    dial: () => sockets[sockets.push(new FakeSocket()) - 1],
    open: { world: "track", role: { case: "join", value: { name: "Ada" } } },
    onEvent: (event) => events.push(event),
  });
  sockets[0].welcome();
});
afterEach(() => vi.useRealTimers());

const sentSinceOpen = (socket = sockets[0]): PlayRequest[] => socket.requests.slice(1);

/** One chunk with no vehicles, as a key frame. */
const EMPTY_KEY = Uint8Array.of(0b1100_0000);
const segments = (...ids: bigint[]): Response["entered"] => ids.map((id) => ({ id, anchorM: {} }));

/** A key frame with one car, which stands `xM` from the anchor. */
function keyWithCar(id: number, xM: number): Uint8Array {
  const code = (value: number, order = 0): string => {
    const digits = (value + 2 ** order).toString(2);
    return "0".repeat(digits.length - order - 1) + digits;
  };
  const line = (steps: number): string =>
    code(Math.max(2 * steps - 1, 0), 9) + code(0, 3).repeat(3);
  const car = [code(id, 9), code(1), code(0), code(400, 9), code(200, 9), code(0)].join("");
  const bits = `111${car}${line(xM * 200)}${line(0).repeat(5)}0`;
  return Uint8Array.from(bits.match(/.{1,8}/g) ?? [], (byte) => parseInt(byte.padEnd(8, "0"), 2));
}

test("acknowledges only when asked, or along with an input", () => {
  sockets[0].answer({ frame: 1 });
  expect(sentSinceOpen()).toEqual([]);
  sockets[0].answer({ frame: 2, ackNow: true });
  sockets[0].answer({ frame: 3 });
  client.drive(COAST);
  expect(sentSinceOpen().map(({ ack, what }) => [ack, what.case])).toEqual([
    [2, undefined],
    [3, "input"],
  ]);
});

test("sends an input when it changes, again within the hold time, and a manoeuvre always", () => {
  for (let picture = 0; picture < 50; picture++) {
    client.drive({ ...COAST, throttle: Number(picture >= 2) });
    vi.advanceTimersByTime(20);
  }
  const inputs = sentSinceOpen().map(({ what }) => what.value);
  expect(inputs.slice(0, 2)).toMatchObject([
    { sequence: 1, throttle: 0 },
    { sequence: 2, throttle: 1 },
  ]);
  expect(inputs.length).toBeGreaterThanOrEqual(8);
  expect(inputs.length).toBeLessThanOrEqual(12);
  client.drive(COAST);
  client.drive(COAST, Manoeuvre.LEFT);
  expect(sentSinceOpen().at(-1)?.what.value).toMatchObject({ manoeuvre: Manoeuvre.LEFT });
});

test("keeps the view's segments and players as frames change them", () => {
  const { view } = client;
  const players = [{ id: 1n }, { id: 2n }];
  sockets[0].answer({
    frame: 1,
    wholeView: true,
    entered: segments(0n, 1n),
    chunks: [EMPTY_KEY, EMPTY_KEY],
    players,
  });
  sockets[0].answer({
    frame: 2,
    left: [1n],
    entered: segments(-1n),
    chunks: [EMPTY_KEY, new Uint8Array()],
    playersLeft: [1n],
  });
  expect(view.segments.map(({ id }) => id)).toEqual([-1n, 0n]);
  expect([...view.players.keys()]).toEqual([2]);
  sockets[0].answer({ frame: 3, wholeView: true, entered: segments(7n), chunks: [EMPTY_KEY] });
  expect(view.segments.map(({ id }) => id)).toEqual([7n]);
  expect(view.players.size).toBe(0);
});

test("keeps segments in road order, and as the same objects until they are rebuilt", () => {
  const { view } = client;
  const at = (id: bigint, startM: number): MessageInitShape<typeof SegmentSchema> => ({
    id,
    startM,
    anchorM: {},
    mesh: { shares: [0, 0.25, 1] },
  });
  const chunks = [EMPTY_KEY, EMPTY_KEY, EMPTY_KEY];
  const entered = [at(1n, 0), at(2n, 20), at(9n, 10)];
  sockets[0].answer({ frame: 1, wholeView: true, road: { revision: 4n }, entered, chunks });
  const before = view.segments;
  expect(before.map(({ id }) => id)).toEqual([1n, 9n, 2n]);

  sockets[0].answer({
    frame: 2,
    roadChanged: true,
    road: { revision: 5n },
    left: [1n, 9n],
    entered: [at(1n, 0), at(12n, 10)],
    kept: [{ id: 2n, startM: 25, startV: 0.5, endV: 2.5 }],
    chunks,
  });
  expect(view.road?.revision).toBe(5n);
  expect(view.segments.map(({ id }) => id)).toEqual([1n, 12n, 2n]);
  expect(view.segments[0]).not.toBe(before[0]);
  expect(view.segments[2]).toBe(before[2]);
  expect(view.segments[2]).toMatchObject({
    startM: 25,
    mesh: { uvs: [0, 0.5, 1, 0.5, 0, 1, 1, 1, 0, 2.5, 1, 2.5] },
  });
});

test("offers to keep its segments when it resumes, unless they are another world's", () => {
  const entered = segments(3n, 4n);
  const chunks = [EMPTY_KEY, EMPTY_KEY];
  sockets[0].answer({ frame: 1, wholeView: true, road: { revision: 2n }, entered, chunks });
  const [, fourth] = client.view.segments;
  const reopened = (epoch: bigint): unknown => {
    sockets.at(-1)?.fire("close");
    vi.advanceTimersByTime(1000);
    sockets.at(-1)?.welcome(0, epoch);
    return sockets.at(-1)?.requests[0].what.value;
  };
  expect(reopened(9n)).toMatchObject({ resume: { roadRevision: 2n, segments: [3n, 4n] } });
  sockets[1].answer({ frame: 1, wholeView: true, kept: [{ id: 4n }], chunks: [EMPTY_KEY] });
  expect(client.view.segments).toHaveLength(1);
  expect(client.view.segments[0]).toBe(fourth);
  reopened(10n);
  expect(reopened(10n)).not.toHaveProperty("resume.roadRevision");
});

test("a change of road cuts the course of vehicles on rebuilt segments, and of no others", () => {
  const entered = segments(1n, 2n);
  const chunks = [keyWithCar(7, 0), keyWithCar(8, 0)];
  sockets[0].answer({ frame: 1, tick: 3n, wholeView: true, entered, chunks });
  vi.advanceTimersByTime(50);
  sockets[0].answer({
    frame: 2,
    tick: 6n,
    roadChanged: true,
    left: [2n],
    entered: segments(3n),
    kept: [{ id: 1n }],
    chunks: [keyWithCar(7, 1), keyWithCar(8, 1)],
  });
  client.sample(performance.now() + 25);
  expect(client.motion.find(7)?.x).toBeCloseTo(0.5, 2);
  expect(client.motion.find(8)?.x).toBe(1);
});

test("moves its view at a rate that the server allows, and again after a reconnection", () => {
  const views = (socket: FakeSocket): unknown[] =>
    socket.requests.flatMap(({ what }) => (what.case === "follow" ? [what.value] : []));
  for (let x = 1; x <= 100; x++) {
    client.lookAt({ x, y: 0, z: 0 }, 500);
    vi.advanceTimersByTime(10);
  }
  vi.advanceTimersByTime(300);
  const last = { target: { case: "pointM", value: { x: 100 } }, radiusM: 500 };
  expect(views(sockets[0]).length).toBeLessThanOrEqual(5);
  expect(views(sockets[0]).at(-1)).toMatchObject(last);

  sockets[0].fire("close");
  vi.advanceTimersByTime(250);
  sockets[1].welcome();
  sockets[1].answer({ frame: 1, wholeView: true });
  client.lookAt();
  vi.advanceTimersByTime(600);
  expect(views(sockets[1])).toMatchObject([last, { target: { case: undefined } }]);
});

test("joins a response that comes in parts", async () => {
  const whole = encoded({ frame: 1, tick: 30n, events: [{ tick: 29n }, { tick: 30n }] });
  sockets[0].answer({ notice: { case: "part", value: { data: whole.slice(0, 5) } } });
  sockets[0].answer({ notice: { case: "part", value: { data: whole.slice(5), last: true } } });
  await vi.advanceTimersByTimeAsync(0);
  expect(events.map(({ tick }) => tick)).toEqual([29n, 30n]);
});

test("resumes from the last frame, and numbers its inputs on from the server's count", () => {
  sockets[0].answer({ frame: 1, tick: 30n, nextEvent: 8n });
  sockets[0].answer({ frame: 2, tick: 33n });
  sockets[0].fire("close");
  client.drive(COAST);
  sockets[0].answer({ frame: 3, tick: 36n }); // Too late to count.
  expect(client.state).toMatchObject({ is: "reconnecting", attempt: 1 });

  vi.advanceTimersByTime(250);
  sockets[1].welcome(41);
  client.drive(COAST);
  expect(sockets[1].requests).toMatchObject([
    {
      what: {
        value: {
          world: "track",
          resume: { epoch: 9n, tick: 33n, nextEvent: 8n, seatToken: "secret" },
        },
      },
    },
    { ack: 0, what: { value: { sequence: 42 } } },
  ]);
});

test.each([
  { whom: "the player that it was shown", paceCar: false, asked: 0, focus: 7n },
  { whom: "the player that it asked for", paceCar: false, asked: 8, focus: 8n },
  { whom: "no target, if it was shown the pace car", paceCar: true, asked: 0, focus: undefined },
])("a spectator resumes with $whom", ({ paceCar, asked, focus }) => {
  client.leave();
  const spectator = new Client({
    dial: () => sockets[sockets.push(new FakeSocket()) - 1],
    open: {},
  });
  sockets[1].fire("open");
  sockets[1].answer({ notice: { case: "welcome", value: { epoch: 9n } }, nextEvent: 5n });
  sockets[1].answer({ frame: 1, players: [{ id: 7n, paceCar }], status: { vehicle: 7n } });
  if (asked) spectator.follow(asked);
  sockets[1].fire("close");
  vi.advanceTimersByTime(250);
  sockets[2].fire("open");
  const role = focus
    ? { case: "spectate", value: { target: { value: focus } } }
    : { case: undefined };
  expect(sockets[2].requests).toMatchObject([{ what: { value: { role } } }]);
});

test("waits longer after each failure, up to five seconds", () => {
  for (const longestMs of [250, 500, 1000, 2000, 4000, 5000, 5000]) {
    const dialled = sockets.length;
    sockets[dialled - 1].fire("error");
    sockets[dialled - 1].fire("close");
    vi.advanceTimersByTime(longestMs / 2 - 1);
    expect(sockets).toHaveLength(dialled);
    vi.advanceTimersByTime(longestMs / 2 + 1);
    expect(sockets).toHaveLength(dialled + 1);
  }
});

test("pings a silent link, and then gives it up", () => {
  vi.advanceTimersByTime(2000);
  expect(sentSinceOpen()).toMatchObject([{ what: { case: "ping" } }]);
  vi.advanceTimersByTime(4000);
  expect(sockets[0].closed).toBe(true);
  expect(client.state).toMatchObject({ is: "reconnecting", why: "the server does not answer" });
});

test("starts again rather than go on from a frame that does not fit its view", () => {
  sockets[0].answer({ frame: 1, chunks: [EMPTY_KEY] });
  expect(client.state.is === "reconnecting" && client.state.why).toContain(
    "1 chunks came for 0 segments",
  );
});

test.each([
  [EndReason.STALLED, "reconnecting"],
  [EndReason.SHUTTING_DOWN, "reconnecting"],
  [EndReason.TAKEN_OVER, "ended"],
  [EndReason.FULL, "ended"],
])("after an ending with reason %i it is %s", (reason, is) => {
  sockets[0].answer({ notice: { case: "ending", value: { reason, message: "because" } } });
  sockets[0].fire("close");
  vi.advanceTimersByTime(1000);
  expect(client.state).toMatchObject({ is, why: "because" });
  expect(sockets).toHaveLength(is === "ended" ? 1 : 2);
});

test("leaving frees the seat, and leaves no timer behind", () => {
  client.leave();
  expect(sentSinceOpen()).toMatchObject([{ what: { case: "leave" } }]);
  expect(vi.getTimerCount()).toBe(0);
});
