/// <reference types="phaser" preserve="true" />

/** An Image, a Sprite or a Text, or anything else that has a position, such as a Zone with a body. */
export type Placeable = Phaser.GameObjects.GameObject & { x: number; y: number };

/** Where a game object is in the depth view. Its `x` and `y` are the world's pixels. Change these at any time. */
export interface Placement {
  /** Its floor. One that `flies` can be between floors. */
  floor: number;
  flies: boolean;
  /** Whether it keeps its colours in the dark and casts no shadow, as a marker should. */
  glows: boolean;
  /** Whether the walls, water, holes and cliffs of its floor stop its Arcade body. */
  collides: boolean;
  /** The vessel in the air whose decks it is on. */
  vessel: string | null;
}
