// examples/phaser, which is copied to `game`: built and served as plain files, and under its dev server.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import type { Player, Spot, Stance } from "skywright";
import { build, createServer } from "vite";
import { difference, launch, photograph, serve, visit } from "./browser.js";
import { apply, sample, yard } from "./support.js";

const SIZE = [400, 300];
declare const game: Phaser.Game;
type City = typeof scene & { player: Player; job?: { kind: string; spot: Spot } };

const [browser, { address, close }] = await Promise.all([launch(), serve(), sample("city")]);
after(() => browser.close().then(close));

async function start(url: string): ReturnType<typeof visit> {
  const opened = await visit(browser, url, SIZE);
  await opened.page.waitForFunction(() => "game" in globalThis && (game.scene.scenes[0] as City | undefined)?.job);
  await opened.page.evaluate(() => void Object.assign(globalThis, { scene: game.scene.scenes[0] }));
  return opened;
}

const stanceIn = (page: Page): Promise<Stance> => page.evaluate(() => (scene as City).player.stance);
const teleport = (page: Page, to: Spot): Promise<void> =>
  page.evaluate((spot) => (scene as City).player.teleport(spot), to);

/** Holds a key until an expression about the player's `stance` or the `job` is true. */
async function hold(page: Page, key: string, until: string): Promise<void> {
  await page.keyboard.down(key);
  await page.waitForFunction(`(({ player: { stance }, job }) => ${until})(scene)`);
  await page.keyboard.up(key);
}

/** Skips to a tile, and walks from there toward its neighbour. */
async function walk(page: Page, from: Spot, [x, y]: Spot, until: string): Promise<void> {
  await teleport(page, from);
  await hold(page, x > from[0] ? "d" : x < from[0] ? "a" : y > from[1] ? "s" : "w", until);
}

test("the built game is played from a link: in, upstairs, by taxi, and down again", async (context) => {
  process.env.SKYWRIGHT_PROJECT = resolve("city");
  await build({ root: "game", logLevel: "error" });
  const { page, errors } = await start(`${address}/game/dist/index.html#x=4311.5&y=3385.5&altitude=4&time=19:30`);
  context.after(() => page.close());
  assert.deepEqual(await stanceIn(page), { type: "flying", x: 4311.5, y: 3385.5, altitude: 4 });
  assert.match(await page.innerText("#status"), /19:30/);
  await hold(page, "t", `stance.type === "foot"`);

  const steps = await page.evaluate(() => {
    const { session } = scene.skywright;
    const route = session.route(session.start, (scene as City).job?.spot ?? [0, 0]).steps;
    return route.map((spot) => ({ spot, indoors: session.cell(spot).indoors }));
  });
  const door = steps.findIndex(({ indoors }) => indoors);
  await walk(
    page,
    steps[door - 1].spot,
    steps[door].spot,
    "scene.skywright.session.cell([stance.x, stance.y]).indoors",
  );
  await page.keyboard.press("t");
  await page.getByText("The taxi cannot reach you here").waitFor();
  // From the tile before the stairs.
  await teleport(page, steps[steps.findIndex(({ spot }) => spot[2] === 1) - 2].spot);
  await hold(page, "e", "stance.floor === 1");
  await teleport(page, steps[steps.length - 1].spot);
  await page.getByText("Take the parcel to").waitFor();

  const [x, y] = await page.evaluate(() => (scene as City).job?.spot ?? [0, 0]);
  await teleport(page, [4311, 3385, 0]);
  await hold(page, "t", "stance.altitude > 1");
  await hold(page, "d", "stance.x > 4312.5");
  await page.waitForURL(/#x=431[2-9].*altitude=/);
  await page.evaluate(
    (hops) => hops.forEach((hop) => (scene as City).player.fly(hop[0], hop[1], hop[2])),
    [
      [4313, 3385, 62],
      [x + 0.5, y + 0.5, 62],
      [x + 0.5, y + 0.5, 2],
    ],
  );
  await hold(page, "t", `stance.type === "foot"`);
  await page.getByText("1 delivered").waitFor();
  assert.deepEqual(errors, []);
});

test("the scene that only flies is under 30 lines, and draws", async (context) => {
  assert.ok((await readFile("game/src/fly.ts", "utf8")).split("\n").length < 30);
  const { page, errors } = await visit(browser, `${address}/game/dist/fly.html`, SIZE);
  context.after(() => page.close());
  // A picture of one colour packs into far less.
  while ((await page.screenshot()).length < 20_000) assert.deepEqual(errors, []);
});

test("under the dev server, a save shows in the running game, the player stays, and the taxi lands by a wall", async (context) => {
  await yard("live");
  process.env.SKYWRIGHT_PROJECT = resolve("live");
  const server = await (
    await createServer({ root: "game", logLevel: "error", server: { host: "127.0.0.1" } })
  ).listen();
  context.after(() => server.close());
  const { page, errors } = await start(`${server.resolvedUrls?.local[0]}#x=40&y=40`);
  context.after(() => page.close());
  const before = await photograph(page);
  await apply("live", `Paint(tile: "water", shape: Rect(41, 30, 9, 20))`);
  await page.waitForFunction(() => !scene.skywright.session.cell([41, 40]).walkable);
  assert.ok(difference(before, await photograph(page)) > 0.2);
  await hold(page, "d", "[...scene.physics.world.bodies][0].blocked.right");
  assert.deepEqual(await stanceIn(page), { type: "foot", x: 40, y: 40, floor: 0, vessel: null });

  // Stopped by the house, the taxi leaves an address that does not lie in its wall.
  await page.evaluate(() => (location.hash = "#x=20.5&y=14.5&altitude=0.5"));
  await page.waitForFunction(`scene.player.stance.type === "flying"`);
  await page.evaluate(() => (scene as City).player.fly(18.40001, 14.5, 0.5));
  await page.waitForURL(/#x=18\.5&y=14\.5&altitude=0\.50/);

  // Over the street, but too near the house's wall to come straight down.
  await page.evaluate(() => (location.hash = "#x=18.1&y=14.5&altitude=3"));
  await page.waitForFunction(`scene.player.stance.altitude === 3`);
  await hold(page, "t", `stance.type === "foot"`);
  assert.deepEqual(await stanceIn(page), { type: "foot", x: 18, y: 14, floor: 0, vessel: null });
  assert.deepEqual(errors, []);
});
