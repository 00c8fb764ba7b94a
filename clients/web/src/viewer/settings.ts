// What the address asks for, and what this tab remembers.

import { DrivingMode } from "../client";
import { isColour, PLAYER_COLOURS } from "./colours";
import { DRIVING_SHOTS, type Shot } from "./scene/camera";
import { pick } from "./scene/noise";
import { QUALITIES } from "./scene/quality";

export const MODES = {
  free: DrivingMode.FREE,
  assist: DrivingMode.ASSIST,
  autopilot: DrivingMode.AUTOPILOT,
};
export type ModeName = keyof typeof MODES;
export const MODE_NAMES = Object.keys(MODES) as ModeName[];

export interface Settings {
  /** With none, the page is the lobby. */
  world?: string;
  watch: boolean;
  edit: boolean;
  name: string;
  colour: string;
  vehicleClass?: string;
  mode: ModeName;
  camera: Shot;
  quality: (typeof QUALITIES)[number];
  debug: boolean;
}

const LONGEST_NAME_BYTES = 64;
const ADJECTIVES = ["Swift", "Bold", "Lucky", "Dusty", "Sunny", "Wild", "Quiet", "Turbo", "Brave"];
const ANIMALS = ["Fox", "Hare", "Lynx", "Otter", "Falcon", "Bison", "Gecko", "Heron", "Puma"];

/** Cut to what the server takes, between two characters. */
function fitted(name: string): string {
  const { read } = new TextEncoder().encodeInto(name, new Uint8Array(LONGEST_NAME_BYTES));
  return name.slice(0, read);
}

/** Each tab has a name and a colour of its own, so that two of them can be told apart. */
export function remember({ name, colour }: Pick<Settings, "name" | "colour">): void {
  sessionStorage.setItem("name", name);
  sessionStorage.setItem("colour", colour);
}

/** New tabs take the colours in turn, from any one, so that two browsers seldom match either. */
function nextColour(): string {
  const last = localStorage.getItem("last colour") ?? pick(PLAYER_COLOURS, Math.random());
  const next = PLAYER_COLOURS.indexOf(last) + 3;
  const colour = PLAYER_COLOURS[next % PLAYER_COLOURS.length];
  localStorage.setItem("last colour", colour);
  return colour;
}

export function readSettings(): Settings {
  const query = new URLSearchParams(location.search);
  const oneOf = <T extends string>(key: string, allowed: readonly T[]): T | undefined => {
    const value = query.get(key);
    if (value === null || allowed.includes(value as T)) return (value as T | null) ?? undefined;
    throw new Error(`${key}=${value} in the address: it must be one of ${allowed.join(", ")}`);
  };
  const asked = query.get("colour")?.replace(/^#?/, "#");
  if (asked !== undefined && !isColour(asked)) {
    throw new Error(`colour=${asked} in the address: it must be six hexadecimal digits`);
  }
  const madeUp = `${pick(ADJECTIVES, Math.random())} ${pick(ANIMALS, Math.random())}`;
  return {
    world: query.get("world") ?? undefined,
    watch: query.has("watch"),
    edit: query.has("edit"),
    name: fitted(query.get("name") || sessionStorage.getItem("name") || madeUp),
    colour: asked ?? sessionStorage.getItem("colour") ?? nextColour(),
    vehicleClass: query.get("class") ?? undefined,
    mode: oneOf("mode", MODE_NAMES) ?? "autopilot",
    camera: oneOf("camera", DRIVING_SHOTS) ?? "chase",
    quality: oneOf("quality", QUALITIES) ?? "auto",
    debug: query.has("debug"),
  };
}
