// The keys, the page's buttons, and a finger or a mouse that is held on the map.

import Phaser from "phaser";
import { type Button, element } from "./hud";

const KEYS: [Button, string][] = [
  ["up", "E"],
  ["down", "Q"],
  ["taxi", "T"],
  ["wait", "N"],
];
/** Pixels round the middle of the screen in which a pointer steers nowhere. */
const DEAD_ZONE = 16;

export class Controls {
  readonly #scene: Phaser.Scene;
  readonly #held = new Set<Button>();

  constructor(scene: Phaser.Scene, press: (button: Button) => void) {
    this.#scene = scene;
    for (const [button, name] of KEYS) {
      const hold = (): void => {
        this.#held.add(button);
        press(button);
      };
      const release = (): void => void this.#held.delete(button);
      scene.input.keyboard?.addKey(name, false).on("down", hold).on("up", release);
      Object.assign(element(button), { onpointerdown: hold, onpointerup: release, onpointerleave: release });
      // A click with no pointer comes from Enter or Space.
      element(button).addEventListener("click", ({ detail }) => detail === 0 && press(button));
    }
    scene.game.events.on(Phaser.Core.Events.BLUR, () => this.#held.clear());
  }

  #isDown(...names: string[]): number {
    return Number(names.some((name) => this.#scene.input.keyboard?.addKey(name, false).isDown));
  }

  /** Where the player wants to go: a vector of length 1, or 0. */
  get way(): Phaser.Math.Vector2 {
    const { input, cameras } = this.#scene;
    const toPointer = input.activePointer.position
      .clone()
      .subtract({ x: cameras.main.centerX, y: cameras.main.centerY });
    if (input.activePointer.isDown && toPointer.length() > DEAD_ZONE) return toPointer.normalize();
    const east = this.#isDown("D", "RIGHT") - this.#isDown("A", "LEFT");
    const south = this.#isDown("S", "DOWN") - this.#isDown("W", "UP");
    return new Phaser.Math.Vector2(east, south).normalize();
  }

  /** 1 for up, -1 for down, or 0. */
  get climb(): number {
    return Number(this.#held.has("up")) - Number(this.#held.has("down"));
  }

  get pace(): number {
    return 1 + this.#isDown("SHIFT");
  }
}
