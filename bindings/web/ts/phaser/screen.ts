// Shows the depth view's pictures as a Phaser image behind everything else in a scene.

import type { Picture } from "../depth-view.js";

let screens = 0;

export class Screen {
  readonly #scene: Phaser.Scene;
  #shown: { image: Phaser.GameObjects.Image; canvas: HTMLCanvasElement } | undefined;

  constructor(scene: Phaser.Scene) {
    this.#scene = scene;
  }

  show({ bitmap }: Picture): void {
    const { width, height } = bitmap;
    const isResized = this.#shown?.canvas.width !== width || this.#shown.canvas.height !== height;
    if (isResized) this.destroy();
    const canvas = this.#shown?.canvas ?? Object.assign(document.createElement("canvas"), { width, height });
    canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(bitmap);
    if (this.#shown) return this.#shown.image.frame.source.update();
    // A CanvasTexture would need a 2D context, and keep a copy of its pixels.
    const key = `skywright view ${++screens}`;
    this.#scene.textures.addImage(key, canvas as unknown as HTMLImageElement);
    this.#shown = {
      canvas,
      image: this.#scene.add.image(0, 0, key).setScrollFactor(0).setDepth(Number.MIN_SAFE_INTEGER),
    };
  }

  /** Makes it fill a camera, pixel for pixel, whatever the camera's zoom. */
  fit(camera: Phaser.Cameras.Scene2D.Camera): void {
    this.#shown?.image
      .setPosition(camera.width / 2, camera.height / 2)
      .setDisplaySize(camera.width / camera.zoomX, camera.height / camera.zoomY);
  }

  destroy(): void {
    if (!this.#shown) return;
    const { image } = this.#shown;
    const { texture } = image;
    image.destroy();
    if (texture.manager) texture.manager.remove(texture);
    this.#shown = undefined;
  }
}
