// Turns Phaser's game objects into the depth view's sprites.

import type { DepthView } from "../depth-view.js";
import { SkywrightError } from "../error.js";
import type { Sprite } from "../protocol.js";
import type { Placeable, Placement } from "./placement.js";

/** An image that no sprite has used for this many frames is freed. */
const KEPT_FRAMES = 600;

type Drawn = Phaser.GameObjects.Image & { text?: string };

function hasPicture(object: Placeable): object is Drawn {
  return "frame" in object && Boolean(object.frame);
}

function pixelsOf({ source, cutX, cutY, cutWidth, cutHeight, texture }: Phaser.Textures.Frame): ImageData {
  const context = new OffscreenCanvas(cutWidth, cutHeight).getContext("2d", { willReadFrequently: true });
  if (!context || !source.image || source.isRenderTexture || source.isGLTexture || source.image instanceof Uint8Array) {
    throw new SkywrightError(
      "argument",
      `the texture ${texture.key} is not an image or a canvas, so it cannot be put on a floor`,
    );
  }
  context.drawImage(source.image, -cutX, -cutY);
  return context.getImageData(0, 0, cutWidth, cutHeight);
}

/** Where the two ends of a frame lie along one axis, in pixels from the object's position. A frame may be trimmed. */
function ends(
  start: number,
  length: number,
  [whole, origin, scale]: [number, number, number],
  isFlipped: boolean,
): [number, number] {
  const place = (within: number): number => ((isFlipped ? whole - within : within) - origin) * scale;
  return [place(start), place(start + length)];
}

export class Sprites {
  readonly #view: DepthView;
  readonly #images = new Map<Phaser.Textures.Frame, { image: number; contents: string; used: number }>();
  #frames = 0;

  constructor(view: DepthView) {
    this.#view = view;
  }

  /** Reads every image again when it is next drawn. */
  forget(): void {
    for (const held of this.#images.values()) held.contents = "";
  }

  #imageOf({ frame, text }: Drawn): number {
    const contents = `${frame.cutWidth} ${frame.cutHeight} ${text}`;
    const held = this.#images.get(frame);
    const image = held?.contents === contents ? held.image : this.#view.addImage(pixelsOf(frame));
    if (held && held.image !== image) this.#view.removeImage(held.image);
    this.#images.set(frame, { image, contents, used: this.#frames });
    return image;
  }

  list(placed: ReadonlyMap<Placeable, Placement>, tileSize: number): Sprite[] {
    this.#frames++;
    const sprites: Sprite[] = [];
    for (const [object, { floor, flies, glows, vessel }] of placed) {
      if (!hasPicture(object) || !object.visible || vessel !== this.#view.camera.vessel) continue;
      const { frame, tintTopLeft: tint } = object;
      if (frame.cutWidth < 1 || frame.cutHeight < 1) continue;
      const { resolution } = frame.source;
      const [left, right] = ends(
        frame.x,
        frame.cutWidth / resolution,
        [object.width, object.displayOriginX, object.scaleX / tileSize],
        object.flipX,
      );
      const [top, bottom] = ends(
        frame.y,
        frame.cutHeight / resolution,
        [object.height, object.displayOriginY, object.scaleY / tileSize],
        object.flipY,
      );
      sprites.push({
        image: this.#imageOf(object),
        position: [object.x / tileSize, object.y / tileSize],
        altitude: floor,
        flies,
        glows,
        corners: [
          [left, top],
          [right, bottom],
        ],
        heading: object.angle,
        tint: [((tint >> 16) & 255) / 255, ((tint >> 8) & 255) / 255, (tint & 255) / 255],
        opacity: object.alpha,
      });
    }
    for (const [frame, { image, used }] of this.#images) {
      if (used + KEPT_FRAMES >= this.#frames) continue;
      this.#view.removeImage(image);
      this.#images.delete(frame);
    }
    return sprites;
  }
}
