// Sky Courier: fetch a parcel from upstairs, call the taxi, fly it across town, and land.

import Phaser from "phaser";
import { type Player, SkywrightError, type Spot } from "skywright";
import { readAddress, writeAddress } from "./address";
import { Controls } from "./controls";
import * as hud from "./hud";
import { type Job, ROUTE_LIMIT, findCustomer, findParcel, stairsNear, wayBetween, wayOut } from "./jobs";
import { Markers } from "./markers";
import { Taxi } from "./taxi";

/** Tiles a second. */
const WALKING = 6;
/** The walker's body, in tiles. It is narrow, so that doors are easy to find. */
const GIRTH = 0.5;
/** The trail is shown within this many tiles of a goal. */
const WALKING_DISTANCE = 70;
/** A screen with a side of fewer pixels than this zooms further out. */
const PHONE = 600;

const headingOf = (east: number, south: number): number => Phaser.Math.RadToDeg(Math.atan2(east, -south));
const floorName = (floor: number): string => (floor === 0 ? "the ground floor" : `floor ${floor}`);

export class City extends Phaser.Scene {
  player!: Player;
  job!: Job;
  #body!: Phaser.Physics.Arcade.Body;
  #controls!: Controls;
  #taxi!: Taxi;
  #markers!: Markers;
  #delivered = 0;
  #hasMoved = false;
  /** The spot from which the trail was found. */
  #trailFrom = "";

  preload(): void {
    this.skywright.load("city.skyworld");
  }

  create(): void {
    this.events.on("skywright:error", (error: Error) => hud.notify(error.message));
    try {
      this.player = this.skywright.session.addPlayer();
    } catch (error) {
      hud.show("task", `The city cannot be shown: ${error instanceof Error ? error.message : error}`);
      this.scene.pause();
      return;
    }
    const { session, camera } = this.skywright;
    // The project's own walker is drawn at the camera, so the body needs no picture.
    const walker = this.add.zone(0, 0, GIRTH * session.tileSize, GIRTH * session.tileSize);
    this.#body = this.physics.add.existing(walker).body as Phaser.Physics.Arcade.Body;
    this.#taxi = new Taxi(session, this.player);
    this.#markers = new Markers(this);
    this.#controls = new Controls(this, (button) => this.#attempt(() => this.#press(button)));
    this.skywright.follow(this.player, walker);
    camera.zoom = Math.min(this.scale.width, this.scale.height) < PHONE ? 0.5 : 0.75;
    this.#goToAddress();

    addEventListener("hashchange", () => this.#goToAddress());
    this.time.addEvent({ delay: 500, loop: true, callback: () => writeAddress(camera, session.time) });
    this.events.on("skywright:reloaded", () => (this.#trailFrom = ""));
    hud.notify("Move with W A S D or the arrows, or hold the pointer where you want to go. Shift hurries.", true);
  }

  /** A refusal's message is written for the player. */
  #attempt(action: () => void): void {
    try {
      action();
    } catch (error) {
      if (!(error instanceof SkywrightError && error.kind === "refused")) throw error;
      hud.notify(error.message);
    }
  }

  #goToAddress(): void {
    const { session } = this.skywright;
    const { x, y, altitude, flying, time } = readAddress(session.start);
    session.time = time ?? "10:00";
    const spot = (!flying && session.nearest([x, y, altitude])) || session.nearest([x, y], "outdoors", 64);
    this.player.teleport(spot ?? [x, y]);
    if (flying) this.#attempt(() => this.#taxi.appear(x, y, altitude));
    this.#begin(findParcel(session, spot ?? [Math.floor(x), Math.floor(y), 0]));
  }

  #begin(job: Job): void {
    this.job = job;
    this.#trailFrom = "";
    hud.show(
      "task",
      job.kind === "collect" ? `Collect the parcel from ${job.place}` : `Take the parcel to ${job.place}`,
    );
  }

