// Finds work in whatever world is loaded: a parcel upstairs nearby, and someone across town who is waiting for it.

import type { Instance, Point, Session, Spot } from "skywright";

export interface Job {
  kind: "collect" | "deliver";
  spot: Spot;
  /** The building's name. */
  place: string;
}

const NEARBY = 60;
const ACROSS_TOWN = 140;
/** The most chunks that a search for a route explores. */
export const ROUTE_LIMIT = 48;

/** The shortest way from one point to another, which may cross the world's edge. */
export function wayBetween({ size: [width, height] }: Session, [fromX, fromY]: Point, [toX, toY]: Point | Spot): Point {
  const [east, south] = [toX - fromX, toY - fromY];
  return [east - width * Math.round(east / width), south - height * Math.round(south / height)];
}

/** Stairs or a lift that lead one way, on a tile or within two steps of it. */
export function stairsNear(session: Session, from: Spot, way: "up" | "down"): Spot | undefined {
  const [x, y, floor] = from;
  const steps = [0, -1, 1];
  return steps
    .flatMap((south) => steps.map((east): Spot => [x + east, y + south, floor]))
    .filter((spot) => session.cell(spot)[way === "up" ? "leadsUp" : "leadsDown"])
    .find((spot) => [1, 2, 3].includes(session.route(from, spot, ROUTE_LIMIT).steps.length));
}

/** The steps from a room to the open street. */
export function wayOut(session: Session, from: Spot): Spot[] {
  const street = session.cell(from).indoors && session.nearest(from, "outdoors", 32);
  const steps = street ? session.route(from, street, ROUTE_LIMIT).steps : [];
  return steps.slice(0, steps.findIndex((spot) => spot[2] === 0 && !session.cell(spot).indoors) + 2);
}

/** Generated buildings are numbered, as in "Stone hotel 2". */
function nameOf(building: string): string {
  return building.replace(/ \d+$/, "");
}

function middleOf({ area: [x, y, width, height] }: Instance): Point {
  return [x + width / 2, y + height / 2];
}

/** The buildings of several floors round a point, those nearest to some distance from it first. */
function buildings(session: Session, [x, y]: Spot, distance: number): Instance[] {
  const reach = distance + NEARBY;
  const miss = (building: Instance): number =>
    Math.abs(Math.hypot(...wayBetween(session, [x, y], middleOf(building))) - distance);
  const found = session
    .instances([x - reach, y - reach, 2 * reach, 2 * reach])
    .filter(({ isPoi, floors }) => !isPoi && floors.includes(1));
  return found.toSorted((a, b) => miss(a) - miss(b)).slice(0, 12);
}

function outdoors(session: Session, kind: Job["kind"], [x, y]: Spot, distance: number): Job {
  return { kind, spot: session.nearest([x + distance, y], "outdoors", 100) ?? [x, y, 0], place: "the open country" };
}

export function findParcel(session: Session, from: Spot): Job {
  for (const building of buildings(session, from, 0)) {
    const spot = session.nearest([...middleOf(building), building.floor + 1], "indoors", 4);
    if (spot && session.route(from, spot, ROUTE_LIMIT).result === "found")
      return { kind: "collect", spot, place: nameOf(building.name) };
  }
  return outdoors(session, "collect", from, 10);
}

export function findCustomer(session: Session, from: Spot): Job {
  for (const {
    area: [x, y, width, height],
    name,
  } of buildings(session, from, ACROSS_TOWN)) {
    const spot = session.nearest([x + width / 2, y + height + 1], "outdoors", 4);
    if (spot) return { kind: "deliver", spot, place: nameOf(name) };
  }
  return outdoors(session, "deliver", from, ACROSS_TOWN);
}
