// Flying the taxi. The session stops it at buildings, and says where it may land.

import Phaser from "phaser";
import type { Player, Point, Session } from "skywright";
import { wayBetween } from "./jobs";

/** Tiles a second at street level, and more for each floor of altitude. */
const SPEED = 14;
const SPEED_PER_FLOOR = 2.5;
/** Floors a second. */
const CLIMB = 4;
const CRUISING = 3;
const HIGHEST = 28;
const ABOVE_EVERY_ROOF = 62;
/** The share of the way to its stand that a landing taxi covers in a second. */
const HOMING = 3;

export class Taxi {
  readonly velocity = new Phaser.Math.Vector2();
  readonly #session: Session;
  readonly #player: Player;
  /** The altitude that it is making for by itself, and the point where the passenger then gets out, if they do. */
  #goal: { altitude: number; stand?: Point } | undefined;

  constructor(session: Session, player: Player) {
    this.#session = session;
    this.#player = player;
  }

  call(): void {
    this.#player.callTaxi();
    const { stance } = this.#player;
    this.velocity.reset();
    if (stance.type === "flying") this.#goal = { altitude: stance.altitude + CRUISING };
  }

  land(): void {
    const [x, y, floor] = this.#player.taxiStand();
    this.velocity.reset();
    this.#goal = { altitude: floor + 0.2, stand: [x + 0.5, y + 0.5] };
  }

  /** Starts in the air, for a link to a view in flight. Over a building, it may have to stay higher. */
  appear(x: number, y: number, altitude: number): void {
    const [fromX, fromY] = this.#session.nearest([x, y], "outdoors", 64) ?? [x, y];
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
    if (climb !== 0 || (this.#goal?.stand && way.length() > 0)) this.#goal = undefined;
    const most = CLIMB * seconds * Math.max(1, altitude / 6);
    const wanted = this.#goal?.altitude ?? Math.min(altitude + climb * most, Math.max(HIGHEST, altitude));
    const next = altitude + Phaser.Math.Clamp(wanted - altitude, -most, most);
    // Coming straight down, it could catch on the edge of a roof.
    const stand = this.#goal?.stand;
    if (stand) this.velocity.set(...wayBetween(this.#session, [x, y], stand)).scale(Math.min(HOMING, 1 / seconds));
    else this.velocity.lerp(way.clone().scale(SPEED + SPEED_PER_FLOOR * altitude), 1 - Math.exp(-5 * seconds));
    const [toX, toY] = [x + this.velocity.x * seconds, y + this.velocity.y * seconds];
    // It slides along a wall or a roof that is in its way. The map shows no tower's height, so there it climbs over.
    const over = altitude > this.#session.ceiling && way.length() > 0 && climb >= 0 ? altitude + most : next;
    const tries = [
      [toX, toY, next],
      [toX, toY, altitude],
      [toX, y, over],
      [x, toY, over],
      [x, y, over],
    ] as const;
    const moved = tries.findIndex(([tryX, tryY, tryAltitude]) => this.#player.fly(tryX, tryY, tryAltitude) === "moved");
    const isHoming = stand && this.velocity.length() > 0.1;
    const isStuck = moved === -1 || (moved === 1 && !isHoming);
    if (this.#goal && (isStuck || (moved !== 1 && Math.abs(wanted - next) < 0.01))) {
      this.#goal = undefined;
      if (stand) this.#player.setDown();
    }
  }
}
