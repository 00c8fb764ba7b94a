export const ACTIONS = [
  "free",
  "assist",
  "autopilot",
  "nextMode",
  "overtake",
  "respawn",
  "nextPlayer",
  "startRace",
  "camera",
  "steeringAid",
  "mute",
  "debug",
  "edit",
  "flip",
  "help",
  "leave",
] as const;
export type Action = (typeof ACTIONS)[number];

/** The keyboard, a gamepad or the touch screen, as the player holds it just now. */
export interface Device {
  /** From -1 for the right to 1 for the left. */
  readonly steering: number;
  readonly go: number;
  /** Brakes, and then reverses. */
  readonly back: number;
  /** Only brakes. */
  readonly stop: number;
  poll?(elapsedS: number, speedMps: number): void;
}
