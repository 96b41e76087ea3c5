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
    // The engine runs a quick translation of the module at first, and optimises it in the background.
    const [warming, , ms] = [0, 1, 2].map(() => median(Array.from({ length: ROUNDS }, round)));
    const what = `A ${name} chunk, ${ms.toFixed(2)} ms (${warming.toFixed(2)} at first) against ${native[index]} ms native`;
    report(what, ms / native[index], 2);
  }
}

/**
 * A player flies 480 tiles north from the city's centre and out into the wild, with the plugin's worker and without.
 * The script that the page runs is compared with what it runs while they hover.
 */
async function mainThread(browser: Browser, address: string, preloads: boolean): Promise<void> {
  const { page } = await openScene(browser, address, { phaser: 4, file: "city.skyworld", size: [160, 90] });
  if (!preloads) await page.evaluate(() => void (library.Preloader.prototype.update = async () => {}));
  const pilot = await page.evaluateHandle(() => {
    const { session } = scene.skywright;
    const player = session.addPlayer();
    player.callTaxi();
    player.fly(session.start[0] + 0.5, session.start[1] + 0.5, 62);
    return player;
  });
  const tools = await page.context().newCDPSession(page);
  await tools.send("Performance.enable", { timeDomain: "threadTicks" });
  const scripted = async (): Promise<number> => {
    const { metrics } = await tools.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === "ScriptDuration")?.value ?? Number.NaN);
  };
  const fly = async (tilesASecond: number, seconds: number): Promise<Record<string, number>> => {
    await page.evaluate(() => scene.skywright.settle());
    const before = await scripted();
    const flown = await pilot.evaluate(
      async (player, [speed, duration]) => {
        const { session, camera } = scene.skywright;
        const { x, y } = player.stance;
        const missed = session.missedChunks;
        const tally = { frames: 0, loaded: 0, elapsed: 0, spent: 0, longest: 0 };
        const timed = (work: () => void): void => {
          const start = performance.now();
          work();
          const milliseconds = performance.now() - start;
          tally.spent += milliseconds;
          tally.longest = Math.max(tally.longest, milliseconds);
        };
        const path = "/node_modules/skywright/dist/generated/module.js";
        const host: { receiveChunk(bytes: Uint8Array): void } = (await import(path)).Host.prototype;
        const receive = host.receiveChunk;
        host.receiveChunk = function (bytes) {
          timed(() => receive.call(this, bytes));
        };
        const count = (): void => void tally.loaded++;
        return new Promise<typeof tally & { missed: number }>((done) => {
          const step = (_: number, milliseconds: number): void => {
            tally.frames++;
            tally.elapsed = Math.min(duration, tally.elapsed + milliseconds / 1000);
            Object.assign(camera, { onFoot: false, altitude: 5, y: y - speed * tally.elapsed });
            timed(() => player.fly(x, camera.y, 62));
            if (tally.elapsed < duration) return;
            scene.events.off("update", step).off("skywright:loaded", count);
            host.receiveChunk = receive;
            done({ ...tally, missed: session.missedChunks - missed });
          };
          scene.events.on("update", step).on("skywright:loaded", count);
        });
      },
      [tilesASecond, seconds],
    );
    return { ...flown, each: ((await scripted()) - before) / flown.frames };
  };
  await fly(0, 1);
  const [hovering, flying] = [await fly(0, 2), await fly(60, 8)];
  console.log(`Flying over new ground at 60 tiles a second, ${preloads ? "with" : "without"} the worker:`);
  report(`  Chunks composed on the main thread, of ${flying.loaded} loaded`, flying.missed, preloads ? 0 : undefined);
  report(`  Main-thread ms a frame (${hovering.each.toFixed(2)} hovering)`, flying.each);
  report("  Ms in all of moving the player and taking chunks in", flying.spent);
  report("  Ms in the longest of those calls", flying.longest);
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
await mainThread(browser, address, true);
await mainThread(browser, address, false);
close();
await saving(browser);
await browser.close();
