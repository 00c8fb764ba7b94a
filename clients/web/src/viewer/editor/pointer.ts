import { applied, type Design } from "./design";
import { Drag } from "./drag";
import { apart, type Spot } from "./lens";
import { following } from "./shape";
import type { Grip, Sketch } from "./sketch";
import type { Workbench } from "./workbench";

/** How near a pointer must come to take a grip, and how far it may slip in a click. */
const MOUSE = { reachPx: 12, slipPx: 3 };
const FINGER = { reachPx: 24, slipPx: 8 };

const spotOf = ({ clientX, clientY }: MouseEvent): Spot => ({ x: clientX, y: clientY });
const sizeOf = ({ pointerType }: PointerEvent): typeof MOUSE =>
  pointerType === "touch" ? FINGER : MOUSE;

interface Hold {
  pointerId: number;
  start: Spot;
  moved: boolean;
  /** With none, the pointer moves the camera. */
  drag?: Drag;
  kind?: Grip["kind"];
  wish?: Design;
  upheavals: number;
}

interface Scene {
  readonly bench: Workbench;
  readonly sketch?: Sketch;
  readonly halfWidthM: number;
  /** Moves the camera if the selected point is off the screen or under a panel. */
  bringIntoView(): void;
}

/** Takes the presses that land on a grip, and leaves the rest to the camera. */
export class Pointer {
  hovered?: Grip;
  private hold?: Hold;

  constructor(
    private readonly surface: HTMLElement,
    private readonly editor: Scene,
  ) {
    surface.addEventListener("pointerdown", (event) => this.press(event), { capture: true });
    surface.addEventListener("pointermove", (event) => this.move(event));
    surface.addEventListener("pointerup", (event) => this.release(event));
    surface.addEventListener("pointercancel", () => this.letGo());
    surface.addEventListener("dblclick", (event) => this.addAt(spotOf(event)));
  }

  get isHeld(): boolean {
    return this.hold !== undefined;
  }

  /** The road as the drag would have it, whether or not the server agrees. */
  get wish(): Design | undefined {
    return this.hold?.upheavals === this.editor.bench.upheavals ? this.hold.wish : undefined;
  }

  letGo(): void {
    this.hold = undefined;
  }

  /** None from when a point comes or goes until the next picture, since its indexes are wrong. */
  private get freshSketch(): Sketch | undefined {
    const { bench, sketch } = this.editor;
    return sketch?.design.points.length === bench.session.design?.points.length
      ? sketch
      : undefined;
  }

  private press(event: PointerEvent): void {
    const [bench, sketch] = [this.editor.bench, this.freshSketch];
    if (this.hold && !event.isPrimary) {
      // A second finger pinches, unless the first has hold of the road.
      if (this.hold.drag) event.stopImmediatePropagation();
      else this.letGo();
      return;
    }
    if (!sketch || event.button !== 0) return;
    const { pointerId } = event;
    const start = spotOf(event);
    const hold: Hold = { pointerId, start, moved: false, upheavals: bench.upheavals };
    this.hold = hold;
    const grip = sketch.gripAt(start, sizeOf(event).reachPx);
    if (!grip) return;
    event.stopImmediatePropagation();
    this.surface.setPointerCapture(pointerId);
    this.take(grip, hold, sketch);
  }

  private take({ kind, index }: Grip, hold: Hold, { design, lens }: Sketch): void {
    const { bench } = this.editor;
    if (kind === "split") {
      bench.split(index, 0.5, hold);
    } else if (kind === "extend") {
      const { position } = design.points[index];
      const distanceM = lens.pointAt(hold.start, position.y)?.distanceTo(position);
      bench.extend(index === 0 ? "in" : "out", distanceM, hold);
    } else {
      bench.select(index);
    }
    if (bench.selected === undefined || !bench.session.design) return;
    const part = kind === "in" || kind === "out" ? kind : "position";
    hold.drag = new Drag(bench.session.design, bench.selected, part, hold.start);
    hold.kind = kind;
  }

  private move(event: PointerEvent): void {
    const { hold } = this;
    const { bench, sketch } = this.editor;
    const spot = spotOf(event);
    this.hovered = hold ? undefined : sketch?.gripAt(spot, MOUSE.reachPx);
    this.surface.classList.toggle("over-grip", this.hovered !== undefined);
    if (hold?.pointerId !== event.pointerId || !sketch) return;
    hold.moved ||= apart(spot, hold.start) > sizeOf(event).slipPx;
    if (!hold.moved || hold.upheavals !== bench.upheavals) return;
    const lifts = hold.kind === "lift" || event.shiftKey;
    const mirrored = bench.joining !== "broken" && !event.altKey;
    bench.change((design) => {
      const change = hold.drag?.moveTo(spot, design, sketch.lens, { lifts, mirrored });
      hold.wish = change && applied(design, change);
      return change;
    }, hold);
  }

  /** A click on the road selects the nearer point of its span, even one too crowded to be drawn. */
  private release(event: PointerEvent): void {
    const { hold } = this;
    const { bench, sketch, halfWidthM } = this.editor;
    if (hold?.pointerId !== event.pointerId) return;
    this.letGo();
    // On a phone, the point's panel may have opened over it.
    if (hold.kind === "point" && !hold.moved) this.editor.bringIntoView();
    if (hold.moved || hold.drag || !sketch) return;
    const stitch = sketch.roadAt(hold.start, sizeOf(event).reachPx, halfWidthM);
    if (!stitch) bench.select(undefined);
    else bench.select(stitch.t < 0.5 ? stitch.span : following(sketch.design, stitch.span));
  }

  /** On the road, it keeps its shape. Off it, a loop is drawn out and an open road goes on. */
  private addAt(spot: Spot): void {
    const [{ bench, halfWidthM }, sketch] = [this.editor, this.freshSketch];
    const stitch = sketch?.nearestOnLine(spot);
    const kind = sketch?.gripAt(spot, MOUSE.reachPx)?.kind;
    if (!sketch || !stitch || (kind && kind !== "split" && kind !== "in" && kind !== "out")) return;
    const { design, lens } = sketch;
    if (sketch.roadAt(spot, MOUSE.reachPx, halfWidthM)) {
      if (stitch.t > 0 && stitch.t < 1) bench.split(stitch.span, stitch.t);
      return;
    }
    const awayPx = (index: number): number =>
      apart(sketch.spotOf(index) ?? { x: Infinity, y: 0 }, spot);
    const last = design.points.length - 1;
    const end = awayPx(0) < awayPx(last) ? 0 : last + 1;
    const index = design.road.closedLoop ? stitch.span + 1 : end;
    const position = lens.pointAt(spot, design.points[Math.max(index - 1, 0)].position.y);
    if (position && !kind) bench.add(index, position);
  }
}
