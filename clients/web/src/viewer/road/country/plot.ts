import { Box2, Group, Vector2, type Vector3 } from "three";
import { air } from "../../scene/atmosphere";
import { Asphalt, DASH_PERIOD_M } from "../asphalt";
import { type Band, bandsOf, Paving, strip } from "../cross_section";
import { FENCE_WITHIN_M } from "../fence";
import { type Course, coursesNear } from "./course";
import { Stretch } from "./stretch";
import { Verges, VERGES_INFLUENCE_M } from "./verges";

/** Gravel goes this far under another road, or under a mitre. */
const SUNK_M = 0.04;
/** With less room than this share of its own half width, a road is in a crossing. */
const CROSSING = 0.8;
/** From further away, verges are too narrow to show. */
const VERGES_WITHIN_M = 2500;

const spot = new Vector2();

/** The road of one square of the world's grid, in a few meshes. */
export class Plot extends Group {
  /** The road whose middle is in the square. */
  own: readonly Course[] = [];
  private readonly asphalt = new Asphalt();
  private readonly verges = new Verges();
  private readonly bounds = new Box2();
  /** None once it is out of date. */
  private stretches?: Stretch[];
  private verged = false;
  private fenced = false;

  constructor() {
    super();
    this.add(this.asphalt, this.verges);
  }

  adopt(own: readonly Course[], changed: readonly Course[]): void {
    const same = own.length === this.own.length && own.every((one, at) => one === this.own[at]);
    this.own = own;
    this.bounds.makeEmpty();
    for (const { bounds } of own) this.bounds.union(bounds);
    if (same && coursesNear(changed, this.bounds, VERGES_INFLUENCE_M).length === 0) return;
    this.stretches = undefined;
    this.verged = this.fenced = false;
  }

  /** The asphalt is laid at once. What is beside it waits for a picture that has time left. */
  draw(eye: Vector3, courses: readonly Course[], untilMs: number): void {
    const groundM = this.bounds.distanceToPoint(spot.set(eye.x, eye.z));
    const distanceM = Math.hypot(groundM, eye.y - this.own[0].middle.y);
    this.visible = groundM < air.sightM.value;
    if (!this.visible) return;
    this.stretches ??= this.pave(courses);
    if (!this.verged && distanceM < VERGES_WITHIN_M && performance.now() < untilMs) {
      this.verges.build(this.stretches, this.position);
      this.verged = true;
    }
    if (!this.fenced && distanceM < FENCE_WITHIN_M && performance.now() < untilMs) {
      this.verges.enclose(this.stretches);
      this.fenced = true;
    }
    this.verges.visible = this.verged;
    this.verges.showFrom(distanceM, this.fenced);
  }

  private pave(courses: readonly Course[]): Stretch[] {
    const near = coursesNear(courses, this.bounds, VERGES_INFLUENCE_M);
    this.position.copy(this.own[0].middle);
    const stretches = this.own.map((course) => new Stretch(course, near, this.position));
    this.asphalt.begin();
    for (const stretch of stretches) {
      const { course, rows } = stretch;
      const bands = bandsOf(course.segment);
      const firstDash = (course.alongM(0) / DASH_PERIOD_M) % 1;
      const dashes = (row: number): number => firstDash + (row * course.stepM) / DASH_PERIOD_M;
      for (let step = 0; step + 1 < rows.length; step++) {
        for (const band of bandsAt(stretch, step, bands)) {
          this.asphalt.pave([rows[step], rows[step + 1]], [dashes(step), dashes(step + 1)], band);
        }
      }
      const apron = { ...strip(-course.pavedM, course.pavedM, Paving.bare), sunkM: SUNK_M / 2 };
      for (const [from, to] of course.mitres) {
        this.asphalt.pave([from.clone(this.position), to.clone(this.position)], [0, 0], apron);
      }
    }
    this.asphalt.end();
    return stretches;
  }
}

/** Where another part of the road comes close, the gravel goes under it and the markings stop. */
function bandsAt({ course, roomsM }: Stretch, step: number, bands: Band[]): Band[] {
  const { pavedM, gravelM } = course;
  const roomM = Math.min(...roomsM.flatMap((side) => [side[step], side[step + 1]]));
  if (roomM >= gravelM && course.mitres.length === 0) return bands;
  const gravel = [bands[0], bands[bands.length - 1]].map((band) => ({ ...band, sunkM: SUNK_M }));
  const crossing = roomM < CROSSING * pavedM;
  return [...gravel, ...(crossing ? [strip(-pavedM, pavedM, Paving.bare)] : bands.slice(1, -1))];
}
