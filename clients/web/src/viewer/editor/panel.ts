// The editor's forms. Each field says how to read its number from a design, and how to change it.

import { MathUtils } from "three";
import type { Point } from "../../client";
import { byId, setShown, setText } from "../ui/dom";
import type { Design, RoadPoint, RoadSettings } from "./design";
import { offsetOf, shapes, spanOf } from "./shape";
import { rounded, setPoint, setRoad, withHandle } from "./tools";
import type { Workbench } from "./workbench";

interface Field {
  read(design: Design, bench: Workbench): number | undefined;
  write(value: number, bench: Workbench): void;
  /** What an empty field means, if anything. */
  clear?(bench: Workbench): void;
}

const AXES = ["x", "y", "z"] as const;

const changeRoad = (
  bench: Workbench,
  fields: (road: RoadSettings) => Partial<RoadSettings>,
): void => bench.change((design) => setRoad(design, fields(design.road)));

const changePoint = (bench: Workbench, fields: (point: RoadPoint) => Partial<RoadPoint>): void =>
  bench.changePoint((design, index) => setPoint(design, index, fields(design.points[index])));

const setting = (key: "widthM" | "samplesPerSpan" | "tileLengthM" | "uvScale"): Field => ({
  read: ({ road }) => road[key],
  write: (value, bench) => changeRoad(bench, () => ({ [key]: value })),
});

const placement = (key: keyof RoadSettings["placement"], unit = 1): Field => ({
  read: ({ road }) => road.placement[key] / unit,
  write: (value, bench) =>
    changeRoad(bench, (road) => ({ placement: { ...road.placement, [key]: value * unit } })),
});

function coordinate(part: "position" | "in" | "out", axis: keyof Point): Field {
  const of = (point: RoadPoint): Point =>
    part === "position" ? point.position : (point[part] ?? rounded(offsetOf(point, part)));
  return {
    read: (_, { point }) => point && of(point)[axis],
    write: (value, bench) =>
      changePoint(bench, (point) => {
        const moved = { ...of(point), [axis]: value };
        if (part === "position") return { position: moved };
        return withHandle(point, part, moved, bench.joining !== "broken");
      }),
  };
}

const FIELDS: Record<string, Field> = {
  width: {
    ...setting("widthM"),
    clear: (bench) => changeRoad(bench, () => ({ widthM: undefined })),
  },
  samples: setting("samplesPerSpan"),
  "tile-length": setting("tileLengthM"),
  "uv-scale": setting("uvScale"),
  "place-turn": placement("turnRad", MathUtils.DEG2RAD),
  index: { read: (_, { selected }) => selected, write: (index, bench) => bench.select(index) },
};
for (const axis of AXES) {
  FIELDS[`place-${axis}`] = placement(axis);
  for (const part of ["position", "in", "out"] as const) {
    FIELDS[`${part}-${axis}`] = coordinate(part, axis);
  }
}

const input = (name: string): HTMLInputElement => byId(`edit-${name}`) as HTMLInputElement;

export const editorButtons = (command: string): HTMLButtonElement[] => [
  ...byId("editor").querySelectorAll<HTMLButtonElement>(`[data-command=${command}]`),
];

export function setPressed(command: string, pressed: boolean): void {
  const value = String(pressed);
  for (const button of editorButtons(command)) {
    if (button.ariaPressed !== value) button.ariaPressed = value;
  }
}

function setEnabled(command: string, enabled: boolean): void {
  for (const button of editorButtons(command)) button.toggleAttribute("disabled", !enabled);
}

export class Panel {
  /** The field that is being typed in, which is left alone, and the point that it is for. */
  private typing?: { name: string; selected?: number };

  constructor(
    private readonly editor: { readonly bench: Workbench },
    onTyped: (name: string) => void,
  ) {
    for (const [name, field] of Object.entries(FIELDS)) {
      const element = input(name);
      element.addEventListener(
        "input",
        () => (this.typing ??= { name, selected: editor.bench.selected }),
      );
      element.addEventListener("blur", () => (this.typing = undefined));
      element.addEventListener("change", () => {
        const { bench } = editor;
        const meant = this.typing?.selected === bench.selected;
        this.typing = undefined;
        if (!meant || !element.reportValidity()) return;
        if (element.value === "") field.clear?.(bench);
        else field.write(element.valueAsNumber, bench);
        onTyped(name);
      });
    }
  }

  show(): void {
    const { bench } = this.editor;
    const { session, selected, point, notice } = bench;
    const { design } = session;
    setShown("edit-notice", notice !== undefined);
    setText("edit-notice", notice?.text ?? "");
    byId("edit-notice").classList.toggle("bad", notice?.bad === true);
    setEnabled("undo", session.undos.length > 0);
    setEnabled("redo", session.redos.length > 0);
    setShown("edit-point", point !== undefined);
    setShown("edit-advice", point === undefined);
    if (!design) return;

    input("index").max = String(design.points.length - 1);
    for (const [name, field] of Object.entries(FIELDS)) {
      const value = field.read(design, bench);
      const text = value === undefined ? "" : String(Number(value.toFixed(6)));
      if (name !== this.typing?.name && input(name).value !== text) input(name).value = text;
    }
    setPressed("open", !design.road.closedLoop);
    setPressed("closed", design.road.closedLoop);
    if (selected === undefined || !point) return;
    for (const joining of ["automatic", "mirrored", "broken"]) {
      setPressed(joining, bench.joining === joining);
    }
    for (const handle of ["in", "out"] as const) {
      setShown(`edit-${handle}`, shapes(design, selected, handle));
    }
    setShown("edit-span", spanOf(design, selected, "out") !== undefined);
    setPressed("curved", point.curved);
    setPressed("straight", !point.curved);
  }
}
