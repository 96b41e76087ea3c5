/** A tile or a point, and its floor, which is the street if it is left out. With a vessel's id, it is on that vessel's decks. */
export type Place = readonly [x: number, y: number, floor?: number, vessel?: string | null];
export type Spot = [x: number, y: number, floor: number];
export type Point = [x: number, y: number];
/** In tiles. */
export type Area = readonly [x: number, y: number, width: number, height: number];

/** A colour is `#rrggbb`, a choice its text, a link the key of an entity, and a route a list of `[east, south, floors]`. */
export type Value = boolean | number | string | Value[];
export type Properties = Record<string, Value>;
/** The properties of each type of entity, by its key. */
export type AnyEntityTypes = Record<string, Properties>;

/** What `skywright inspect --json` says of one tile. */
export interface InspectedTile {
  x: number;
  y: number;
  overmap: string;
  height: number;
  walkable: boolean;
  blocked_by?: { tile: string; x: number; y: number };
  poi: string | null;
  /** `layers` has the key of a tile for each layer's name. */
  floors: { floor: number; layers: Record<string, string>; rules?: Record<string, string> }[];
}

/** What `skywright route --json` prints. */
export interface Route {
  steps: Spot[];
  result: "found" | "none" | "limit";
}

export interface Tile {
  key: string;
  name: string;
  /** The id of its usual layer. */
  layer: string;
  solid: boolean;
  feature: "Water" | "Door" | "Window" | "Stairs" | "Lift" | "Airlock" | "Sky" | "Pad" | "Scorch" | "Debris" | null;
  colour: string;
  properties: Properties;
}

export interface Definitions {
  layers: { id: string; name: string; role: string; properties: Properties }[];
  tiles: Tile[];
  entityTypes: {
    key: string;
    name: string;
    flies: boolean;
    zone: boolean;
    choices: Record<string, string[]>;
    properties: Properties;
  }[];
}

/** One tile of one floor. */
export interface Cell {
  /** By the id of each layer that holds one. */
  tiles: Record<string, Tile>;
  height: number;
  walkable: boolean;
  indoors: boolean;
  pad: boolean;
  /** Whether stairs, a lift or a pad lead to the next floor. */
  leadsUp: boolean;
  leadsDown: boolean;
}

/** A chunk's position, in chunks of 32×32 tiles. */
export interface ChunkPlace {
  x: number;
  y: number;
  vessel: string | null;
}

/** Each list has 32 rows of 32 cells. */
export interface Chunk {
  x: number;
  y: number;
  overmap: string;
  /** Tile keys. The first is null, for no tile. */
  palette: (string | null)[];
  heights: number[];
  /** `layers` has indexes into the palette for each layer's id. */
  floors: { floor: number; layers: Record<string, number[]> }[];
}

/** An item of `skywright list entities --json`, with its `key` and `vessel`. */
export interface EntityOf<Type, Values> {
  /** Names it for as long as it exists, wherever it goes. */
  key: string;
  id: string;
  type: Type;
  name: string;
  x: number;
  y: number;
  floor: number;
  vessel: string | null;
  /** Exactly where it stands, or where its route starts. */
  position: Point;
  heading: number;
  /** Only a zone has these. */
  width?: number;
  height?: number;
  polygon?: Point[];
  sprite: string | null;
  flipped: boolean;
  scale: Point;
  opacity: number;
  order: number;
  layer: string;
  properties: Values;
  inside: string[];
}

/** Testing its `type` narrows its `properties`. */
export type Entity<Types = AnyEntityTypes> = { [Type in keyof Types]: EntityOf<Type, Types[Type]> }[keyof Types];

export interface EntityChanges<Values = Properties> {
  name?: string;
  heading?: number;
  sprite?: string;
  flipped?: boolean;
  scale?: Point;
  opacity?: number;
  /** A value must have its property's type. Null goes back to the default. */
  properties?: { [Name in keyof Values]?: Values[Name] | null };
}

export interface Poi {
  id: string;
  name: string;
  area: Area;
  dynamic: boolean;
}

/** A placed prefab: a POI, a building, or something in one. */
export interface Instance {
  path: string[];
  name: string;
  prefab: string;
  area: Area;
  /** The world's floor that its own floor 0 lies on. */
  floor: number;
  /** Its own floors that hold something. */
  floors: number[];
  isPoi: boolean;
  tags: string[];
  properties: Properties;
}

export interface Collider {
  at: Point;
  tile: string;
  outline: Point[];
}

export interface Network {
  cells: Spot[];
  complete: boolean;
}

export interface AirZone extends Network {
  airlocks: Spot[];
  leaks: Spot[];
  sealed: boolean;
}

/** On foot, `x` and `y` are a tile. In the air they are a point, and `altitude` is in floors. */
export type Stance =
  | { type: "foot"; x: number; y: number; floor: number; vessel: string | null }
  | { type: "flying" | "falling"; x: number; y: number; altitude: number };

export type Step = "moved" | "blocked" | "fell";

export type Reason =
  | { type: "player"; player: number }
  | { type: "machine"; entity: string }
  | { type: "scope"; scope: number }
  | { type: "network"; from: Point }
  | { type: "poi"; poi: string }
  | { type: "vessel"; vessel: string };

export type SessionEvent =
  | { type: "loaded" | "unloaded" | "changed"; chunk: ChunkPlace }
  | { type: "fell"; player: number; damage: number }
  | { type: "blocked" | "collided"; vessel: string; other: string }
  | { type: "landed" | "tookOff" | "crashed" | "obstructed" | "wavedOff"; vessel: string; other: null };

export interface VesselState {
  name: string;
  hasDecks: boolean;
  x: number;
  y: number;
  metres: number;
  zLevel: number;
  heading: number;
  velocity: Point;
  climb: number;
  condition: "flying" | "landed" | "stricken" | "crashed";
  hasPower: boolean;
  boosting: boolean;
  /** Seconds of electricity, or null if it never runs out. */
  charge: number | null;
  gas: number;
}

export interface LandingSite {
  area: Area;
  /** The gravest thing in the way, in words, or null if the site will do. */
  objection: string | null;
  obstacles: Point[];
}

export interface SeenEntity {
  key: string;
  type_key: string;
  position: Point;
  altitude: number;
  heading: number;
  sprite: string | null;
  flipped: boolean;
  scale: Point;
  opacity: number;
  colour: string;
}

/** What a server would send a player. It has the keys of the Rust library's `Snapshot`. */
export interface Snapshot {
  /** The vessel that the player is on. */
  space: string | null;
  position: Point;
  altitude: number;
  is_airborne: boolean;
  mode: "ground" | "flight" | "map" | "sky";
  ambient: number;
  floors: {
    floor: number;
    tier: "full" | "reduced" | "minimal";
    tiles: { at: Point; height: number; layers: [layer: string, tile: string][] }[];
    entities: SeenEntity[];
  }[];
  footprints: { at: Point; size: Point; floors: number; colour: string }[];
  overmap: [chunk: Point, kind: string][];
  objects: { id: string; name: string; position: Point; metres: number; heading: number }[];
}
