import { fromJsonString } from "@bufbuild/protobuf";
import type { WebGLRenderer } from "three";
import {
  ListWorldsResponseSchema,
  type PlayResponse,
  RacePhase,
  RoadKind,
  type World,
  WorldMode,
} from "../client";
import { PLAYER_COLOURS } from "./colours";
import { mayEdit } from "./editor/api";
import { watch } from "./link";
import { remember, type Settings } from "./settings";
import { Stage } from "./stage";
import { byId, make, setShown, setText, swatch } from "./ui/dom";

const REFRESH_MS = 2000;

const RACE_WORDS: Partial<Record<RacePhase, string>> = {
  [RacePhase.WAITING]: "race waiting for players",
  [RacePhase.COUNTDOWN]: "race about to start",
  [RacePhase.RUNNING]: "race under way",
  [RacePhase.FINISHED]: "race over",
};

function describe({ players, maxPlayers, race, mode }: World): string {
  const parts = [
    race ? `${players} of ${maxPlayers} players` : `${players || "nobody"} driving`,
    race && RACE_WORDS[race.phase],
    mode !== WorldMode.REAL_TIME && "clock stopped",
  ];
  return parts.filter(Boolean).join(" · ");
}

/** One world in the list. It is kept, so that a refresh does not disturb a choice or a click. */
class Entry {
  readonly element: HTMLElement;
  readonly edit = make("a", { className: "button edit", hidden: true }, "Edit");
  private readonly about = make("small", {});
  private readonly classes = make("select", { name: "class", ariaLabel: "Vehicle" });
  private readonly drive = make("button", { className: "primary" }, "Drive");

  constructor(name: string) {
    // The rest of the lobby's address, such as `quality`, goes along.
    const query = new URLSearchParams(location.search);
    for (const chosenHere of ["name", "colour", "class", "watch", "edit"]) query.delete(chosenHere);
    query.set("world", name);
    const kept = [...query].map(([name, value]) => make("input", { type: "hidden", name, value }));
    this.edit.href = `?${query.toString()}&edit`;
    this.element = make(
      "form",
      { className: "world" },
      make("div", {}, make("bdi", {}, name), this.about),
      ...kept,
      this.classes,
      this.edit,
      make("a", { className: "button", href: `?${query.toString()}&watch` }, "Watch"),
      this.drive,
    );
  }

  update(world: World): void {
    this.about.textContent = describe(world);
    this.drive.disabled = world.players >= world.maxPlayers;
    // After a restart of the server, a world of the same name can have other classes.
    const offered = [...this.classes.options].map(({ value }) => value);
    if (JSON.stringify(offered) === JSON.stringify(world.vehicleClasses)) return;
    this.classes.replaceChildren(...world.vehicleClasses.map((name) => new Option(name, name)));
  }
}

/** The first page: a name, a colour and the list of worlds, over a live view of the first. */
export class Lobby {
  private readonly entries = new Map<string, Entry>();
  private stage?: Stage;

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly settings: Settings,
  ) {
    const name = byId("name") as HTMLInputElement;
    name.value = settings.name;
    name.addEventListener("input", () => this.choose({ name: name.value.trim() }));
    byId("colours").append(...PLAYER_COLOURS.map((colour) => this.colourChoice(colour)));
    this.choose({});
    setShown("lobby", true);
    void this.refresh();
  }

  private choose(choice: Partial<Settings>): void {
    remember(Object.assign(this.settings, choice));
  }

  private colourChoice(colour: string): HTMLElement {
    const checked = colour === this.settings.colour;
    const radio = make("input", { type: "radio", name: "colour", ariaLabel: colour, checked });
    radio.addEventListener("change", () => this.choose({ colour }));
    return make("label", {}, radio, swatch(colour));
  }

  private async refresh(): Promise<void> {
    let worlds: World[] | undefined;
    try {
      const response = await fetch("worlds");
      if (!response.ok) throw new Error(await response.text());
      const options = { ignoreUnknownFields: true };
      ({ worlds } = fromJsonString(ListWorldsResponseSchema, await response.text(), options));
      setText("lobby-note", worlds.length > 0 ? "" : "This server has no worlds.");
    } catch (error) {
      setText("lobby-note", `The worlds cannot be listed. Trying again… (${String(error)})`);
    }
    setTimeout(() => void this.refresh(), REFRESH_MS);
    if (worlds) this.list(worlds);
  }

  private list(worlds: World[]): void {
    const names = new Set(worlds.map(({ name }) => name));
    for (const [name, entry] of this.entries) {
      if (names.has(name)) continue;
      entry.element.remove();
      this.entries.delete(name);
    }
    worlds.sort((a, b) => Number(b.name === "default") - Number(a.name === "default"));
    for (const world of worlds) {
      const entry = this.entries.get(world.name) ?? new Entry(world.name);
      if (!entry.element.isConnected) byId("worlds").append(entry.element);
      this.entries.set(world.name, entry);
      entry.update(world);
    }
    if (worlds.length > 0) this.stage ??= this.showcase(worlds[0].name);
  }

  private showcase(world: string): Stage {
    const onFrame = async ({ road, wholeView }: PlayResponse): Promise<void> => {
      const editable = wholeView && road?.kind === RoadKind.SPLINE && (await mayEdit());
      if (editable) this.entries.get(world)?.edit.removeAttribute("hidden");
    };
    const client = watch(world, { onFrame: (frame) => void onFrame(frame) });
    const stage = new Stage(this.renderer, client, "showcase", this.settings.quality);
    stage.run();
    return stage;
  }
}