  #press(button: hud.Button): void {
    const { stance } = this.player;
    if (button === "wait") this.#wait(3);
    else if (button === "taxi") this.#taxi[stance.type === "foot" ? "call" : "land"]();
    else if (stance.type === "foot") this.#climb([stance.x, stance.y, stance.floor], button);
  }

  #climb(here: Spot, way: "up" | "down"): void {
    const stairs = stairsNear(this.skywright.session, here, way);
    if (!stairs) return hud.notify(`Go to stairs or a lift that lead ${way}`);
    this.player.teleport(stairs);
    this.player.climb(way);
    hud.notify("");
  }

  #wait(hours: number): void {
    const { session } = this.skywright;
    session.time = session.time.replace(/^\d+/, (hour) => String((Number(hour) + hours) % 24).padStart(2, "0"));
  }

  override update(_: number, milliseconds: number): void {
    const { session, camera } = this.skywright;
    const { way, climb, pace } = this.#controls;
    const { stance } = this.player;
    const seconds = milliseconds / 1000;
    if (stance.type === "foot") {
      const here: Spot = [stance.x, stance.y, stance.floor];
      this.#body.velocity.copy(this.#pastCorners(here, way)).scale(WALKING * pace * session.tileSize);
      this.#walk(here);
    } else {
      this.#attempt(() => this.#taxi.update(way.clone().scale(pace), climb, seconds));
      this.#markers.showTrail([]);
      this.#trailFrom = "";
      hud.label("up", "Climb");
      hud.label("down", "Sink");
    }
    if (way.length() > 0) {
      if (!this.#hasMoved) hud.notify("");
      this.#hasMoved = true;
      camera.heading +=
        Phaser.Math.Angle.ShortestBetween(camera.heading, headingOf(way.x, way.y)) * (1 - Math.exp(-12 * seconds));
      camera.heading = Phaser.Math.Angle.WrapDegrees(camera.heading);
    }
    this.#markers.showJob(this.job);
    this.#report();
  }

  /** A walker whose shoulder has caught on a door's frame slides to the middle of their tile, and so through. */
  #pastCorners([x, y, floor]: Spot, way: Phaser.Math.Vector2): Phaser.Math.Vector2 {
    const { session, camera } = this.skywright;
    const isCaught = !this.#body.blocked.none && (way.x === 0) !== (way.y === 0);
    if (!isCaught || !session.cell([x + way.x, y + way.y, floor]).walkable) return way;
    return way.clone().add(way.x === 0 ? { x: x + 0.5 - camera.x, y: 0 } : { x: 0, y: y + 0.5 - camera.y });
  }

  /** Does what is needed once for each tile that the player walks onto. */
  #walk(here: Spot): void {
    if (this.#trailFrom === String(here)) return;
    this.#trailFrom = String(here);
    const { session } = this.skywright;
    const [x, y, floor] = here;
    hud.label("up", "Go up", stairsNear(session, here, "up") !== undefined);
    hud.label("down", "Go down", stairsNear(session, here, "down") !== undefined);

    const distance = Math.hypot(...wayBetween(session, [x, y], this.job.spot));
    if (distance < 1.5 && floor === this.job.spot[2]) return this.#finish(here);
    const isNear = distance < WALKING_DISTANCE;
    const trail = (isNear ? session.route(here, this.job.spot, ROUTE_LIMIT).steps : wayOut(session, here)).slice(1, -1);
    this.#markers.showTrail(trail.filter((step) => step[2] === floor));
    const nextFloor = trail.slice(0, 2).find((step) => step[2] !== floor)?.[2] ?? floor;
    if (nextFloor !== floor) hud.notify(nextFloor > floor ? "Press E to go up" : "Press Q to go down");
  }

  #finish(here: Spot): void {
    const { session } = this.skywright;
    if (this.job.kind === "collect") {
      hud.notify("You have the parcel. Go outside, and press T to call the taxi.");
      return this.#begin(findCustomer(session, here));
    }
    hud.show("score", `${++this.#delivered} delivered`);
    hud.notify("Delivered! Another parcel is waiting nearby.");
    this.#wait(2);
    this.#begin(findParcel(session, here));
  }

  #report(): void {
    const { session, camera } = this.skywright;
    const way = wayBetween(session, [camera.x - 0.5, camera.y - 0.5], this.job.spot);
    const where = this.job.kind === "collect" ? `on ${floorName(this.job.spot[2])}` : "in the street";
    hud.point(headingOf(...way));
    hud.show("detail", `${Math.round(Math.hypot(...way))} m away, ${where}`);
    hud.show(
      "status",
      `${session.time} · ${camera.onFoot ? `floor ${camera.altitude}` : `altitude ${camera.altitude.toFixed(1)}`}`,
    );
    hud.label("taxi", camera.onFoot ? "Call the taxi" : "Land");
  }
}
