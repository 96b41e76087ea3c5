import Phaser from "phaser";
import { skywrightPlugin } from "skywright/phaser";
import { City } from "./city";

const game = new Phaser.Game({
  parent: "game",
  backgroundColor: "#14161b",
  scale: { mode: Phaser.Scale.RESIZE },
  physics: { default: "arcade" },
  plugins: { scene: [skywrightPlugin] },
  scene: City,
});

// To try things from the browser's console.
Object.assign(globalThis, { game });
