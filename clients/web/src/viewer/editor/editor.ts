import type { Client } from "../../client";
import { clamp } from "../../client/math";
import { pavedMOf } from "../road/cross_section";
import type { Stage } from "../stage";
import { byId, make, setShown, setText } from "../ui/dom";
import { distance, messageOf } from "../ui/format";
import type { WorldApi } from "./api";
import type { Design } from "./design";
import { type Command, commandFor, COMMANDS } from "./keys";
import { Lens } from "./lens";
import { MeshView } from "./mesh_view";
import { Operator } from "./operator";
import { drawSketch } from "./overlay";
import { editorButtons, Panel, setPressed } from "./panel";
import { Pointer } from "./pointer";
import { placing } from "./shape";
import { Sketch } from "./sketch";
import { setPoint } from "./tools";
import { Workbench } from "./workbench";

/** The stream follows the camera with a view of so many times its distance, within these limits. */
const VIEW = { share: 1.5, leastM: 1000, mostM: 3000 };
const MESH_FIELDS = /^(samples|tile-length|uv-scale)$/;

/** The edit mode of a page. */
export class Editor {
  isOpen = false;
  bench: Workbench;
  sketch?: Sketch;
  private readonly surface = byId("edit-surface") as HTMLCanvasElement;
  private readonly operator = new Operator(this.surface);
  readonly camera = this.operator.camera;
  private readonly pointer = new Pointer(this.surface, this);
  private readonly meshView = new MeshView();
  private readonly panel = new Panel(this, (name) => {
    if (name === "index") this.bringIntoView();
    if (MESH_FIELDS.test(name)) this.meshView.visible = true;
  });
  private epoch?: bigint;
  private drawn: readonly unknown[] = [];

  constructor(
    private readonly client: Client,
    private readonly stage: Stage,
    private readonly api: WorldApi,
    private readonly page: Record<"drive" | "flip", () => void>,
  ) {
    this.bench = new Workbench(api);
    for (const command of COMMANDS) {
      for (const button of editorButtons(command)) {
        button.addEventListener("click", () => {
          this.commands[command]();
          if (this.isOpen) this.surface.focus(); // For the arrow keys.
        });
      }
    }
    // A typed number takes effect on leaving its field, which must come before any new selection.
    addEventListener(
      "pointerdown",
      ({ target }) => target === this.surface && this.surface.focus(),
      true,
    );
    addEventListener("keydown", (event) => {
      const command = this.isOpen && !event.defaultPrevented && commandFor(event);
      if (!command) return;
      event.preventDefault();
      this.surface.focus();
      this.commands[command]();
    });
  }

  setOpen(open: boolean): void {
    this.isOpen = open;
    document.body.toggleAttribute("data-editing", open);
    setShown("editor", open);
    this.pointer.letGo();
    if (open) {
      this.stage.landscape.add(this.meshView);
      this.surface.focus();
    } else {
      this.stage.overhead = undefined;
      this.bench.session.hear(undefined);
      this.meshView.removeFromParent();
      this.stage.landscape.country.road.visible = true;
      this.client.lookAt();
    }
  }

  get halfWidthM(): number {
    const segment = this.client.view.segments.at(0);
    return segment ? pavedMOf(segment) : 0;
  }

  bringIntoView(): void {
    const { sketch, bench } = this;
    this.panel.show(); // It grows with a selection.
    if (sketch && bench.point) this.operator.bringIntoView(bench.point.position, sketch);
  }

  tell(text: string, bad: boolean): void {
    this.bench.notice = { text, bad, points: [] };
  }

