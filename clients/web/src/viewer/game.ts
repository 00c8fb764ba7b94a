import type { WebGLRenderer } from "three";
import {
  type Client,
  type ConnectionState,
  DrivingMode,
  type Event,
  RoadKind,
  Start,
  type Welcome,
  WorldMode,
} from "../client";
import { mayEdit, WorldApi } from "./editor/api";
import { Editor } from "./editor/editor";
import { type Action, ACTIONS } from "./input/device";
import { Driver } from "./input/driver";
import { Pad } from "./input/gamepad";
import { Keyboard } from "./input/keyboard";
import { Touch } from "./input/touch";
import { join, watch } from "./link";
import { MODES, remember, type Settings } from "./settings";
import { Sound } from "./sound";
import { Stage } from "./stage";
import { DebugOverlay } from "./ui/debug";
import { byId, setShown, setText } from "./ui/dom";
import { messageOf, sentence } from "./ui/format";
import { announce, hintFor, showDashboard } from "./ui/hud";
import { showConnection, toast } from "./ui/notices";
import { canStartRace, showPlayers } from "./ui/players";

const NO_EDITS = "To let browsers edit, serve with --allow-edits";

/** A page that drives in a world, or watches it. */
export class Game {
  readonly client: Client;
  readonly stage: Stage;
  readonly driver: Driver;
  readonly debug: DebugOverlay;
  readonly editor: Editor;
  private readonly api: WorldApi;
  private readonly sound = new Sound();
  /** The player that was last jumped to, or followed. */
  private visited = 0;
  /** Whether the server lets browsers change its roads, once that is known. */
  private edits?: boolean;
  private wantsEditor: boolean;

  constructor(renderer: WebGLRenderer, world: string, settings: Settings) {
    const listeners = {
      onState: (state: ConnectionState) => {
        showConnection(state);
        this.sound.hush(); // Until the next frame.
      },
      onWelcome: (welcome: Welcome) => this.welcome(welcome),
      onFrame: () => this.showFrame(),
      onEvent: (event: Event) => this.showEvent(event),
      onRefusal: ({ message }: { message: string }) => toast(sentence(message), "bad"),
    };
    this.client = settings.watch ? watch(world, listeners) : join(world, settings, listeners);
    this.stage = new Stage(renderer, this.client, settings.camera, settings.quality);
    this.debug = new DebugOverlay(this.client, this.stage);
    this.api = new WorldApi(world);
    const { edit, flip } = this.actions;
    this.editor = new Editor(this.client, this.stage, this.api, { drive: edit, flip });
    this.wantsEditor = settings.edit;
    const act = (action: Action): void => this.actions[action]();
    const devices = [new Keyboard(act, () => this.editor.isOpen), new Pad(act), new Touch()];
    this.driver = new Driver(this.client, devices, MODES[settings.mode]);

    remember(settings);
    this.listenToPage();
    document.title = `${world} · Everroad`;
    document.body.dataset.role = settings.watch ? "spectator" : "player";
    setShown("hud", true);
    showConnection(this.client.state);
    if (settings.debug) this.debug.toggle();
    this.stage.run((elapsedS) => {
      this.driver.update(elapsedS);
      if (this.wantsEditor) this.setEditing(true);
      this.editor.update();
    });
  }

  private readonly actions: Record<Action, () => void> = {
    free: () => this.driver.setMode(DrivingMode.FREE),
    assist: () => this.driver.setMode(DrivingMode.ASSIST),
    autopilot: () => this.driver.setMode(DrivingMode.AUTOPILOT),
    nextMode: () => this.driver.nextMode(),
    overtake: () => this.driver.overtake(),
    respawn: () => {
      if (this.client.seat !== 0) this.client.respawn();
    },
    nextPlayer: () => this.visitNextPlayer(),
    startRace: () => {
      if (canStartRace(this.client)) this.client.startRace();
    },
    camera: () => this.stage.camera.nextShot(),
    steeringAid: () => {
      this.driver.steeringAid = !this.driver.steeringAid;
      toast(`Steering aid ${this.driver.steeringAid ? "on" : "off"}`);
    },
    mute: () => {
      this.sound.toggle();
      toast(`Sound ${this.sound.muted ? "off" : "on"}`);
    },
    debug: () => this.debug.toggle(),
    edit: () => this.setEditing(!this.editor.isOpen),
    flip: () => void this.flip(),
    help: () => {
      const closed = byId("help").toggleAttribute("hidden");
      if (!closed) this.driver.setMode(DrivingMode.AUTOPILOT);
    },
    leave: () => {
      this.client.leave();
      location.assign(".");
    },
  };

