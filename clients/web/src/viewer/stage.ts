import { type PerspectiveCamera, Scene, WebGLRenderer } from "three";
import type { ChunkVehicle, Client } from "../client";
import { clamp } from "../client/math";
import { pavedMOf } from "./road/cross_section";
import { Landscape } from "./road/landscape";
import { RoadPlace } from "./road/locate";
import { air, SIGHT_M } from "./scene/atmosphere";
import { Backdrop, BACKDROP_M } from "./scene/backdrop";
import { Camera, type Shot } from "./scene/camera";
import { recession } from "./scene/materials";
import { Puffs } from "./scene/puffs";
import { Quality } from "./scene/quality";
import { Sunlight } from "./scene/sunlight";
import type { Settings } from "./settings";
import { byId } from "./ui/dom";
import { Effects } from "./vehicles/effects";
import { Fleet } from "./vehicles/fleet";
import { NameTags } from "./vehicles/name_tags";

/** Stands in for a vehicle, where a view follows none. */
const ONLOOKER: ChunkVehicle = {
  ...{ id: 0, kind: 0, vehicleClass: 0, flags: 0, length: 4, width: 2 },
  ...{ x: 0, y: 0, z: 0, heading: 0, pitch: 0, speed: 0 },
};

/** A camera overhead sees so many times its own distance further than a driver. */
const OVERHEAD_SIGHT = 2;
/** From overhead no hill hides the road, nor ground that has yet to make way for an edit. */
const OVERHEAD_RECESSION = 1.12;
/** From further up, vehicles are drawn larger than they are, or they would not be seen. */
const LIFE_SIZE_WITHIN_M = 450;
const MOST_ENLARGEMENT = 2.5;

/** Call this before connecting, so that a browser which cannot draw takes no seat. */
export function makeRenderer(quality: Settings["quality"]): WebGLRenderer {
  try {
    return new WebGLRenderer({ canvas: byId("canvas"), antialias: quality !== "low" });
  } catch (cause) {
    throw new Error("It needs WebGL 2, which this browser lacks or has turned off.", { cause });
  }
}

/** Draws what a client sees. */
export class Stage {
  readonly camera: Camera;
  readonly landscape: Landscape;
  readonly fleet: Fleet;
  readonly nameTags: NameTags;
  readonly effects = new Effects();
  /** The vehicle that the camera follows, as it was last drawn. */
  subject?: ChunkVehicle;
  /** While there is one, the picture is its own. Its position is absolute. */
  overhead?: PerspectiveCamera & { distanceM: number };
  offRoad = false;
  /** Whether the subject faces against the road's own direction. */
  facesBack = false;
  pictures = 0;
  private readonly scene = new Scene();
  private readonly quality: Quality;
  private readonly backdrop = new Backdrop();
  private readonly sunlight = new Sunlight();
  private readonly puffs = new Puffs();
  private readonly place = new RoadPlace();

  constructor(
    readonly renderer: WebGLRenderer,
    private readonly client: Client,
    shot: Shot,
    quality: Settings["quality"],
  ) {
    renderer.shadowMap.enabled = true;
    this.quality = new Quality(quality);
    this.camera = new Camera(shot);
    this.landscape = new Landscape(client);
    this.fleet = new Fleet(client, this.puffs);
    this.nameTags = new NameTags(client, this.fleet);
    this.puffs.renderOrder = 1;
    this.scene.add(
      this.backdrop,
      this.sunlight,
      this.landscape,
      this.fleet,
      this.puffs,
      this.nameTags,
    );
    addEventListener("resize", () => this.fit());
    this.fit();
  }

  /** `steer` is called before each picture, with the time since the last. */
  run(steer?: (elapsedS: number) => void): void {
    let lastMs: number | undefined;
    this.renderer.setAnimationLoop((nowMs) => {
      const elapsedS = Math.min((nowMs - (lastMs ?? nowMs)) / 1000, 0.5);
      lastMs = nowMs;
      if (this.quality.pictureTook(elapsedS)) this.fit();
      steer?.(elapsedS);
      this.client.sample(nowMs);
      this.draw(elapsedS);
    });
  }

  private draw(elapsedS: number): void {
    const { camera, client, puffs } = this;
    const followed = client.motion.find(Number(client.view.status?.vehicle));
    // Until the car is in view, as after a welcome, the last picture stays.
    if (client.view.status && !followed && !this.overhead) return;
    this.subject = followed;
    const subject = this.subject ?? this.onlooker();
    this.locate(subject);
    this.aim(subject, elapsedS);

    this.backdrop.drift(elapsedS);
    this.sunlight.follow(camera.eye, camera.gaze);
    this.landscape.draw(camera.eye, elapsedS);
    puffs.begin();
    this.drawEffects(subject, elapsedS);
    this.fleet.draw(camera.eye, elapsedS);
    puffs.end();
    this.nameTags.draw(camera.eye, this.overhead ? undefined : subject.id);
    this.renderer.render(this.scene, camera);
    this.pictures++;
  }

  private aim(subject: ChunkVehicle, elapsedS: number): void {
    const { camera, overhead } = this;
    const sightM = SIGHT_M + OVERHEAD_SIGHT * (overhead?.distanceM ?? 0);
    air.sightM.value = sightM;
    this.fleet.enlargement = clamp(
      (overhead?.distanceM ?? 0) / LIFE_SIZE_WITHIN_M,
      1,
      MOST_ENLARGEMENT,
    );
    recession.value = overhead ? OVERHEAD_RECESSION : 1;
    if (overhead) camera.standIn(overhead, overhead.distanceM, (BACKDROP_M * sightM) / SIGHT_M);
    else camera.follow(subject, this.fleet.heightOf(subject), elapsedS);
  }

  private locate(subject: ChunkVehicle): void {
    this.place.find(this.client.view.segments, subject);
    const { segment, leftM, forward } = this.place;
    this.offRoad = segment !== undefined && Math.abs(leftM) > pavedMOf(segment);
    this.facesBack = Math.cos(subject.heading - Math.atan2(forward.x, forward.z)) < 0;
  }

  private drawEffects(subject: ChunkVehicle, elapsedS: number): void {
    const { view, motion } = this.client;
    for (const vehicle of motion.vehicles) {
      if (vehicle !== subject) this.effects.trail(vehicle, false, 0, elapsedS);
    }
    this.effects.trail(subject, this.offRoad, view.status?.damage ?? 0, elapsedS);
    this.effects.draw(this.puffs, this.camera.eye, elapsedS);
  }

  private onlooker(): ChunkVehicle {
    const segment = this.client.view.segments.at(0);
    if (segment?.anchorM && segment.start?.positionM) {
      ONLOOKER.x = segment.anchorM.x + segment.start.positionM.x;
      ONLOOKER.y = segment.anchorM.y + segment.start.positionM.y + 5;
      ONLOOKER.z = segment.anchorM.z + segment.start.positionM.z;
      ONLOOKER.heading = segment.start.headingRad;
    }
    return ONLOOKER;
  }

  private fit(): void {
    const { pixelRatio, shadows } = this.quality.level;
    this.sunlight.castShadow = shadows;
    this.renderer.setDrawingBufferSize(
      innerWidth,
      innerHeight,
      Math.min(devicePixelRatio, pixelRatio),
    );
    this.camera.aspect = innerWidth / innerHeight;
  }
}
