import type { MessageInitShape } from "@bufbuild/protobuf";
import type { SetProfileSchema } from "../gen/everroad/v1/command_pb";
import type { Event } from "../gen/everroad/v1/event_pb";
import {
  EndReason,
  type PlayResponse,
  type Refusal,
  type ResumeSchema,
  type TargetSchema,
  type Welcome,
} from "../gen/everroad/v1/play_pb";
import { Manoeuvre } from "../gen/everroad/v1/player_pb";
import { WorldMode } from "../gen/everroad/v1/world_service_pb";
import {
  Connection,
  type ConnectionState,
  type OpenRequest,
  type Request,
  type Socket,
} from "./connection";
import type { Point } from "./math";
import { Motion } from "./motion";
import type { Controls } from "./prediction";
import { throttled } from "./throttle";
import { View } from "./view";

export interface ClientOptions {
  /** Such as `() => new WebSocket("ws://127.0.0.1:8080/play")`. */
  dial: () => Socket;
  /** The world, and whether to join or to watch. With a `resume`, it claims a seat that was kept. */
  open: OpenRequest;
  onState?: (state: ConnectionState) => void;
  onWelcome?: (welcome: Welcome) => void;
  onFrame?: (frame: PlayResponse) => void;
  /** Each comes once and in order, across reconnections too, unless the welcome says `AFRESH`. */
  onEvent?: (event: Event) => void;
  onRefusal?: (refusal: Refusal) => void;
}

/** Pedals and steering that keep changing are sent no more often than this. */
const LEAST_INPUT_GAP_S = 1 / 70;
/** The server drops a client that asks for more than five views a second. */
const LEAST_VIEW_GAP_MS = 300;
/** A `resume` may name no more. */
const MOST_KEPT_SEGMENTS = 2000;

type Target = MessageInitShape<typeof TargetSchema>;

const localS = (): number => performance.now() / 1000;

/** A player's or a spectator's link to one world. */
export class Client {
  readonly view = new View();
  /** A new one after each welcome, and whenever the world's clock starts or stops. */
  motion = new Motion(1, 0);
  welcome?: Welcome;
  private readonly connection: Connection;
  private resume?: Omit<MessageInitShape<typeof ResumeSchema>, "$typeName">;
  private followed?: number;
  private outlook?: Target;
  private readonly sendTarget = throttled(LEAST_VIEW_GAP_MS, () => {
    const { role } = this.options.open;
    const first = role?.case === "spectate" ? role.value : {};
    this.send({ case: "follow", value: this.target() ?? first });
  });
  private sequence = 0;
  private lastSent?: Controls;
  private lastSentS = 0;
  private unacknowledged = 0;

  constructor(private readonly options: ClientOptions) {
    this.resume = options.open.resume;
    this.connection = new Connection({
      dial: options.dial,
      opening: () => this.opening(),
      receive: (response) => this.receive(response),
      changed: (state) => this.tell(options.onState, state),
    });
  }

  get state(): ConnectionState {
    return this.connection.state;
  }

  get bytesReceived(): number {
    return this.connection.bytesReceived;
  }

  /** The id of the seat's vehicle, or 0. */
  get seat(): number {
    return Number(this.welcome?.vehicle ?? 0);
  }

  get tickRateHz(): number {
    return this.welcome?.scenario?.tickRateHz ?? 1;
  }

  /** Call this for each picture, and then draw `motion.vehicles`. */
  sample(atMs = performance.now()): void {
    this.motion.sample(atMs / 1000);
  }

  /** Call this for each picture. It sends what is needed. If the calls stop, so does the car. */
  drive(controls: Controls, manoeuvre = Manoeuvre.UNSPECIFIED): void {
    if (!this.welcome?.vehicle) return;
    const nowS = localS();
    if (manoeuvre === Manoeuvre.UNSPECIFIED && !this.isDue(controls, nowS - this.lastSentS)) return;
    const sequence = this.sequence + 1;
    if (!this.send({ case: "input", value: { ...controls, sequence, manoeuvre } })) return;
    this.sequence = sequence;
    this.lastSent = { ...controls };
    this.lastSentS = nowS;
    this.motion.sent(sequence, controls, nowS);
  }

  /** Puts the car back on the road, mended: where it is, or by the player `near`. */
  respawn(near?: number): void {
    this.send({ case: "respawn", value: { nearPlayer: near === undefined ? near : BigInt(near) } });
  }

  setProfile(profile: MessageInitShape<typeof SetProfileSchema>): void {
    this.send({ case: "setProfile", value: profile });
  }

  startRace(): void {
    this.send({ case: "startRace", value: {} });
  }

  /** Has a spectator follow another player, also after a reconnection. */
  follow(focus: number): void {
    this.followed = focus;
    this.lookAt();
  }

  /**
   * Centres the view on a point, also after a reconnection. With none, it goes back to the seat's
   * car or to the player that was followed. It may be called for each picture. Not on the highway.
   */
  lookAt(point?: Point, radiusM?: number): void {
    const value = point && { x: point.x, y: point.y, z: point.z };
    this.outlook = value && { target: { case: "pointM", value }, radiusM };
    this.sendTarget();
  }

