import { type Bytes, copyOf } from "./calls.js";
import { WorldMap } from "./map.js";
import { Player } from "./player.js";
import type { AnyEntityTypes, Area, ChunkPlace, Entity, EntityChanges, Place, Reason, SessionEvent } from "./types.js";
import { Vessel } from "./vessel.js";

/** An area that stays loaded. */
export interface Scope {
  readonly id: number;
  aim(area: Area): void;
  remove(): void;
}

/** One play-through of a world. It keeps the chunks round its players loaded, and what it is asked includes its changes. */
export class Session<Types = AnyEntityTypes> extends WorldMap<Types> {
  addPlayer(place: Place = this.start): Player {
    return new Player(this.calls, this.calls.call("players", "add", place));
  }

  /** Moves vessels, traffic and whoever is falling, by up to an hour. */
  advance(seconds: number): void {
    this.calls.call("game", "advance", seconds);
  }

  /** What has happened since this was last called, in order. */
  takeEvents(): SessionEvent[] {
    return this.calls.call("game", "events");
  }

  /** Seconds for which it has been played. */
  get clock(): number {
    return this.calls.call("game", "clock");
  }

  /** The time of day, as `HH:MM`. It changes only when you set it. */
  get time(): string {
    return this.calls.call("game", "time");
  }

  set time(time: string) {
    this.calls.call("game", "setTime", time);
  }

  /** The daylight, from 0 to 1. */
  get ambient(): number {
    return this.calls.call("game", "ambient");
  }

  /** The light on a tile from 0 to 1, or null if its chunk is not loaded. */
  light(place: Place): number | null {
    return this.calls.call("game", "light", place);
  }

  /** How breathable a tile's air is, from 0 to 1. */
  air(place: Place): number {
    return this.calls.call("game", "air", place);
  }

  /** Overrides the air on a tile of a loaded chunk, or with null stops doing so. */
  disturbAir(place: Place, air: number | null): void {
    this.calls.call("game", "disturbAir", place, air);
  }

  loaded(): ChunkPlace[] {
    return this.calls.call("game", "loaded");
  }

  /** How many chunks it has composed on this thread in order to load them, because no `Preloader` had sent them. */
  get missedChunks(): number {
    return this.calls.call("game", "missedChunks");
  }

  /** Why a chunk is loaded. */
  reasons({ x, y, vessel }: Omit<ChunkPlace, "vessel"> & Partial<ChunkPlace>): Reason[] {
    return this.calls.call("game", "reasons", [x, y], vessel);
  }

  addScope(area: Area): Scope {
    const id: number = this.calls.call("game", "addScope", area);
    return {
      id,
      aim: (to) => void this.calls.call("game", "aimScope", id, to),
      remove: () => void this.calls.call("game", "removeScope", id),
    };
  }

  /** Puts a tile on a layer. A key may be followed by a turn, as in `crate r90`. `(clear)` empties the cell, and null restores it. */
  setTile(place: Place, layer: string, tile: string | null): void {
    this.setTiles(layer, [[place, tile]]);
  }

  /** Changes many cells at once, which is much faster. */
  setTiles(layer: string, cells: Iterable<readonly [Place, string | null]>): void {
    this.calls.call("game", "setTiles", layer, [...cells]);
  }

  /** Puts a dynamic POI into the world, or takes it out. */
  setSpawned(poi: string, spawned: boolean): void {
    this.calls.call("game", "setSpawned", poi, spawned);
  }

  isSpawned(poi: string): boolean {
    return this.calls.call("game", "isSpawned", poi);
  }

  /** An entity that is in a loaded chunk or has been changed. A link's value is such a key. */
  entity(key: string): Entity<Types> | null {
    return key === "" ? null : this.calls.call("entities", "get", key);
  }

  zonesAt(place: Place): Entity<Types>[] {
    return this.calls.call("entities", "zonesAt", place);
  }

  /** Gives the new entity's key. A place in whole tiles is the middle of that tile. */
  addEntity<Type extends keyof Types & string>(
    type: Type,
    place: Place,
    changes: EntityChanges<Types[Type]> = {},
  ): string {
    return this.calls.call("entities", "add", type, place, changes);
  }

  moveEntity(key: string, to: Place): void {
    this.calls.call("entities", "move", key, to);
  }

  changeEntity(key: string, changes: EntityChanges): void {
    this.calls.call("entities", "change", key, changes);
  }

  removeEntity(key: string): void {
    this.calls.call("entities", "remove", key);
  }

  /** Every overmap object. */
  vessels(): Vessel[] {
    return this.calls.call<string[]>("vessels", "all").map((id) => this.vessel(id));
  }

  vessel(id: string): Vessel {
    return new Vessel(this.calls, id);
  }

  /** The vessel that a place is on, flying or landed. */
  vesselAt(place: Place): Vessel | null {
    const id: string | null = this.calls.call("vessels", "at", place);
    return id === null ? null : this.vessel(id);
  }

  /** A save file, which a Rust game can load too. It holds no players. */
  save(): Uint8Array {
    return this.calls.use((host) => host.save());
  }

  /** Goes on in a later export of the world. Players stay where they are, and the game's changes are kept. */
  reload(bytes: Bytes): void {
    const copy = copyOf(bytes);
    this.calls.use((host) => host.reload(this.file.name, copy));
    this.changeFile(this.file.name, copy);
  }
}
