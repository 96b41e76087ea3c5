import type { Calls } from "./calls.js";
import type {
  AirZone,
  AnyEntityTypes,
  Area,
  Cell,
  Chunk,
  Collider,
  Definitions,
  Entity,
  InspectedTile,
  Instance,
  Network,
  Place,
  Poi,
  Point,
  Route,
  Spot,
} from "./types.js";

interface About {
  name: string;
  seed: string;
  size: Point;
  start: Point;
  tileSize: number;
  ceiling: number;
}

/** What both a world and a session can be asked. Positions are in tiles, and wrap round the world's edges. */
export abstract class WorldMap<Types = AnyEntityTypes> {
  /** @internal */
  readonly calls: Calls;
  /** @internal The bundle, for a view's worker to open too. */
  file: { name: string; bytes: Uint8Array };
  #about: About;

  /** @internal */
  constructor(calls: Calls, file: { name: string; bytes: Uint8Array }) {
    this.calls = calls;
    this.file = file;
    this.#about = calls.call("world", "about");
  }

  /** @internal */
  changeFile(name: string, bytes: Uint8Array): void {
    this.file = { name, bytes };
    this.#about = this.calls.call("world", "about");
  }

  get name(): string {
    return this.#about.name;
  }

  get seed(): bigint {
    return BigInt(this.#about.seed);
  }

  /** Its width and height in tiles. */
  get size(): Point {
    return [...this.#about.size];
  }

  /** The tile that a game starts on. */
  get start(): Point {
    return [...this.#about.start];
  }

  /** Pixels to a tile. */
  get tileSize(): number {
    return this.#about.tileSize;
  }

  /** The altitude, in floors, above which flight turns into the map. */
  get ceiling(): number {
    return this.#about.ceiling;
  }

  definitions(): Definitions {
    return this.calls.call("world", "definitions");
  }

  /** Reads every part of the bundle, so that no later call can fail on one. */
  verify(): void {
    this.calls.call("world", "verify");
  }

  /** The `tiles` of `skywright inspect --json`, row by row. */
  inspect(x: number, y: number, width = 1, height = 1, vessel: string | null = null): InspectedTile[] {
    return this.calls.call("world", "inspect", [x, y, width, height], vessel);
  }

  /** The tiles on one floor of one cell, with their properties. */
  cell(place: Place): Cell {
    return this.calls.call("world", "cell", place);
  }

  /** Every floor of the chunk that holds a tile. It is far quicker than `inspect`. */
  chunkAt(place: Place): Chunk {
    return this.calls.call("world", "chunk", place);
  }

  /** A way on foot, as `skywright route --json` prints it. `limit` is the most chunks to explore. */
  route(from: Place, to: Place, limit?: number): Route {
    return this.calls.call("world", "route", from, to, limit);
  }

  /** The entities that start in an area, on any floor, or else in the whole world. */
  entities(area: Area = [0, 0, ...this.size], vessel: string | null = null): Entity<Types>[] {
    return this.calls.call("world", "entities", area, vessel);
  }

  pois(): Poi[] {
    return this.calls.call("world", "pois");
  }

  /** The POIs, buildings and other placed prefabs that touch an area. */
  instances(area: Area, vessel: string | null = null): Instance[] {
    return this.calls.call("world", "instances", area, vessel);
  }

  /** The collision shapes that tiles were given, as polygons. */
  colliders(area: Area, floor = 0, vessel: string | null = null): Collider[] {
    return this.calls.call("world", "colliders", area, floor, vessel);
  }

  /** Boxes round all that stops a walker: walls, water, holes, cliffs, barriers and collision shapes. */
  solids(area: Area, floor = 0, vessel: string | null = null): Area[] {
    return this.calls.call("world", "solids", area, floor, vessel);
  }

  /** The nearest tile that can be stood on, within up to 255 tiles. One `outdoors` is on the street. */
  nearest(place: Place, kind: "walkable" | "indoors" | "outdoors" = "walkable", reach = 16): Spot | null {
    return this.calls.call("world", "nearest", place, kind, reach);
  }

  /** The pipes or the cables that are joined to those on a tile. */
  network(place: Place, kind: "pipe" | "cable"): Network | null {
    return this.calls.call("world", "network", place, { pipe: "Pipe", cable: "Cable" }[kind]);
  }

  /** The rooms that share their air with a tile. */
  airZone(place: Place): AirZone | null {
    return this.calls.call("world", "airZone", place);
  }

  /** Frees its memory now, and not when it is collected. */
  close(): void {
    this.calls.close();
  }
}
