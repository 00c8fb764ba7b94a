import { type Client, DrivingMode, type Event, Flag, RacePhase, WorldMode } from "../../client";
import { MODE_NAMES, MODES } from "../settings";
import type { Stage } from "../stage";
import { byId, setShown, setText } from "./dom";
import { distance, kmh, ordinal } from "./format";
import { toast } from "./notices";

/** The server counts, and leaves it to a game to say what each thing is worth. */
const POINTS = { overtake: 100, nearMiss: 250, crash: -300, metre: 0.1 };
const DIAL_TOP_MPS = 70;
const STUCK_BELOW_MPS = 1;

/** `mode` is the one that the player has chosen, which the server may not yet have heard of. */
export function hintFor(
  { view, seat }: Client,
  { subject, offRoad, facesBack }: Stage,
  mode: DrivingMode,
): string {
  const followed = view.players.get(Number(view.status?.vehicle));
  if (view.worldMode === WorldMode.PAUSED) return "This world is paused";
  if (view.worldMode === WorldMode.LOCK_STEP) return "This world moves only when it is stepped";
  if (seat === 0) return followed ? `Watching ${followed.name}` : "Nobody is driving here";
  if (mode === DrivingMode.AUTOPILOT) return "On autopilot. Steer or accelerate to take the wheel";
  if ((view.status?.damage ?? 0) >= 1) return "Wrecked. Respawn (R, or ↺) to mend your car";
  if (offRoad && subject && subject.speed < STUCK_BELOW_MPS) {
    return "Stuck? Hold the brake to reverse, or respawn (R, or ↺)";
  }
  const racing = view.race?.status?.phase === RacePhase.RUNNING && view.status?.place;
  return racing && facesBack ? "Wrong way! Turn round, or respawn (R, or ↺)" : "";
}

/** With no `mode`, it shows the server's. */
export function showDashboard(client: Client, mode: DrivingMode | undefined): void {
  const { status, vehicles } = client.view;
  const car = vehicles.find(({ id }) => id === Number(status?.vehicle));
  setShown("dashboard", car !== undefined);
  setShown(
    "score",
    status !== undefined && !client.view.players.get(Number(status.vehicle))?.paceCar,
  );
  if (!status || !car) return;

  const modeName = MODE_NAMES.find((name) => MODES[name] === (mode ?? status.mode)) ?? "";
  if (document.body.dataset.mode !== modeName) document.body.dataset.mode = modeName;
  const cruise = modeName === "assist" ? `set ${kmh(status.cruiseSpeedMps)}` : "km/h";
  setText("speed", kmh(car.speed));
  setText("unit", car.flags & Flag.reversing ? "reverse" : cruise);
  setText("damage", `${Math.round(status.damage * 100)}%`);
  const { style } = byId("dashboard");
  style.setProperty("--speed", Math.min(car.speed / DIAL_TOP_MPS, 1).toFixed(3));
  style.setProperty("--damage", status.damage.toFixed(2));

  const { overtakes = 0, nearMisses = 0, crashes = 0, distanceM = 0 } = status.score ?? {};
  const points =
    overtakes * POINTS.overtake +
    nearMisses * POINTS.nearMiss +
    crashes * POINTS.crash +
    distanceM * POINTS.metre;
  setText("points", Math.max(Math.floor(points), 0).toLocaleString());
  setText("overtakes", String(overtakes));
  setText("near-misses", String(nearMisses));
  setText("crashes", String(crashes));
  setText("distance", distance(distanceM));
}

export function announce({ view }: Client, { what }: Event): void {
  const own = view.status?.vehicle;
  switch (what.case) {
    case "overtook":
      if (what.value.player === own) toast(`Overtake +${POINTS.overtake}`, "good");
      break;
    case "nearMiss":
      if (what.value.player === own) toast(`Near miss! +${POINTS.nearMiss}`, "good");
      break;
    case "collision":
      if (what.value.vehicle === own || what.value.other === own) toast("Crash!", "bad");
      break;
    case "handednessFlipped":
      toast(`Keep ${what.value.leftHandTraffic ? "left" : "right"}!`, "good");
      break;
    case "playerJoined":
      if (what.value.player !== own) toast(`${what.value.name} has joined`);
      break;
    case "racerFinished": {
      const name = view.players.get(Number(what.value.player))?.name ?? "Someone";
      toast(
        `${name} is ${ordinal(what.value.place)}`,
        what.value.player === own ? "good" : "plain",
      );
      break;
    }
  }
}
