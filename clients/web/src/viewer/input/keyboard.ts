import { approach, lerp } from "../../client/math";
import type { Action, Device } from "./device";

// By position, so that the four keys are together on any layout.
const DRIVING_KEYS: Partial<Record<string, "left" | "right" | "go" | "back" | "stop">> = {
  ArrowLeft: "left",
  KeyA: "left",
  ArrowRight: "right",
  KeyD: "right",
  ArrowUp: "go",
  KeyW: "go",
  ArrowDown: "back",
  KeyS: "back",
  Space: "stop",
};

const ACTION_KEYS: Partial<Record<string, Action>> = {
  Digit1: "free",
  Digit2: "assist",
  Digit3: "autopilot",
  e: "overtake",
  r: "respawn",
  n: "nextPlayer",
  Enter: "startRace",
  c: "camera",
  g: "steeringAid",
  m: "mute",
  i: "debug",
  b: "edit",
  l: "flip",
  h: "help",
  "?": "help",
  Escape: "help",
};

/** Full lock in so long: slower at speed, so that a tap is a nudge. */
const TURN_IN_S = { standing: 0.18, fast: 0.42 };
const FAST_MPS = 40;
const RETURN_S = 0.1;

export class Keyboard implements Device {
  steering = 0;
  go = 0;
  back = 0;
  stop = 0;
  private readonly held = { left: false, right: false, go: false, back: false, stop: false };
  /** A key that came and went between two pictures still counts for one. */
  private readonly tapped = { ...this.held };

  /** While `isLent`, the keys are someone else's. */
  constructor(act: (action: Action) => void, isLent: () => boolean) {
    addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented || isLent())
        return;
      const control = DRIVING_KEYS[event.code];
      const action = ACTION_KEYS[event.code] ?? ACTION_KEYS[event.key.toLowerCase()];
      const forButton =
        event.target instanceof Element &&
        event.target.matches("a, button") &&
        /^(Enter|Space)$/.test(event.code);
      if (forButton || !(control ?? action)) return;
      event.preventDefault();
      if (control) this.held[control] = this.tapped[control] = true;
      else if (action && !event.repeat) act(action);
    });
    addEventListener("keyup", ({ code }) => {
      const control = DRIVING_KEYS[code];
      if (control) this.held[control] = false;
    });
    // A key that is let go in another window sends no event here.
    addEventListener("blur", () => {
      this.steering = 0;
      for (const control of Object.values(DRIVING_KEYS)) {
        if (control) this.held[control] = this.tapped[control] = false;
      }
    });
  }

  poll(elapsedS: number, speedMps: number): void {
    this.go = this.take("go");
    this.back = this.take("back");
    this.stop = this.take("stop");
    const wanted = this.take("left") - this.take("right");
    if (this.steering * wanted <= 0)
      this.steering = approach(this.steering, 0, elapsedS / RETURN_S);
    if (wanted === 0) return;
    const turnInS = lerp(TURN_IN_S.standing, TURN_IN_S.fast, Math.min(speedMps / FAST_MPS, 1));
    this.steering = approach(this.steering, wanted, elapsedS / turnInS);
  }

  private take(control: keyof Keyboard["held"]): number {
    const down = this.held[control] || this.tapped[control];
    this.tapped[control] = false;
    return Number(down);
  }
}