  /** Call this before each picture. */
  update(): void {
    const { client, camera } = this;
    const { road, segments } = client.view;
    if (!this.isOpen || road?.splineRevision === undefined) return;
    if (client.welcome?.epoch !== this.epoch) this.begin();
    this.bench.session.hear(client.state.is === "open" ? road.splineRevision : undefined);
    const { design } = this.bench.session;
    this.panel.show();
    if (!design) return;

    this.operator.attend(design, client.view);
    this.stage.overhead = camera;
    client.lookAt(camera.target, clamp(VIEW.share * camera.distanceM, VIEW.leastM, VIEW.mostM));
    this.meshView.show(segments, road);
    this.stage.landscape.country.road.visible = !this.meshView.visible;
    // A point stays under the pointer while the server refuses it, and goes back when it is let go.
    this.draw((this.bench.notice?.bad ? this.pointer.wish : undefined) ?? design);
    setPressed("mesh", this.meshView.visible);
    setText("edit-side", road.leftHandTraffic ? "Keeps left" : "Keeps right");
    const points = design.points.length.toLocaleString();
    setText("edit-summary", `${points} points · ${distance(road.lengthM ?? 0)}`);
  }

  private readonly commands: Record<Command, () => void> = {
    drive: () => this.page.drive(),
    flip: () => this.page.flip(),
    undo: () => void this.bench.takeBack("undos"),
    redo: () => void this.bench.takeBack("redos"),
    download: () =>
      void this.download().catch((error: unknown) => this.tell(messageOf(error), true)),
    mesh: () => (this.meshView.visible = !this.meshView.visible),
    frame: () => this.sketch && this.operator.frame(this.sketch.design),
    zoomIn: () => this.camera.zoomBy(1.4),
    zoomOut: () => this.camera.zoomBy(1 / 1.4),
    previous: () => this.step(-1),
    next: () => this.step(1),
    deselect: () => {
      this.bench.select(undefined);
      this.bench.notice = undefined;
    },
    add: () => this.bench.addAfter(),
    remove: () => this.bench.remove(),
    raise: () => this.bench.lift(1),
    lower: () => this.bench.lift(-1),
    automatic: () => this.bench.setJoining("automatic"),
    mirrored: () => this.bench.setJoining("mirrored"),
    broken: () => this.bench.setJoining("broken"),
    curved: () => this.bench.changePoint((design, at) => setPoint(design, at, { curved: true })),
    straight: () => this.bench.changePoint((design, at) => setPoint(design, at, { curved: false })),
    open: () => this.bench.setLoop(false),
    closed: () => this.bench.setLoop(true),
    loop: () => this.bench.setLoop(!this.bench.session.design?.road.closedLoop),
    showFault: () => {
      this.bench.select(this.bench.notice?.points[0] ?? this.bench.selected);
      this.bench.notice = undefined;
      this.bringIntoView();
    },
  };

  /** Another world of the same name has its own road, and no history. */
  private begin(): void {
    this.epoch = this.client.welcome?.epoch;
    this.bench = new Workbench(this.api);
    this.operator.forget();
  }

  private draw(design: Design): void {
    const { camera, surface, bench, pointer } = this;
    const lens = new Lens(camera, placing(design.road), surface.clientWidth, surface.clientHeight);
    const state = [design, bench.selected, lens.width, lens.height, ...lens.toCamera.elements];
    const afar = VIEW.share * camera.distanceM > VIEW.mostM;
    const marks = { afar, hovered: pointer.hovered, faulted: bench.notice?.points ?? [] };
    const before = this.drawn;
    this.drawn = [...state, marks.hovered, bench.notice];
    const differs = (item: unknown, at: number): boolean => item !== before[at];
    if (!this.sketch || state.some(differs)) {
      this.sketch = new Sketch(design, lens, bench.selected);
      if (!pointer.isHeld) this.operator.keepToRoad(this.sketch);
    }
    if (this.drawn.some(differs)) drawSketch(surface, this.sketch, marks);
  }

  private step(by: 1 | -1): void {
    this.bench.selectNext(by);
    this.bringIntoView();
  }

  private async download(): Promise<void> {
    await this.bench.session.settled();
    const { text, notes } = await this.api.scenarioFile();
    const href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
    const download = `${this.api.world}.toml`;
    make("a", { href, download }).click();
    URL.revokeObjectURL(href);
    this.tell([`Downloaded ${download}`, ...notes].join("\n"), false);
  }
}
