// The package's size, its speed against the native program, what it costs the main thread, and how soon a save shows.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { cpus } from "node:os";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import type { Browser } from "playwright-core";
import type { Place } from "skywright";
import { createServer } from "vite";
import { launch, openScene, serve, visit } from "./browser.js";
import { apply, openSample, skywright } from "./support.js";

const ROUNDS = 15;
const SIZE = [640, 360];
declare const game: Phaser.Game;

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

function report(what: string, value: number, target?: number): void {
  const verdict = target === undefined ? "" : ` (target ${target}${value > target ? ": missed" : ""})`;
  console.log(`${what}: ${value.toFixed(2)}${verdict}`);
}

/** It composes the same chunks as `skywright bench --only runtime`. Each also costs a call, and a little JSON. */
async function composing(): Promise<void> {
  const printed = await skywright("bench", "--only", "runtime", "--frames", ROUNDS);
  const native = printed
    .match(/wild one: ([\d.]+) ms for .* and ([\d.]+) ms/)
    ?.slice(1)
    .map(Number);
  assert.ok(native, printed);
  const city = await openSample("city");
  const built = city
    .pois()
    .flatMap(({ area: [x, y, width, height] }) =>
      Array.from({ length: (width * height) / 1024 }, (_, index): Place => [
        x + ((32 * index) % width),
        y + 32 * Math.floor((32 * index) / width),
      ]),
    );
  for (const [index, [name, east]] of (
    [
      ["city", 0],
      ["wild", -640],
    ] as const
  ).entries()) {
    const round = (): number => {
      const start = performance.now();
      for (const [x, y] of built) city.cell([x + east, y]);
      return (performance.now() - start) / built.length;
    };
    const ms = median(Array.from({ length: ROUNDS }, round));
    report(`A ${name} chunk, ${ms.toFixed(2)} ms against ${native[index]} ms native`, ms / native[index], 2);
  }
}

/** Flies north from the city's centre, and compares the script that the page runs with what it runs while hovering. */
async function mainThread(browser: Browser, address: string, hasPlayer: boolean): Promise<void> {
  const { page } = await openScene(browser, address, { phaser: 4, file: "city.skyworld", size: SIZE });
  const pilot = await page.evaluateHandle((adds) => (adds ? scene.skywright.session.addPlayer() : null), hasPlayer);
  await pilot.evaluate((player) => player?.callTaxi());
  const tools = await page.context().newCDPSession(page);
  await tools.send("Performance.enable", { timeDomain: "threadTicks" });
  const scripted = async (): Promise<number> => {
    const { metrics } = await tools.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === "ScriptDuration")?.value ?? Number.NaN);
  };
  const fly = async (tilesAFrame: number): Promise<number> => {
    const before = await scripted();
    const frames = await pilot.evaluate(async (player, step) => {
      const { camera } = scene.skywright;
      Object.assign(camera, { onFoot: false, altitude: 5 });
      const first = scene.game.getFrame();
      for (let frame = 0; frame < 40; frame++) {
        // In a callback of the browser's, so that it counts as the page's script.
        await new Promise((done) => requestAnimationFrame(() => done(player?.fly(camera.x, camera.y, 62))));
        camera.y -= step;
      }
      await scene.skywright.settle();
      return scene.game.getFrame() - first;
    }, tilesAFrame);
    return ((await scripted()) - before) / frames;
  };
  await fly(0);
  const [hovering, flying] = [await fly(0), await fly(4)];
  const who = hasPlayer ? "a player" : "the camera";
  report(`Main-thread ms a frame as ${who} crosses 160 tiles of new ground (${hovering.toFixed(2)} hovering)`, flying);
  await page.close();
}

/** From the end of a save until the picture that shows it is on the page. */
async function saving(browser: Browser): Promise<void> {
  process.env.SKYWRIGHT_PROJECT = resolve("city");
  const server = await (
    await createServer({ root: "game", logLevel: "error", server: { host: "127.0.0.1" } })
  ).listen();
  const { page } = await visit(browser, server.resolvedUrls?.local[0] ?? "", SIZE);
  await page.waitForFunction(
    () => "game" in globalThis && "job" in (game.scene.scenes[0] ?? {}) && game.scene.scenes[0].sys.isActive(),
  );
  const seconds = [];
  for (let round = 0; round < 5; round++) {
    await page.evaluate(() => game.scene.scenes[0].skywright.settle());
    const shown = page.evaluate(async () => {
      const [city] = game.scene.scenes;
      await new Promise((done) => city.events.once("skywright:reloaded", done));
      await city.skywright.settle();
      return Date.now();
    });
    await apply("city", `Paint(tile: "${round % 2 ? "sand" : "lawn"}", shape: Rect(4312, 3384, 2, 2))`);
    const saved = Date.now();
    seconds.push(((await shown) - saved) / 1000);
  }
  report(
    `Seconds from a save of the city until the game shows it (the slowest ${Math.max(...seconds)})`,
    median(seconds),
    1,
  );
  await page.close();
  await server.close();
}

console.log(`${cpus().length} × ${cpus()[0].model}, Node.js ${process.version}`);
report(
  "Megabytes of the module, with gzip",
  gzipSync(await readFile("node_modules/skywright/dist/generated/module_bg.wasm")).length / 1e6,
  1.5,
);
await composing();
const [browser, { address, close }] = await Promise.all([launch(), serve()]);
await mainThread(browser, address, false);
await mainThread(browser, address, true);
close();
await saving(browser);
await browser.close();