  /** Frees the seat at once, and closes the connection. */
  leave(): void {
    this.send({ case: "leave", value: {} });
    this.connection.end(EndReason.LEFT, "you have left");
  }

  /** None if the view is the one that the stream first opened with. */
  private target(): Target | undefined {
    if (this.outlook || this.seat !== 0 || !this.followed) return this.outlook;
    return { target: { case: "focus", value: BigInt(this.followed) } };
  }

  /** A spectator resumes with whom it followed, since the events that it missed depend on that. */
  private opening(): OpenRequest {
    const { open } = this.options;
    const value = this.welcome && this.seat === 0 ? this.target() : undefined;
    const segments = this.view.segments.slice(0, MOST_KEPT_SEGMENTS).map(({ id }) => id);
    const resume = this.resume && { ...this.resume, segments };
    return {
      ...open,
      role: value ? { case: "spectate", value } : open.role,
      resume,
    } as OpenRequest;
  }

  private isDue(controls: Controls, sinceS: number): boolean {
    const last = this.lastSent;
    if (last?.mode !== controls.mode || sinceS >= (this.welcome?.holdS ?? 0) / 5) return true;
    const changed =
      last.steering !== controls.steering ||
      last.throttle !== controls.throttle ||
      last.brake !== controls.brake ||
      last.reverse !== controls.reverse ||
      last.speedMps !== controls.speedMps;
    return changed && sinceS >= LEAST_INPUT_GAP_S;
  }

  /** The acknowledgement rides on whatever is sent. */
  private send(what?: Request["what"]): boolean {
    const ack = this.unacknowledged;
    this.unacknowledged = 0;
    return this.connection.send({ ack, what } as Request);
  }

  private receive(response: PlayResponse): void {
    const { notice } = response;
    if (notice.case === "welcome") this.begin(notice.value, response.nextEvent);
    else if (notice.case === "refusal") this.tell(this.options.onRefusal, notice.value);
    else if (response.frame > 0) this.apply(response);
  }

  private begin(welcome: Welcome, nextEvent?: bigint): void {
    const sameWorld = welcome.epoch === this.resume?.epoch;
    const { epoch, seatToken } = welcome;
    if (!sameWorld) this.followed = undefined;
    this.welcome = welcome;
    this.resume = { ...(sameWorld ? this.resume : {}), epoch, seatToken, nextEvent };
    this.sequence = welcome.lastInput;
    this.lastSent = undefined;
    this.unacknowledged = 0;
    this.restartMotion();
    this.tell(this.options.onWelcome, welcome);
  }

  private apply(frame: PlayResponse): void {
    const { view, resume } = this;
    const { worldMode } = view;
    // If the frame is malformed, the view's segments are not to be trusted.
    if (resume) resume.roadRevision = undefined;
    view.apply(frame);
    if (resume) {
      resume.roadRevision = view.road?.revision;
      resume.tick = frame.tick;
      resume.nextEvent = frame.nextEvent ?? resume.nextEvent;
    }
    this.unacknowledged = frame.frame;
    if (frame.ackNow) this.send();
    if (frame.frame === 1 && this.outlook) this.sendTarget();
    // To name the pace car would keep the view from moving to the first player who joins.
    const shown = frame.status && view.players.get(Number(frame.status.vehicle));
    if (shown && !shown.paceCar) this.followed = Number(shown.id);

    if (view.worldMode !== worldMode) this.restartMotion();
    this.addMotion(frame);
    for (const event of frame.events) this.tell(this.options.onEvent, event);
    this.tell(this.options.onFrame, frame);
  }

  private restartMotion(): void {
    this.motion = new Motion(1 / (this.welcome?.scenario?.frameRateHz ?? 1), this.seat);
  }

  private addMotion({ tick, lastInput, lastInputAgeTicks, events }: PlayResponse): void {
    const { car, status, vehicles, undisturbed, worldMode } = this.view;
    const timeS = Number(tick) / this.tickRateHz;
    const lastInputAppliedS = Number(tick - lastInputAgeTicks) / this.tickRateHz;
    const seat =
      this.seat !== 0 && car && status
        ? { timeS, car, mode: status.mode, held: status.held, lastInput, lastInputAppliedS }
        : undefined;
    const lifted = events.flatMap(({ what }) =>
      what.case === "respawned" ? [Number(what.value.player)] : [],
    );
    if (undisturbed) {
      for (const { id } of vehicles) if (!undisturbed.has(id)) lifted.push(id);
    }
    const running = worldMode === WorldMode.REAL_TIME;
    this.motion.add({ timeS, running, vehicles, lifted, seat }, localS());
  }

  /** Apart from the stream's own work, so that a fault in a listener cannot drop the stream. */
  private tell<T>(listener: ((news: T) => void) | undefined, news: T): void {
    if (listener) queueMicrotask(() => listener(news));
  }
}
