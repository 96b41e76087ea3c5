// The game's own sprites: the parcel, the ring round a goal, and a trail of dots along the way there.

import type Phaser from "phaser";
import type { Spot } from "skywright";
import type { Placement } from "skywright/phaser";
import { type Job, wayBetween } from "./jobs";

const GOLD = "#ffc93c";
const INK = "#3a2410";
const DOTS = 40;
/** The least width of the beacon on the screen, in pixels. */
const BEACON = 40;

interface Marker {
  image: Phaser.GameObjects.Image;
  placement: Placement;
}

function paint(
  scene: Phaser.Scene,
  key: string,
  side: number,
  draw: (context: CanvasRenderingContext2D) => void,
): void {
  const texture = scene.textures.createCanvas(key, side, side);
  if (texture) draw(texture.context);
  texture?.refresh();
}

function paintParcel(context: CanvasRenderingContext2D): void {
  const parts = [
    [INK, 2, 3, 12, 11],
    ["#d9a05b", 3, 4, 10, 6],
    ["#a86f35", 3, 10, 10, 3],
    ["#f6e7c1", 7, 4, 2, 9],
    ["#c8372d", 10, 5, 2, 2],
  ] as const;
  for (const [colour, x, y, width, height] of parts) {
    context.fillStyle = colour;
    context.fillRect(x, y, width, height);
  }
}

/** A gold circle with a dark edge, which shows on any ground. */
function paintCircle(context: CanvasRenderingContext2D, radius: number, thickness: number): void {
  const middle = context.canvas.width / 2;
  context.arc(middle, middle, radius, 0, 2 * Math.PI);
  for (const [strokeStyle, lineWidth] of [
    [INK, 1.6 * thickness],
    [GOLD, thickness],
  ])
    Object.assign(context, { strokeStyle, lineWidth }).stroke();
}

export class Markers {
  readonly #scene: Phaser.Scene;
  readonly #parcel: Marker;
  readonly #ring: Marker;
  /** The ring in flight. Phaser itself draws it, so that no roof hides it and it shows on the map. */
  readonly #beacon: Phaser.GameObjects.Image;
  readonly #dots: Marker[];

  constructor(scene: Phaser.Scene) {
    this.#scene = scene;
    paint(scene, "parcel", 16, paintParcel);
    paint(scene, "ring", 192, (context) => paintCircle(context, 86, 8));
    paint(scene, "beacon", 64, (context) => paintCircle(context, 26, 6));
    paint(scene, "dot", 16, (context) => paintCircle(context, 2, 5));
    this.#dots = Array.from({ length: DOTS }, () => this.#add("dot", 0.35, true));
    this.#ring = this.#add("ring", 2, true);
    this.#beacon = scene.add.image(0, 0, "beacon").setVisible(false);
    this.#parcel = this.#add("parcel", 1, false);
  }

  #add(key: string, tiles: number, glows: boolean): Marker {
    const { skywright } = this.#scene;
    const side = tiles * skywright.session.tileSize;
    const image = this.#scene.add.image(0, 0, key).setDisplaySize(side, side).setVisible(false);
    return { image, placement: skywright.add(image, { glows }) };
  }

  #put({ image, placement }: Marker, spot: Spot | undefined): void {
    image.setVisible(spot !== undefined);
    if (!spot) return;
    const [x, y, floor] = spot;
    const { tileSize } = this.#scene.skywright.session;
    image.setPosition((x + 0.5) * tileSize, (y + 0.5) * tileSize);
    placement.floor = floor;
  }

  showTrail(steps: Spot[]): void {
    this.#dots.forEach((dot, index) => this.#put(dot, steps[index]));
  }

  showJob({ kind, spot }: Job): void {
    const { skywright, time, cameras } = this.#scene;
    const { camera, session } = skywright;
    const pulse = 1 + 0.08 * Math.sin(time.now / 180);
    const side = 2 * session.tileSize * pulse;
    this.#ring.image.setDisplaySize(side, side);
    this.#put(this.#ring, camera.onFoot ? spot : undefined);
    this.#put(this.#parcel, kind === "collect" ? spot : undefined);

    const [east, south] = wayBetween(session, [camera.x - 0.5, camera.y - 0.5], spot);
    const width = Math.max(side, (BEACON * pulse) / cameras.main.zoom);
    this.#beacon.setVisible(!camera.onFoot).setDisplaySize(width, width);
    this.#beacon.setPosition((camera.x + east) * session.tileSize, (camera.y + south) * session.tileSize);
  }
}
