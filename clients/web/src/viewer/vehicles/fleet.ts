import { Color, Euler, Group, Matrix4, Vector3 } from "three";
import { type ChunkVehicle, type Client, Flag } from "../../client";
import { air } from "../scene/atmosphere";
import { Batch } from "../scene/batch";
import { vehicleMaterial, wheelMaterial } from "../scene/materials";
import type { Puffs } from "../scene/puffs";
import { contactShadows } from "./contact_shadows";
import { Look } from "./look";
import { modelFor, MODELS, WHEEL } from "./models";

const BLINKS_PER_S = 1.6;
const WHEELS_WITHIN_M = 260;
const GLARE = {
  brake: new Color(1, 0.03, 0.01),
  indicator: new Color(1, 0.36, 0.01),
  white: new Color(1, 0.9, 0.65),
};

const [fromEye, spot, stretch] = [new Vector3(), new Vector3(), new Vector3()];
const [chassis, part] = [new Matrix4(), new Matrix4()];
const angles = new Euler(0, 0, 0, "YXZ");

/** Every vehicle in view, in one draw call for each model. */
export class Fleet extends Group {
  enlargement = 1;
  private readonly bodies = new Map(
    MODELS.map((model) => [model, new Batch(model.geometry, vehicleMaterial, "lamps")]),
  );
  private readonly wheels = new Batch(WHEEL, wheelMaterial);
  private readonly shadows = contactShadows();
  private readonly batches = [...this.bodies.values(), this.wheels, this.shadows];
  private readonly looks = new WeakMap<ChunkVehicle, Look>();

  constructor(
    private readonly client: Client,
    private readonly puffs: Puffs,
  ) {
    super();
    for (const batch of this.batches) {
      batch.frustumCulled = false;
      batch.castShadow = batch.receiveShadow = batch !== this.shadows;
      this.add(batch);
    }
  }

  lookOf(vehicle: ChunkVehicle): Look {
    let look = this.looks.get(vehicle);
    if (!look) {
      const className = this.client.welcome?.scenario?.vehicleClasses[vehicle.vehicleClass]?.name;
      look = new Look(modelFor(vehicle, className), vehicle);
      this.looks.set(vehicle, look);
    }
    return look;
  }

  heightOf(vehicle: ChunkVehicle): number {
    const { model } = this.lookOf(vehicle);
    return model.heightM * Math.sqrt(vehicle.width / model.widthM);
  }

  draw(eye: Vector3, elapsedS: number): void {
    const { motion, view } = this.client;
    for (const batch of this.batches) batch.begin();
    for (const vehicle of motion.vehicles) {
      if (fromEye.subVectors(vehicle, eye).length() > air.sightM.value) continue;
      const look = this.lookOf(vehicle);
      look.update(vehicle, view.players.get(vehicle.id), elapsedS);
      chassis
        .makeRotationFromEuler(angles.set(-vehicle.pitch, vehicle.heading, 0))
        .scale(spot.setScalar(this.enlargement))
        .setPosition(fromEye);
      this.shadows.place(
        part.copy(chassis).scale(spot.set(vehicle.width, 1, vehicle.length)),
        look.colour,
      );

      const { model } = look;
      const heightM = this.heightOf(vehicle);
      if (surroundsEye(vehicle, heightM)) continue;
      stretch.set(
        vehicle.width / model.widthM,
        heightM / model.heightM,
        vehicle.length / model.lengthM,
      );
      if (fromEye.length() < WHEELS_WITHIN_M) this.drawWheels(vehicle, look);
      this.drawBody(vehicle, look, motion.timeS);
    }
    for (const batch of this.batches) batch.end();
  }

  private drawWheels(vehicle: ChunkVehicle, { model, spin, steer, colour }: Look): void {
    const radiusM = model.wheelRadiusM * stretch.y;
    const treadM = radiusM * 0.8;
    for (let axle = 0; axle < model.axles.length; axle++) {
      for (let side = -1; side <= 1; side += 2) {
        part.makeRotationFromEuler(angles.set(spin, axle === 0 ? steer : 0, 0));
        part.scale(spot.set(treadM, radiusM, radiusM));
        const x = side * (vehicle.width / 2 - treadM / 2 + 0.06);
        part.setPosition(x, radiusM, model.axles[axle] * stretch.z);
        this.wheels.place(part.premultiply(chassis), colour);
      }
    }
  }

  private drawBody({ id, flags }: ChunkVehicle, look: Look, timeS: number): void {
    const { model } = look;
    const blink = (Math.abs(timeS) * BLINKS_PER_S + id * 0.37) % 1 < 0.55;
    const left = blink && (flags & (Flag.leftIndicator | Flag.spunOut)) !== 0;
    const right = blink && (flags & (Flag.rightIndicator | Flag.spunOut)) !== 0;
    const braking = (flags & Flag.braking) !== 0;
    const reversing = (flags & Flag.reversing) !== 0;

    part.makeRotationFromEuler(angles.set(-look.squat, 0, look.roll));
    part.scale(stretch).premultiply(chassis);
    const batch = this.bodies.get(model);
    batch?.place(part, look.colour);
    batch?.setExtra(braking ? 1 : 0.25, Number(left), Number(right), Number(reversing));

    if (!model.lamps) return;
    const { x, tailY, headY } = model.lamps;
    const end = model.lengthM / 2;
    // Only the lamps of the end that faces the eye glare.
    const seenFromBehind = spot.setFromMatrixColumn(chassis, 2).dot(fromEye) > 0;
    const y = seenFromBehind ? tailY : headY;
    const z = seenFromBehind ? -end : end;
    for (let side = -1; side <= 1; side += 2) {
      if (side > 0 ? left : right) this.glare(side * (x + 0.17), y, z, GLARE.indicator, 0.5);
      if (!seenFromBehind) this.glare(side * x, y, z, GLARE.white, 0.36);
      if (seenFromBehind && braking) this.glare(side * (x - 0.1), y, z, GLARE.brake, 0.55);
      if (seenFromBehind && reversing) this.glare(side * (x - 0.37), y, z, GLARE.white, 0.3);
    }
  }

  /** A lamp keeps some size on the screen, so that it warns from far away. */
  private glare(x: number, y: number, z: number, colour: Color, radiusM: number): void {
    spot.set(x, y, z).applyMatrix4(part);
    this.puffs.puff(spot, colour, radiusM * (1 + Math.min(spot.length(), 300) / 130), 0.85, 0);
  }
}

/** Such a vehicle, close behind the one that is chased, would fill the picture. */
function surroundsEye({ width, length }: ChunkVehicle, heightM: number): boolean {
  spot.set(0, 0, 0).applyMatrix4(part.copy(chassis).invert());
  return (
    Math.abs(spot.x) < width / 2 + 0.5 &&
    Math.abs(spot.z) < length / 2 + 0.8 &&
    spot.y < heightM + 0.5
  );
}
