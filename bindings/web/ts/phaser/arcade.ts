// Keeps static Arcade bodies for what is solid round each moving body, on its own floor.

import { SkywrightError } from "../error.js";
import type { WorldMap } from "../map.js";
import type { Placeable, Placement } from "./placement.js";

/** The area round a body is rounded outward to this many tiles, so that it changes only now and then. */
const STEP = 4;
/** The area reaches as far as the body goes in this many seconds. */
const LOOK_AHEAD = 0.25;

interface Surroundings {
  /** The area, the floor and the vessel that the solids are of. */
  key: string;
  solids: Phaser.GameObjects.Zone[];
  collider: Phaser.Physics.Arcade.Collider;
}

export function bodyOf(object: Placeable): Phaser.Physics.Arcade.Body {
  const { body } = object;
  if (body && "setVelocity" in body) return body;
  throw new SkywrightError("argument", "only a game object with a dynamic Arcade body can collide, or carry a player");
}

export class Collisions {
  readonly #scene: Phaser.Scene;
  readonly #surroundings = new Map<Placeable, Surroundings>();

  constructor(scene: Phaser.Scene) {
    this.#scene = scene;
  }

  /** Reads the world again at the next update. */
  forget(): void {
    for (const held of this.#surroundings.values()) held.key = "";
  }

  remove(object: Placeable): void {
    const held = this.#surroundings.get(object);
    this.#surroundings.delete(object);
    if (held?.collider.world) held.collider.destroy();
    for (const solid of held?.solids ?? []) solid.destroy();
  }

  update(
    world: Pick<WorldMap, "solids" | "tileSize">,
    object: Placeable,
    { floor, vessel, collides }: Placement,
  ): void {
    if (!collides) return this.remove(object);
    const body = bodyOf(object);
    if (!body.enable) return;
    const { tileSize } = world;
    const reach = tileSize + body.velocity.length() * LOOK_AHEAD;
    const before = (pixel: number): number => Math.floor((pixel - reach) / tileSize / STEP) * STEP;
    const after = (pixel: number): number => Math.ceil((pixel + reach) / tileSize / STEP) * STEP;
    // A body catches up with an object that was moved by hand only during the next step.
    const [x, y] = [before(object.x - body.width), before(object.y - body.height)];
    const area = [x, y, after(object.x + body.width) - x, after(object.y + body.height) - y] as const;
    const key = `${area} ${Math.round(floor)} ${vessel}`;

    let held = this.#surroundings.get(object);
    if (held?.key === key) return;
    if (!held) {
      const solids: Phaser.GameObjects.Zone[] = [];
      held = { key: "", solids, collider: this.#scene.physics.add.collider(object, solids) };
      this.#surroundings.set(object, held);
    }
    const boxes = world.solids(area, Math.round(floor), vessel);
    held.key = key;
    for (const solid of held.solids.splice(0)) solid.destroy();
    for (const [left, top, width, height] of boxes) {
      const bounds = {
        x: (left + width / 2) * tileSize,
        y: (top + height / 2) * tileSize,
        width: width * tileSize,
        height: height * tileSize,
      };
      held.solids.push(this.#scene.physics.add.existing(this.#scene.make.zone(bounds), true));
    }
  }
}
