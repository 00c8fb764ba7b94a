import { Box2, Group, Vector2, type Vector3 } from "three";
import { air } from "../../scene/atmosphere";
import { Asphalt, DASH_PERIOD_M } from "../asphalt";
import type { Row } from "../centre_line";
import { type Band, bandsOf, Paving, strip } from "../cross_section";
import { FENCE_WITHIN_M } from "../fence";
import { type Course, coursesNear } from "./course";
import { SIDES, Stretch } from "./stretch";
import { Verges, VERGES_INFLUENCE_M } from "./verges";

/** Gravel goes this far under another road. */
const SUNK_M = 0.04;
/** With less room than this share of its own half width, a road is in a crossing. */
const CROSSING = 0.8;
/** From further away, these are too narrow to show. */
const VERGES_WITHIN_M = 2500;
const ASPHALT_WITHIN_M = 8000;
const ASPHALT_MS = 15;

/** Between rows whose `left` reaches its edges. It lies over the gravel. */
const APRON = { ...strip(-1, 1, Paving.bare), sunkM: -0.01 };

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
    this.asphalt.visible = false;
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

  /** For a plot that is to hold other road. Until it is built again, it shows nothing. */
  vacate(): this {
    this.own = [];
    this.asphalt.visible = false;
    this.verges.vacate();
    return this.removeFromParent();
  }

  /** What is out of date stays until a picture has time left for it. The asphalt gets more. */
  draw(eye: Vector3, courses: readonly Course[], untilMs: number): void {
    const groundM = this.bounds.distanceToPoint(spot.set(eye.x, eye.z));
    const distanceM = Math.hypot(groundM, eye.y - this.own[0].middle.y);
    this.visible = distanceM < Math.min(air.sightM.value, ASPHALT_WITHIN_M);
    if (!this.visible) return;
    if (performance.now() < untilMs + ASPHALT_MS) this.stretches ??= this.pave(courses);
    if (!this.stretches) return;
    if (!this.verged && distanceM < VERGES_WITHIN_M && performance.now() < untilMs) {
      this.verges.build(this.stretches, this.position);
      this.verged = true;
    }
    if (!this.fenced && distanceM < FENCE_WITHIN_M && performance.now() < untilMs) {
      this.verges.enclose(this.stretches);
      this.fenced = true;
    }
    this.verges.visible = distanceM < VERGES_WITHIN_M;
    this.verges.showFrom(distanceM);
  }

  private pave(courses: readonly Course[]): Stretch[] {
    const near = coursesNear(courses, this.bounds, VERGES_INFLUENCE_M);
    if (!this.asphalt.visible) this.position.copy(this.own[0].middle);
    this.asphalt.visible = true;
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
        for (const apron of apronsAt(stretch, step)) this.asphalt.pave(apron, [0, 0], APRON);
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
  if (roomM >= gravelM) return bands;
  const gravel = [bands[0], bands[bands.length - 1]].map((band) => ({ ...band, sunkM: SUNK_M }));
  const crossing = roomM < CROSSING * pavedM;
  return [...gravel, ...(crossing ? [strip(-pavedM, pavedM, Paving.bare)] : bands.slice(1, -1))];
}

/** The asphalt of a step that lies between the road's usual edge and a mitre. */
function apronsAt({ course, rows, pavedM }: Stretch, step: number): [Row, Row][] {
  return SIDES.flatMap((side, index) => {
    const widthM = (row: number): number => pavedM[index][row] - course.pavedM;
    if (widthM(step) + widthM(step + 1) < 0.02) return [];
    const across = (row: number): Row => {
      const apron = rows[row].clone();
      rows[row].beside(side * (course.pavedM + widthM(row) / 2), apron.centre);
      apron.left.multiplyScalar(Math.max(widthM(row) / 2, 1e-3));
      return apron;
    };
    return [[across(step), across(step + 1)]];
  });
}
