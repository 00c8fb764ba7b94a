import { Group, Vector2, type Vector3 } from "three";
import { air } from "../../scene/atmosphere";
import { Acre, ACRE_M, type Landmark, Square } from "./acre";
import type { Course } from "./course";

/** Acres are made so large that no more than this many reach from the eye to the haze. */
const MOST_ACRES_IN_SIGHT = 7;
const BASE_STEP_M = 8;
const DISTANCE_STEP_M = 64;
/** Nothing grows further from the road than this. */
const FURTHEST_M = 9 * DISTANCE_STEP_M;

const spot = new Vector2();

const stepped = (value: number, step: number): number => Math.round(value / step) * step;

const alike = (some: readonly Landmark[], others: readonly Landmark[]): boolean =>
  some.every(
    ({ baseM, fromRoadM }, at) => baseM === others[at].baseM && fromRoadM === others[at].fromRoadM,
  );

/** The acres in sight. They are built a few at a time, so that dragging the road stays smooth. */
export class Ground extends Group {
  /** Those that wait to be built, the most urgent last. */
  readonly waiting: Acre[] = [];
  private acres = new Map<string, Acre>();
  /** Acres of another size, which stay up until all of the present size are built. */
  private outgoing: Acre[] = [];
  private readonly spares: Acre[] = [];
  private readonly landmarks = new Map<string, Landmark>();
  private courses: readonly Course[] = [];
  private sizeM = 0;
  private surveyed = "";

  /** `changed` are those that have come or gone. */
  adopt(courses: readonly Course[], changed: readonly Course[]): void {
    for (const acre of this.acres.values()) {
      const reach = acre.square.bounds.clone().expandByScalar(acre.square.marginM);
      if (changed.some(({ bounds }) => bounds.intersectsBox(reach))) acre.landmarks = undefined;
    }
    // Far from any road, the last that was seen still tells how high the ground should be.
    if (courses.length > 0) this.courses = courses;
    this.landmarks.clear();
    this.surveyed = "";
  }

  draw(eye: Vector3, untilMs: number): void {
    if (this.courses.length === 0) return;
    const sightM = air.sightM.value;
    const surveying = [eye.x, eye.z, sightM].map((m) => stepped(m, ACRE_M / 4)).join();
    if (surveying !== this.surveyed) this.survey(eye, sightM + ACRE_M / 4);
    this.surveyed = surveying;

    const fresh = this.children.length === 0; // With nothing to show meanwhile, all is built now.
    for (let acre; (acre = this.waiting.pop());) {
      acre.build(this.landmarksOf(acre.square), this.courses);
      if (this.outgoing.length === 0) this.add(acre);
      if (!fresh && performance.now() > untilMs) break;
    }
    if (this.waiting.length > 0 || this.outgoing.length === 0) return;
    this.releaseOutgoing();
  }

  private survey(eye: Vector3, sightM: number): void {
    this.resize(
      ACRE_M * 2 ** Math.max(Math.ceil(Math.log2(sightM / MOST_ACRES_IN_SIGHT / ACRE_M)), 0),
    );
    const { sizeM } = this;
    const cell = (metres: number): number => Math.floor(metres / sizeM);
    const distanceM = ({ bounds }: Square): number =>
      bounds.distanceToPoint(spot.set(eye.x, eye.z));
    if (this.outgoing.every(({ square }) => distanceM(square) > 0)) this.releaseOutgoing();
    const before = this.acres;
    this.acres = new Map();
    for (let row = cell(eye.z - sightM); row <= cell(eye.z + sightM); row++) {
      for (let column = cell(eye.x - sightM); column <= cell(eye.x + sightM); column++) {
        const [key, square] = [`${column} ${row}`, new Square(column, row, sizeM)];
        if (distanceM(square) > sightM) continue;
        this.acres.set(key, before.get(key) ?? this.take(square));
        before.delete(key);
      }
    }
    for (const acre of before.values()) this.release(acre);

    // Holes, and ground that may cover the road, come before ground that is merely at an old level.
    const delay = (acre: Acre): number => distanceM(acre.square) + (acre.landmarks ? sightM : 0);
    const stale = [...this.acres.values()].filter(
      ({ landmarks, square }) => !landmarks || !alike(landmarks, this.landmarksOf(square)),
    );
    this.waiting.splice(0, Infinity, ...stale.sort((a, b) => delay(b) - delay(a)));
  }

  private resize(sizeM: number): void {
    if (sizeM === this.sizeM) return;
    for (const acre of this.acres.values()) {
      if (acre.parent) this.outgoing.push(acre);
      else this.release(acre);
    }
    this.sizeM = sizeM;
    this.acres.clear();
    this.landmarks.clear();
  }

  private releaseOutgoing(): void {
    for (const acre of this.outgoing.splice(0)) this.release(acre);
    for (const acre of this.acres.values()) if (acre.landmarks && !acre.parent) this.add(acre);
  }

  private take(square: Square): Acre {
    const acre = this.spares.pop() ?? new Acre(square);
    acre.square = square;
    acre.landmarks = undefined;
    return acre;
  }

  private release(acre: Acre): void {
    this.remove(acre);
    this.spares.push(acre);
  }

  private landmarksOf({ column, row }: Square): Landmark[] {
    return [0, 1, 2, 3].map((corner) => {
      const [x, z] = [(column + (corner & 1)) * this.sizeM, (row + (corner >> 1)) * this.sizeM];
      const landmark = this.landmarks.get(`${x} ${z}`) ?? this.landmarkAt(x, z);
      this.landmarks.set(`${x} ${z}`, landmark);
      return landmark;
    });
  }

  /** The ground follows the nearer parts of the road up and down, wherever it has been placed. */
  private landmarkAt(x: number, z: number): Landmark {
    let [weights, weightedM, fromRoadM] = [0, 0, FURTHEST_M];
    for (const { bounds, middle, segment } of this.courses) {
      const distanceM = bounds.distanceToPoint(spot.set(x, z));
      const weight = segment.lengthM / (distanceM * distanceM + ACRE_M * ACRE_M) ** 2;
      weights += weight;
      weightedM += weight * middle.y;
      fromRoadM = Math.min(fromRoadM, distanceM);
    }
    return {
      baseM: stepped(weightedM / weights, BASE_STEP_M),
      fromRoadM: stepped(fromRoadM, DISTANCE_STEP_M),
    };
  }
}
