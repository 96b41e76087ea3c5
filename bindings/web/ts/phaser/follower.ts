// Keeps the camera, a player and the player's Arcade body together.

import type { Player } from "../player.js";
import type { Camera } from "../protocol.js";
import type { Stance } from "../types.js";
import { bodyOf } from "./arcade.js";
import type { Placeable, Placement } from "./placement.js";

type OnFoot = Extract<Stance, { type: "foot" }>;

/** How quickly the camera closes on a player who steps from tile to tile, for each second. */
const EASING = 14;
/** From this many tiles away, it jumps instead. */
const JUMP = 4;

export class Follower {
  /** Where the player was when the body last agreed with them. */
  #agreed: OnFoot | undefined;

  constructor(
    readonly player: Player,
    readonly walker?: { object: Placeable; placement: Placement },
  ) {}

  update(camera: Camera, tileSize: number, seconds: number): void {
    const { stance } = this.player;
    camera.onFoot = stance.type === "foot";
    if (stance.type === "foot") {
      const [x, y] = this.#walk(stance, tileSize) ?? [stance.x + 0.5, stance.y + 0.5];
      const lag = this.walker || Math.hypot(camera.x - x, camera.y - y) > JUMP ? 0 : Math.exp(-EASING * seconds);
      Object.assign(camera, {
        x: x + (camera.x - x) * lag,
        y: y + (camera.y - y) * lag,
        altitude: stance.floor,
        vessel: stance.vessel,
      });
      return;
    }
    Object.assign(camera, { x: stance.x, y: stance.y, altitude: stance.altitude, vessel: null });
    if (this.walker && this.#agreed) this.#setWalking(this.walker.object, false);
    this.#agreed = undefined;
  }

  #setWalking(object: Placeable, isWalking: boolean): void {
    bodyOf(object).stop().setEnable(isWalking);
    Object.assign(object, { visible: isWalking });
  }

  /** Physics moves the player, unless the session has: by stairs, a landing or a teleport. Gives the body's place in tiles. */
  #walk(stance: OnFoot, tileSize: number): [number, number] | undefined {
    if (!this.walker) return undefined;
    const { object, placement } = this.walker;
    const body = bodyOf(object);
    const agreed = this.#agreed;
    if (!agreed) this.#setWalking(object, true);
    if (agreed?.x !== stance.x || agreed.y !== stance.y || agreed.vessel !== stance.vessel) {
      body.reset(object.x, object.y);
      body.updateFromGameObject();
      body.reset(
        object.x + (stance.x + 0.5) * tileSize - body.center.x,
        object.y + (stance.y + 0.5) * tileSize - body.center.y,
      );
      body.updateFromGameObject();
    }
    Object.assign(placement, { floor: stance.floor, vessel: stance.vessel });
    const [x, y] = [body.center.x / tileSize, body.center.y / tileSize];
    if (Math.floor(x) !== stance.x || Math.floor(y) !== stance.y)
      this.player.teleport([x, y, stance.floor, stance.vessel]);
    const now = this.player.stance;
    this.#agreed = now.type === "foot" ? now : undefined;
    return [x, y];
  }
}
