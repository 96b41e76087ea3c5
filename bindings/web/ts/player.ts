import { type Calls, variant } from "./calls.js";
import type { Place, Snapshot, Spot, Stance, Step } from "./types.js";

/** Someone in a session, from `Session.addPlayer`. */
export class Player {
  /** What events and reasons call them. */
  readonly id: number;
  readonly #calls: Calls;

  /** @internal */
  constructor(calls: Calls, id: number) {
    this.#calls = calls;
    this.id = id;
  }

  #act<T>(name: string, ...values: unknown[]): T {
    return this.#calls.call("players", "act", this.id, variant(name, values));
  }

  get stance(): Stance {
    return this.#act("stance");
  }

  /** Walks one tile north, east, south or west. */
  step(east: number, south: number): Step {
    return this.#act("step", east, south);
  }

  /** Takes stairs or a lift, or goes between a rooftop pad and the floor below. */
  climb(way: "up" | "down"): Step {
    return this.#act("climb", { up: true, down: false }[way]);
  }

  /** Puts them on foot anywhere, whatever is in the way. */
  teleport(place: Place): void {
    this.#act("teleport", place);
  }

  /** It is refused unless they are under the open sky. */
  callTaxi(): void {
    this.#act("callTaxi");
  }

  /** Flies in a straight line to a point and an altitude in floors, unless a building is in the way. */
  fly(x: number, y: number, altitude: number): Step {
    return this.#act("fly", [x, y], altitude);
  }

  /** Where they would get out if the taxi came straight down. It is refused, with the reason, if nobody can stand there. */
  taxiStand(): Spot {
    return this.#act("taxiStand");
  }

  /** Gets out of the taxi, if it is within a floor of its stand. */
  setDown(): void {
    this.#act("setDown");
  }

  /** The id of the vessel that they could board from the taxi. */
  get boardable(): string | null {
    return this.#act("boardable");
  }

  /** Gives the vessel's id. */
  board(): string {
    return this.#act("board");
  }

  jump(): void {
    this.#act("jump");
  }

  setParachute(hasOne: boolean): void {
    this.#act("setParachute", hasOne);
  }

  /** Gives them a lamp of some tiles' radius, or with null takes it away. */
  setLamp(radius: number | null): void {
    this.#act("setLamp", radius);
  }

  /** A line for each vessel that is near and above them. */
  lookUp(): string[] {
    return this.#act("lookUp");
  }

  /** What they see within some tiles each way, up to 128. */
  snapshot(reach: number): Snapshot {
    return this.#act("snapshot", reach);
  }

  remove(): void {
    this.#act("remove");
  }
}
