// Flying the taxi. The session stops it at buildings, and says where it may land.

import Phaser from "phaser";
import type { Player, Session } from "skywright";

/** Tiles a second at street level, and more for each floor of altitude. */
const SPEED = 14;
const SPEED_PER_FLOOR = 2.5;
/** Floors a second. */
const CLIMB = 4;
const CRUISING = 3;
const HIGHEST = 28;
const ABOVE_EVERY_ROOF = 62;

export class Taxi {
  readonly velocity = new Phaser.Math.Vector2();
  readonly #player: Player;
  /** The altitude that it is making for by itself, and whether the passenger then gets out. */
  #goal: { altitude: number; lands: boolean } | undefined;

  constructor(player: Player) {
    this.#player = player;
  }

  call(): void {
    this.#player.callTaxi();
    const { stance } = this.#player;
    this.velocity.reset();
    if (stance.type === "flying") this.#goal = { altitude: stance.altitude + CRUISING, lands: false };
  }

  land(): void {
    const [, , floor] = this.#player.taxiStand();
    this.velocity.reset();
    this.#goal = { altitude: floor + 0.2, lands: true };
  }

  /** Starts in the air, for a link to a view in flight. Over a building, it may have to stay higher. */
  appear(session: Session, x: number, y: number, altitude: number): void {
    const [fromX, fromY] = session.nearest([x, y], "outdoors", 64) ?? [x, y];
    this.#player.teleport([fromX, fromY]);
    this.#player.callTaxi();
    this.#goal = undefined;
    this.#player.fly(fromX + 0.5, fromY + 0.5, ABOVE_EVERY_ROOF);
    this.#player.fly(x, y, ABOVE_EVERY_ROOF);
    let lowest = altitude;
    while (this.#player.fly(x, y, lowest) === "blocked") lowest++;
  }

  update(way: Phaser.Math.Vector2, climb: number, seconds: number): void {
    const { stance } = this.#player;
    if (stance.type !== "flying") return;
    const { x, y, altitude } = stance;
    if (climb !== 0 || (this.#goal?.lands && way.length() > 0)) this.#goal = undefined;
    const most = CLIMB * seconds * Math.max(1, altitude / 6);
    const wanted = this.#goal?.altitude ?? Math.min(altitude + climb * most, Math.max(HIGHEST, altitude));
    const next = altitude + Phaser.Math.Clamp(wanted - altitude, -most, most);
    this.velocity.lerp(way.clone().scale(SPEED + SPEED_PER_FLOOR * altitude), 1 - Math.exp(-5 * seconds));
    const [toX, toY] = [x + this.velocity.x * seconds, y + this.velocity.y * seconds];
    // It slides along a wall or a roof that is in its way.
    const tries = [
      [toX, toY, next],
      [toX, toY, altitude],
      [toX, y, next],
      [x, toY, next],
      [x, y, next],
    ] as const;
    const moved = tries.findIndex(([tryX, tryY, tryAltitude]) => this.#player.fly(tryX, tryY, tryAltitude) === "moved");
    if (this.#goal && (Math.abs(wanted - next) < 0.01 || moved === 1 || moved === -1)) {
      const { lands } = this.#goal;
      this.#goal = undefined;
      if (lands) this.#player.setDown();
    }
  }
}
