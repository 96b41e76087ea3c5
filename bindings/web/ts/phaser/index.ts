export type { Placeable, Placement } from "./placement.js";
export { SkywrightPlugin, skywrightPlugin } from "./plugin.js";
