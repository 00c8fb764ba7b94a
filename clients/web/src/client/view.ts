import type {
  Car,
  CarStatus,
  PlayResponse,
  RaceBoard,
  RosterEntry,
} from "../gen/everroad/v1/play_pb";
import type { KeptSegment, Road, Segment } from "../gen/everroad/v1/road_pb";
import { WorldMode } from "../gen/everroad/v1/world_service_pb";
import { ChunkDecoder, type ChunkVehicle } from "./chunk";
import { lerp } from "./math";

interface Chunk {
  segment: Segment;
  decoder: ChunkDecoder;
  vehicles: ChunkVehicle[];
}

function tiled(shares: number[], startV: number, endV: number): number[] {
  return shares.map((share) => lerp(startV, endV, share)).flatMap((v) => [0, v, 1, v]);
}

/** What the server sees for this client, as of the last frame. Positions are absolute. */
export class View {
  tick = 0n;
  worldMode = WorldMode.REAL_TIME;
  /** A new object after each edit or flip. */
  road?: Road;
  /**
   * In order along the road, with gaps where it leaves the view. A new array whenever any changes.
   * A segment that was rebuilt is a new object. In one that was not, an edit can still change
   * `startM` and `mesh.uvs`.
   */
  segments: readonly Segment[] = [];
  vehicles: readonly ChunkVehicle[] = [];
  /** If the last frame changed the road, the ids of the vehicles that it left where they were. */
  undisturbed?: ReadonlySet<number>;
  /** Everyone in the world, in view or not, by the id of their vehicle. */
  readonly players = new Map<number, RosterEntry>();
  /** The seat's car, or the one that a spectator follows. */
  car?: Car;
  status?: CarStatus;
  race?: RaceBoard;
  private readonly chunks = new Map<bigint, Chunk>();
  /** The order in which a frame has them. */
  private byId: Chunk[] = [];

  apply(frame: PlayResponse): void {
    this.tick = frame.tick;
    this.road = frame.road ?? this.road;
    this.car = frame.car;
    this.status = frame.car && (frame.status ?? this.status);
    this.race = frame.wholeView ? frame.race : (frame.race ?? this.race);
    if (frame.worldMode !== WorldMode.UNSPECIFIED) this.worldMode = frame.worldMode;

    if (frame.wholeView) this.players.clear();
    for (const player of frame.players) this.players.set(Number(player.id), player);
    for (const id of frame.playersLeft) this.players.delete(Number(id));

    const { wholeView, roadChanged, left, entered, kept } = frame;
    if (wholeView || roadChanged || left.length + entered.length > 0) this.changeSegments(frame);
    const wereOnKept = roadChanged ? new Set(this.idsOn(kept)) : undefined;
    this.decode(frame.chunks);
    this.undisturbed = wereOnKept && new Set(this.idsOn(kept).filter((id) => wereOnKept.has(id)));
  }

  private changeSegments({ wholeView, left, entered, kept }: PlayResponse): void {
    const { chunks } = this;
    const keptIds = new Set(kept.map(({ id }) => id));
    for (const id of wholeView ? chunks.keys() : left) if (!keptIds.has(id)) chunks.delete(id);
    for (const segment of entered) {
      chunks.set(segment.id, { segment, decoder: new ChunkDecoder(), vehicles: [] });
    }
    for (const { id, startM, startV, endV } of kept) {
      const segment = chunks.get(id)?.segment;
      if (!segment) throw new Error(`segment ${String(id)} is kept, but was not in view`);
      segment.startM = startM;
      if (segment.mesh) segment.mesh.uvs = tiled(segment.mesh.shares, startV, endV);
    }
    this.byId = [...chunks.values()].sort((a, b) => Number(a.segment.id - b.segment.id));
    // The highway has no `startM`, and so stays in the order of its ids.
    this.segments = this.byId
      .map(({ segment }) => segment)
      .sort((a, b) => (a.startM ?? 0) - (b.startM ?? 0));
  }

  private decode(encoded: Uint8Array[]): void {
    if (encoded.length !== this.byId.length) {
      throw new Error(`${encoded.length} chunks came for ${this.byId.length} segments`);
    }
    this.vehicles = this.byId.flatMap((chunk, index) => {
      const { id, anchorM } = chunk.segment;
      if (!anchorM) throw new Error(`segment ${String(id)} has no anchor`);
      chunk.decoder.apply(encoded[index]);
      chunk.vehicles = chunk.decoder.vehicles();
      for (const vehicle of chunk.vehicles) {
        vehicle.x += anchorM.x;
        vehicle.y += anchorM.y;
        vehicle.z += anchorM.z;
      }
      return chunk.vehicles;
    });
  }

  private idsOn(segments: KeptSegment[]): number[] {
    return segments.flatMap(({ id }) => this.chunks.get(id)?.vehicles ?? []).map(({ id }) => id);
  }
}

/** The value of one of a player's properties. It is another user's text. */
export const propertyOf = (player: RosterEntry, name: string): string | undefined =>
  player.properties.find((property) => property.name === name)?.value;
