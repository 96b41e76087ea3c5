import { type Calls, variant } from "./calls.js";
import type { LandingSite, Point, VesselState } from "./types.js";

/** An airship or another overmap object, from `Session.vessels`. */
export class Vessel {
  readonly id: string;
  readonly #calls: Calls;

  /** @internal */
  constructor(calls: Calls, id: string) {
    this.#calls = calls;
    this.id = id;
  }

  #command<T>(name: string, ...values: unknown[]): T {
    return this.#calls.call("vessels", "command", this.id, variant(name, values));
  }

  get state(): VesselState {
    return this.#command("state");
  }

  /** Takes it off its route. Each lever is from -1 to 1, and one that is left out is 0. */
  steer(helm: { throttle?: number; rudder?: number; climb?: number }): void {
    this.#command("steer", helm);
  }

  flyTo(x: number, y: number, metres: number): void {
    this.#command("flyTo", [x, y], metres);
  }

  /** Its footprint if it landed on a point, and what is in the way. */
  landingSite(x: number, y: number): LandingSite {
    return this.#command("landingSite", [x, y]);
  }

  /** It is refused, with the reason, if that site will not do. */
  landAt(x: number, y: number): void {
    this.#command("landAt", [x, y]);
  }

  landHere(): void {
    this.#command("landHere");
  }

  /** Lands on the nearest clear site, and gives the middle of it. */
  land(): Point {
    return this.#command("land");
  }

  /** Sends it up, and back to its route. */
  takeOff(): void {
    this.#command("takeOff");
  }

  setPower(on: boolean): void {
    this.#command("setPower", on);
  }

  setBoost(on: boolean): void {
    this.#command("setBoost", on);
  }

  /** Sets the seconds of electricity and of gas that it has left. A charge of null never runs out. */
  refuel(charge: number | null, gas: number): void {
    this.#command("refuel", charge, gas);
  }
}
