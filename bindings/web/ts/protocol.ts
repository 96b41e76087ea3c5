// What the page and its workers tell each other. `src/painter.rs` reads the same shapes.

import type { ErrorKind } from "./error.js";
import type { Point } from "./types.js";

export interface Camera {
  /** In tiles. The middle of the tile 3, 4 is 3.5, 4.5. */
  x: number;
  y: number;
  /** In floors. On foot, it is the floor. */
  altitude: number;
  /** On foot the view shows rooms, and in the air roofs. */
  onFoot: boolean;
  /** Degrees clockwise from north that the walker or the taxi faces. */
  heading: number;
  /** The vessel in the air whose decks the camera is on. */
  vessel: string | null;
  /** Whether the project's own walker or taxi is drawn in the middle. */
  avatar: boolean;
  fog: "off" | "haze" | "visibility";
  /** Shows the ground even from the sky. */
  groundScope: boolean;
  /** Frames the picture with the cabin's window. */
  cabin: boolean;
  /** Enlarges the picture, on top of the zoom that the altitude gives. */
  zoom: number;
}

/** A game's own sprite, which is drawn among the world's entities. */
export interface Sprite {
  /** From `DepthView.addImage`. */
  image: number;
  position: Point;
  altitude: number;
  flies: boolean;
  glows: boolean;
  /** Where the image's top-left and bottom-right lie, in tiles from the position. */
  corners: [Point, Point];
  heading: number;
  /** Red, green and blue, each from 0 to 1. */
  tint: [number, number, number];
  opacity: number;
}

export interface Shot {
  size: Point;
  camera: Camera;
  moment: unknown;
  sprites: readonly Sprite[];
  seconds: number;
  waits: boolean;
}

export interface Report {
  /** False while new ground is still being prepared. */
  complete: boolean;
  /** Why part of the view could not be drawn. */
  error: string | null;
  /** The point, in tiles, that shows in the middle. */
  centre: Point;
  /** Pixels to a tile on the street. */
  scale: number;
  /** The factor by which each floor is larger than the one below. */
  perFloor: number;
}

/** What shows at a pixel. A roof counts as the floor that it covers. */
export interface Hit {
  x: number;
  y: number;
  floor: number;
  /** The ids of the instances that it is in. */
  inside: string[];
  /** An entity's key. */
  entity: string | null;
}

/** The calls with which a worker keeps its copy of a session's world. */
export interface ReplicaCalls {
  open(module: WebAssembly.Module, name: string, bytes: Uint8Array): void;
  reload(name: string, bytes: Uint8Array): void;
  follow(update: string): void;
}

export interface ComposerCalls {
  prepare(request: unknown): Uint8Array;
}

export interface PainterCalls {
  addImage(id: number, image: ImageData): void;
  removeImage(id: number): void;
  draw(shot: Shot): Report & { bitmap: ImageBitmap };
  pick(x: number, y: number): Hit | null;
}

export type Reply = { value: unknown } | { kind: ErrorKind; message: string };
