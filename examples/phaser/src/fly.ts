import Phaser from "phaser";
import { skywrightPlugin } from "skywright/phaser";

class Fly extends Phaser.Scene {
  preload(): void {
    this.skywright.load("city.skyworld");
  }

  create(): void {
    Object.assign(this.skywright.camera, { onFoot: false, altitude: 5 });
  }

  override update(_: number, milliseconds: number): void {
    const held = (key: string): number => Number(this.input.keyboard?.addKey(key).isDown);
    const [east, south] = [held("RIGHT") - held("LEFT"), held("DOWN") - held("UP")];
    const { camera } = this.skywright;
    camera.x += east * milliseconds * 0.03;
    camera.y += south * milliseconds * 0.03;
    camera.altitude = Phaser.Math.Clamp(camera.altitude + (held("E") - held("Q")) * milliseconds * 0.004, 1, 30);
    if (east || south) camera.heading = Phaser.Math.RadToDeg(Math.atan2(east, -south));
  }
}

export const game = new Phaser.Game({
  scene: Fly,
  plugins: { scene: [skywrightPlugin] },
  scale: { mode: Phaser.Scale.RESIZE },
});