  private get isOnSpline(): boolean {
    return this.client.view.road?.kind === RoadKind.SPLINE;
  }

  private setEditing(editing: boolean): void {
    // Until the server has said what its road is and whether it may be edited, the wish waits.
    this.wantsEditor = editing && (this.edits === undefined || !this.client.view.road);
    if (this.wantsEditor) return;
    if (editing && !this.isOnSpline) {
      toast("Only a spline road can be edited");
    } else if (editing && !this.edits) {
      toast(NO_EDITS);
    } else {
      if (editing) this.driver.handOver();
      this.editor.setOpen(editing);
    }
  }

  private async flip(): Promise<void> {
    try {
      if (this.edits === false) toast(NO_EDITS);
      else await this.api.keepTo(!this.client.view.road?.leftHandTraffic);
    } catch (error) {
      if (this.editor.isOpen) this.editor.tell(messageOf(error), true);
      else toast(sentence(messageOf(error)), "bad");
    }
  }

  private listenToPage(): void {
    for (const action of ACTIONS) {
      for (const button of document.querySelectorAll<HTMLElement>(`[data-action=${action}]`)) {
        button.addEventListener("click", () => {
          button.blur(); // Or the space bar would press it again instead of braking.
          this.actions[action]();
        });
      }
    }
    const lookAway = (): void => {
      this.driver.handOver();
      this.sound.hush();
    };
    addEventListener("blur", lookAway);
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) lookAway();
    });
  }

  private welcome({ start, afreshReason }: Welcome): void {
    const { client, driver } = this;
    const reloaded = client.view.segments.length === 0;
    void mayEdit().then((edits) => {
      this.edits = edits;
      document.body.toggleAttribute("data-edits", edits);
    });
    if (start === Start.RESUMED) toast("Reconnected");
    if (start === Start.AFRESH && !reloaded) {
      toast(`Starting afresh: ${afreshReason}`);
      // The car may be a new one, somewhere else and under another speed limit.
      driver.setMode(DrivingMode.AUTOPILOT);
      this.debug.recycles = this.debug.originShifts = 0;
    }
    // A hidden tab gets no pictures, and may have handed over while the link was down.
    if (document.hidden) client.drive(driver.controls);
  }

  private showFrame(): void {
    if (document.hidden) return;
    const { client, driver, stage, editor } = this;
    document.body.toggleAttribute("data-spline", this.isOnSpline);
    if (editor.isOpen && !this.isOnSpline) this.setEditing(false);
    showDashboard(client, client.seat === 0 ? undefined : driver.controls.mode);
    setText("hint", hintFor(client, stage, driver.controls.mode));
    showPlayers(client);
    if (client.view.worldMode !== WorldMode.REAL_TIME || editor.isOpen) this.sound.hush();
    else this.sound.drive(stage.subject?.speed ?? 0, driver.controls.throttle, stage.offRoad);
  }

  private showEvent(event: Event): void {
    this.debug.count(event);
    if (document.hidden) return; // It would all be stale by the time that anyone looked.
    announce(this.client, event);
    // The result covers the road.
    if (event.what.case === "raceResult") this.driver.setMode(DrivingMode.AUTOPILOT);
    if (event.what.case !== "collision") return;
    const { vehicle, other, closingSpeedMps, positionM } = event.what.value;
    const { view, motion, tickRateHz } = this.client;
    const agoS = motion.timeS - Number(event.tick) / tickRateHz;
    const carried = motion.find(Number(vehicle));
    if (positionM) this.stage.effects.crash(positionM, closingSpeedMps, agoS, carried);
    if (vehicle === view.status?.vehicle || other === view.status?.vehicle) {
      if (this.editor.isOpen) return;
      this.stage.camera.shake(0.3 + closingSpeedMps / 15);
      this.sound.crash(closingSpeedMps / 20);
    }
  }

  /** A spectator follows the next player, and a driver is put beside it. */
  private visitNextPlayer(): void {
    const { view, seat } = this.client;
    const others = [...view.players]
      .filter(
        ([id, { paceCar }]) => id !== Number(view.status?.vehicle) && !(paceCar && seat !== 0),
      )
      .map(([id]) => id)
      .sort((a, b) => a - b);
    const next = others.find((id) => id > this.visited) ?? others.at(0);
    if (next === undefined) {
      toast("Nobody else is here. Share this page's address!");
      return;
    }
    this.visited = next;
    if (seat === 0) this.client.follow(next);
    else this.client.respawn(next);
  }
}
