import type { Point } from "../../client";
import { type Change, type Design, type Handle, indexAfter, type RoadPoint } from "./design";
import { pointsNamedIn } from "./messages";
import { type Remote, Session } from "./session";
import { beyondEnd, curveOf, spanOf } from "./shape";
import * as tools from "./tools";

export interface Notice {
  text: string;
  bad: boolean;
  /** Those that it names. */
  points: readonly number[];
}

const LEAST_POINTS = 2;

/** A session with a selected point, and what the keys, the panel and the pointer do to them. */
export class Workbench {
  readonly session: Session;
  notice?: Notice;
  /** Counts the times that indexes have come to mean other points. */
  upheavals = 0;
  private index?: number;
  /** The selected point's handles are in line, but are to move apart. */
  private breaking = false;
  /** From before a point was added or removed, in case that is refused. */
  private former?: { index?: number; count: number };

  constructor(remote: Remote) {
    this.session = new Session(remote, {
      onAccepted: () => (this.notice = this.former = undefined),
      onFailure: (text) => {
        const { former, session } = this;
        this.notice = { text, bad: true, points: pointsNamedIn(text) };
        if (former && former.count === session.design?.points.length) this.select(former.index);
      },
      onFirstRead: () => (this.notice = undefined),
      onReplaced: (before, after) => {
        const index = this.index === undefined ? undefined : indexAfter(before, after, this.index);
        if (index !== this.index) this.upheavals++;
        this.index = index;
      },
    });
  }

  get selected(): number | undefined {
    return this.point && this.index;
  }

  get point(): RoadPoint | undefined {
    return this.index === undefined ? undefined : this.session.design?.points[this.index];
  }

  get joining(): tools.Joining | undefined {
    const joining = this.point && tools.joiningOf(this.point);
    return this.breaking && joining === "mirrored" ? "broken" : joining;
  }

  select(index?: number): void {
    if (index !== this.index) this.breaking = false;
    this.index = index;
    this.former = undefined;
  }

  selectNext(by: 1 | -1): void {
    const count = this.session.design?.points.length;
    if (count) this.select(((this.selected ?? (by > 0 ? -1 : 0)) + by + count) % count);
  }

  /** Does nothing until the road has been read. */
  change(make: (design: Design) => Change | undefined, gesture?: object): void {
    const change = this.session.design && make(this.session.design);
    if (change) this.session.perform(change, gesture);
  }

  /** Does nothing unless a point is selected. */
  changePoint(make: (design: Design, index: number) => Change): void {
    const { selected } = this;
    if (selected !== undefined) this.change((design) => make(design, selected));
  }

  setJoining(joining: tools.Joining): void {
    this.breaking = joining === "broken";
    this.changePoint((design, index) => tools.setJoining(design, index, joining));
  }

  setLoop(closedLoop: boolean): void {
    this.change((design) => tools.setRoad(design, { closedLoop }));
  }

  split(span: number, t: number, gesture?: object): void {
    this.changeAndSelect((design) => tools.splitSpan(design, span, t), span + 1, gesture);
  }

  add(index: number, position: Point, gesture?: object): void {
    this.changeAndSelect((design) => tools.addPoint(design, index, position), index, gesture);
  }

  /** With no distance, by half of the span that the road ends with. */
  extend(end: Handle, distanceM?: number, gesture?: object): void {
    const { design } = this.session;
    if (!design) return;
    const count = design.points.length;
    const halfSpanM = curveOf(design, end === "in" ? 0 : count - 2).getLength() / 2;
    this.add(end === "in" ? 0 : count, beyondEnd(design, end, distanceM ?? halfSpanM), gesture);
  }

  addAfter(): void {
    const [design, index] = [this.session.design, this.selected];
    if (!design || index === undefined) return;
    if (spanOf(design, index, "out") === undefined) this.extend("out");
    else this.split(index, 0.5);
  }

  remove(): void {
    const { selected } = this;
    if (selected === undefined) return;
    // The server would refuse it too, but until then there would be no span to draw.
    if (this.session.design?.points.length === LEAST_POINTS) {
      this.notice = { text: `a road needs ${LEAST_POINTS} points`, bad: true, points: [selected] };
      return;
    }
    this.changeAndSelect(
      (design) => tools.removePoint(design, selected),
      Math.max(selected - 1, 0),
    );
  }

  lift(byM: number): void {
    this.changePoint((design, index) => {
      const { position } = design.points[index];
      const { y } = tools.rounded({ ...position, y: position.y + byM });
      return tools.setPoint(design, index, { position: { ...position, y } });
    });
  }

  /** Undoes or redoes, and selects the point that this was about. */
  async takeBack(which: "undos" | "redos"): Promise<void> {
    const first = (await this.session.takeBack(which))?.points.at(0);
    if (first) this.select(first.after && first.index);
  }

  private changeAndSelect(make: (design: Design) => Change, index: number, gesture?: object): void {
    const former = { index: this.selected, count: this.session.design?.points.length ?? 0 };
    this.change(make, gesture);
    this.select(index);
    this.former = former;
  }
}
