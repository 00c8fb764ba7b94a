// One designer's work on a road that others may be editing too. A change shows at once, and goes to
// the server when the one before it is done; until then, the moves of a drag pile up into one.

import { messageOf } from "../ui/format";
import {
  applied,
  type Change,
  changesNothing,
  type Design,
  inverse,
  merged,
  runsAround,
} from "./design";

/** Some of a road's points, from the index that was asked for. */
export interface Reading extends Design {
  readonly revision: bigint;
}

export interface Remote {
  /** With no `count`, all the rest. */
  read(from: number, count?: number): Promise<Reading>;
  /** Gives the new revision, or none if `revision` is out of date. It throws if it is refused. */
  edit(change: Change, revision: bigint): Promise<bigint | undefined>;
}

export interface Listeners {
  onFirstRead(): void;
  /** The road has been read again, since someone else has edited it. */
  onReplaced(before: Design, after: Design): void;
  onAccepted(): void;
  onFailure(message: string): void;
}

interface Step {
  change: Change;
  /** All the changes of one gesture are undone together. */
  gesture: object;
}

interface Entry extends Step {
  /** The list that an undo or a redo takes its step from. */
  from?: Step[];
}

const MOST_STEPS = 500;
const READ_AGAIN_MS = 1000;
const OVERTAKEN = "someone else has changed that part of the road";

export class Session {
  /** With every change that is still on its way. */
  design?: Design;
  readonly undos: Step[] = [];
  readonly redos: Step[] = [];
  private saved?: Reading;
  private outdated = false;
  private heard?: bigint;
  private readonly queue: Entry[] = [];
  private sending?: Entry;
  private work?: Promise<void>;
  private turn: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly remote: Remote,
    private readonly listeners: Listeners,
  ) {}

  /** Takes the revision of each frame, or none between streams. The road is read if it is news. */
  hear(revision: bigint | undefined): void {
    const isNews = revision !== undefined && revision !== this.heard;
    this.heard = revision;
    if (isNews) this.wake();
  }

  perform(change: Change, gesture: object = {}): void {
    if (!changesNothing(change)) this.enqueue({ change, gesture });
  }

  /** Undoes or redoes a step, after all that was asked for before. It gives the change that does it. */
  takeBack(which: "undos" | "redos"): Promise<Change | undefined> {
    return this.inTurn(() => {
      const step = this[which].at(-1);
      if (!step) return undefined;
      const change = inverse(step.change);
      this.enqueue({ change, gesture: {}, from: this[which] });
      return change;
    });
  }

  /** Once the server has answered all that has been asked for. */
  settled(): Promise<void> {
    return this.inTurn(() => undefined);
  }

  private inTurn<T>(act: () => T): Promise<T> {
    const done = this.turn.then(async () => {
      while (this.work) await this.work;
      return act();
    });
    this.turn = done;
    return done;
  }

  private enqueue(entry: Entry): void {
    const last = this.queue.at(-1);
    if (last?.gesture !== entry.gesture || last === this.sending) this.queue.push(entry);
    else last.change = merged(last.change, entry.change);
    this.show();
    this.wake();
  }

  private wake(): void {
    this.work ??= this.drain().finally(() => (this.work = undefined));
  }

  private async drain(): Promise<void> {
    for (;;) {
      const { saved } = this;
      this.sending = undefined;
      try {
        if (!saved || this.outdated || (this.heard ?? 0n) > saved.revision) await this.readAll();
        else if (this.queue.length > 0) await this.send(this.queue[0], saved);
        else return;
      } catch (error) {
        const waited = this.queue.length;
        this.giveUp();
        this.listeners.onFailure(messageOf(error));
        if (waited > 0) continue;
        // A reading has failed. Then the same revision is news again, and so brings another try.
        setTimeout(() => (this.heard = undefined), READ_AGAIN_MS);
        return;
      }
    }
  }

  /** A drag may have gone on to a better place. All else was made for a road that has not come about. */
  private giveUp(): void {
    const { sending } = this;
    const [first, next] = [this.queue.at(0), this.queue.at(1)];
    this.queue.length = 0;
    if (first && first === sending && next?.gesture === first.gesture) {
      this.queue.push({ ...next, change: merged(first.change, next.change) });
    }
    this.show();
  }

  private async readAll(): Promise<void> {
    const before = this.saved;
    this.saved = await this.remote.read(0);
    this.outdated = false;
    this.show();
    if (before) this.listeners.onReplaced(before, this.saved);
    else this.listeners.onFirstRead();
  }

  private async send(entry: Entry, saved: Reading): Promise<void> {
    this.sending = entry;
    const revision = await this.remote.edit(entry.change, saved.revision);
    const design = applied(saved, entry.change);
    if (revision === undefined || !design) {
      this.outdated = true;
      return;
    }
    this.saved = { ...design, revision };
    this.queue.shift();
    this.record(entry);
    this.listeners.onAccepted();
    await this.readAround(entry.change, this.saved);
  }

  private record({ change, gesture, from }: Entry): void {
    if (from) {
      from.pop();
      (from === this.undos ? this.redos : this.undos).push({ change, gesture });
      return;
    }
    const last = this.undos.at(-1);
    if (last?.gesture === gesture) last.change = merged(last.change, change);
    else if (this.undos.push({ change, gesture }) > MOST_STEPS) this.undos.shift();
    this.redos.length = 0;
  }

  /** Learns which handles the server has chosen near a change. */
  private async readAround(change: Change, saved: Reading): Promise<void> {
    const points = [...saved.points];
    for (const [from, count] of runsAround(change)) {
      const reading = await this.remote.read(from, count);
      this.outdated ||= reading.revision !== saved.revision;
      if (this.outdated) return;
      points.splice(from, count, ...reading.points);
    }
    this.saved = { ...saved, points };
    this.show();
  }

  /** Lays the waiting changes over the server's road, and drops those that no longer apply. */
  private show(): void {
    let design: Design | undefined = this.saved;
    for (const [at, { change, from }] of this.queue.entries()) {
      const next: Design | undefined = design && applied(design, change);
      if (!next) {
        this.queue.length = at;
        from?.pop();
        this.listeners.onFailure(OVERTAKEN);
        break;
      }
      design = next;
    }
    this.design = design;
  }
}
