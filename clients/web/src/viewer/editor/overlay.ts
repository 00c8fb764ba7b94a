// Draws a sketch over the picture.

import { Box2, Vector2 } from "three";
import { FONT } from "../scene/lettering";
import type { Spot } from "./lens";
import type { Grip, Sketch } from "./sketch";

const [INK, WHITE, ACCENT, HANDLE, BAD] = ["#141a29", "#ffffff", "#ffc53d", "#5fd4ff", "#ff5d4d"];
/** With more points on the screen, they are drawn small and unnumbered, to leave the road in sight. */
const MOST_NUMBERED = 60;
const TEXT_PX = 12;

export interface Marks {
  /** The road itself is too thin to see, or is not all in the stream. */
  afar: boolean;
  hovered?: Grip;
  /** The points that a refusal has named. */
  faulted: readonly number[];
}

type Pen = CanvasRenderingContext2D;

function stroke(pen: Pen, colour: string, widthPx: number): void {
  pen.strokeStyle = colour;
  pen.lineWidth = widthPx;
  pen.stroke();
}

function circle(pen: Pen, { x, y }: Spot, radiusPx: number): void {
  pen.beginPath();
  pen.arc(x, y, radiusPx, 0, 2 * Math.PI);
}

function tie(pen: Pen, from: Spot, to: Spot, colour: string): void {
  pen.beginPath();
  pen.moveTo(from.x, from.y);
  pen.lineTo(to.x, to.y);
  stroke(pen, `${INK}80`, 3.5);
  stroke(pen, colour, 1.5);
}

/** Each point's index and height, unless that would cover another's. */
function label(pen: Pen, points: readonly Grip[], { design }: Sketch): void {
  const taken: Box2[] = [];
  pen.strokeStyle = `${INK}c0`;
  pen.lineWidth = 3.5;
  pen.fillStyle = WHITE;
  // The selected point is the last, and goes first.
  for (const { x, y, index } of [...points].reverse()) {
    const heightM = Number(design.points[index].position.y.toFixed(1));
    const text = heightM === 0 ? `${index}` : `${index} · ${heightM} m`;
    const corner = new Vector2(x + 12, y + 5);
    const box = new Box2(corner, new Vector2(pen.measureText(text).width, TEXT_PX).add(corner));
    if (taken.some((other) => other.intersectsBox(box))) continue;
    taken.push(box);
    pen.strokeText(text, box.min.x, box.max.y);
    pen.fillText(text, box.min.x, box.max.y);
  }
}

const SIGNS: Partial<Record<Grip["kind"], string>> = {
  lift: "M0-6V6M-3-3 0-6l3 3M-3 3 0 6l3-3",
  split: "M-4.5 0h9M0-4.5v9",
  extend: "M-4.5 0h9M0-4.5v9",
};

function drawGrip(pen: Pen, grip: Grip, { design, selected }: Sketch, growthPx: number): void {
  const { kind, index } = grip;
  const sign = SIGNS[kind];
  const automatic = (kind === "in" || kind === "out") && !design.points[index][kind];
  const chosen = kind === "point" && index === selected;
  circle(pen, grip, (sign ? 10 : chosen ? 9 : 6.5) + growthPx);
  pen.fillStyle = sign || automatic ? INK : chosen ? ACCENT : kind === "point" ? WHITE : HANDLE;
  pen.fill();
  stroke(pen, automatic ? HANDLE : sign ? WHITE : INK, sign ? 1 : 2);
  if (!sign) return;
  pen.save();
  pen.translate(grip.x, grip.y);
  pen.lineWidth = 1.8;
  pen.stroke(new Path2D(sign));
  pen.restore();
}

export function drawSketch(canvas: HTMLCanvasElement, sketch: Sketch, marks: Marks): void {
  const { lens, line, grips } = sketch;
  canvas.width = lens.width * devicePixelRatio; // Which also clears it.
  canvas.height = lens.height * devicePixelRatio;
  const pen = canvas.getContext("2d");
  if (!pen) return;
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.lineCap = pen.lineJoin = "round";
  pen.font = `700 ${TEXT_PX}px ${FONT}`;

  pen.beginPath();
  for (const { x, y, joined } of line) pen[joined ? "lineTo" : "moveTo"](x, y);
  stroke(pen, marks.afar ? WHITE : `${WHITE}40`, marks.afar ? 1.5 : 1);

  const points = grips.filter(({ kind }) => kind === "point");
  const crowd = points.length > MOST_NUMBERED;
  for (const grip of grips) {
    const from = sketch.spotOf(grip.index);
    if (!from || grip.kind === "point" || grip.kind === "split") continue;
    tie(pen, from, grip, grip.kind === "in" || grip.kind === "out" ? HANDLE : WHITE);
  }
  if (!crowd) label(pen, points, sketch);
  for (const spot of marks.faulted.map((index) => sketch.spotOf(index))) {
    if (!spot) continue;
    circle(pen, spot, 18);
    stroke(pen, WHITE, 7);
    stroke(pen, BAD, 4);
  }
  for (const grip of grips) {
    const small = crowd && grip.kind === "point";
    drawGrip(pen, grip, sketch, grip === marks.hovered ? 2 : small ? -2 : 0);
  }
}
