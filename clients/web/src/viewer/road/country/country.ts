import { Group, type Vector3 } from "three";
import type { Road, Segment } from "../../../client";
import { clamp } from "../../../client/math";
import { ACRE_M } from "./acre";
import { Course, endsOf } from "./course";
import { Ground } from "./ground";
import { Plot } from "./plot";

/** What can wait is built for this share of each picture's time, within these limits. */
const BUILDING = { share: 0.3, leastMs: 5, mostMs: 60 };

const plotKey = ({ middle }: Course): string =>
  `${Math.floor(middle.x / ACRE_M)} ${Math.floor(middle.z / ACRE_M)}`;

/**
 * A ring or a spline road, and the land that it winds through. Both are cut up by the world's grid
 * and not by segments, which may be centimetres long and lie anywhere among each other.
 */
export class Country extends Group {
  readonly ground = new Ground();
  /** Holds the plots. */
  readonly road = new Group();
  readonly plots = new Map<string, Plot>();
  private readonly spares: Plot[] = [];
  private bySegment = new Map<Segment, Course>();
  private courses: Course[] = [];

  constructor() {
    super();
    this.add(this.ground, this.road);
  }

  adopt(segments: readonly Segment[], road: Road): void {
    const before = this.bySegment;
    const come: Course[] = [];
    this.courses = segments.map((segment) => {
      const kept = before.get(segment);
      if (kept?.ends.join() === endsOf(segment, road).join()) {
        before.delete(segment);
        return kept;
      }
      come.push(new Course(segment, road));
      return come[come.length - 1];
    });
    this.bySegment = new Map(this.courses.map((course) => [course.segment, course]));
    const changed = [...come, ...before.values()];
    if (changed.length === 0) return;
    this.ground.adopt(this.courses, changed);
    this.allot(changed);
  }

  draw(eye: Vector3, elapsedS: number): void {
    const { share, leastMs, mostMs } = BUILDING;
    const untilMs = performance.now() + clamp(1000 * elapsedS * share, leastMs, mostMs);
    for (const plot of this.plots.values()) plot.draw(eye, this.courses, untilMs);
    this.ground.draw(eye, untilMs);
  }

  private allot(changed: readonly Course[]): void {
    const shares = new Map<string, Course[]>();
    for (const course of this.courses) {
      const key = plotKey(course);
      if (!shares.get(key)?.push(course)) shares.set(key, [course]);
    }
    for (const [key, plot] of this.plots) {
      if (shares.has(key)) continue;
      this.plots.delete(key);
      this.spares.push(plot.vacate());
    }
    for (const [key, own] of shares) {
      const plot = this.plots.get(key) ?? this.spares.pop() ?? new Plot();
      if (!plot.parent) this.road.add(plot);
      this.plots.set(key, plot);
      plot.adopt(own, changed);
    }
  }
}
