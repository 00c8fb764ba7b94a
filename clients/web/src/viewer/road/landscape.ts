import { Group, type Vector3 } from "three";
import { type Client, type Road, RoadKind, type Segment } from "../../client";
import { Country } from "./country/country";
import { Gates } from "./gates";
import { Highway } from "./highway/highway";

/** The road and its surroundings, at their absolute positions. */
export class Landscape extends Group {
  readonly highway = new Highway();
  readonly country = new Country();
  private readonly gates = new Gates();
  private segments?: readonly Segment[];
  private road?: Road;
  private epoch?: bigint;

  constructor(private readonly client: Client) {
    super();
    this.add(this.highway, this.country, this.gates);
  }

  draw(eye: Vector3, elapsedS: number): void {
    const { segments, road } = this.client.view;
    if (!road) return;
    this.position.copy(eye).negate();
    if (segments !== this.segments || road !== this.road) this.adopt(segments, road);
    this.highway.draw(eye, elapsedS);
    if (this.country.visible) this.country.draw(eye, elapsedS);
  }

  private adopt(segments: readonly Segment[], road: Road): void {
    const { welcome } = this.client;
    const endless = road.kind === RoadKind.HIGHWAY;
    // In another world, the same ids mean other shapes.
    if (welcome?.epoch !== this.epoch) this.highway.adopt([]);
    this.highway.adopt(endless ? segments : []);
    this.country.adopt(endless ? [] : segments, road);
    this.country.visible = !endless;
    if (welcome?.scenario) this.gates.stand(segments, road, welcome.scenario);
    [this.segments, this.road, this.epoch] = [segments, road, welcome?.epoch];
  }
}
