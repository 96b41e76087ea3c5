// The plugin in both versions of Phaser, in headless Chromium.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { PNG } from "pngjs";
import { difference, find, launch, openScene, photograph, serve } from "./browser.js";
import { sample, skywright, yard } from "./support.js";

const SIZE = [640, 360];
const [X, Y] = [4311, 3385];

async function native(file: string, out: string, flags: string): Promise<PNG> {
  await skywright("render", file, "--out", out, "--size", SIZE.join("x"), ...flags.split(" "));
  return PNG.sync.read(await readFile(out));
}

await Promise.all([
  sample("city"),
  yard(
    "plot",
    `Airship("Gull"), Object(name: "Gull", at: (3.5, 3.5, 20.0), vessel: "Gull", radius: 1),
    Entity(type: "van", at: Cells([(43, 39)]))`,
  ),
]);
const views: { altitude: number; time: string; picture: PNG }[] = [];
for (const altitude of [0, 2, 5, 10]) {
  const draw = async (time: string, index: number): Promise<number> =>
    views.push({
      altitude,
      time,
      picture: await native("city.skyworld", `${index}.png`, `--at ${X},${Y} --altitude ${altitude} --time ${time}`),
    });
  await Promise.all(["12:00", "23:00"].map(draw));
}
const [browser, { address, close }] = await Promise.all([launch(), serve()]);
after(() => browser.close().then(close));

const isMagenta = (red: number, green: number, blue: number): boolean => red > 2 * green + 20 && blue > 2 * green + 20;

/** In a worker: loses its context when it has drawn one more frame. */
const loseContext = (): Promise<void> =>
  new Promise((resolve) => {
    const { prototype } = OffscreenCanvas;
    const present = prototype.transferToImageBitmap;
    prototype.transferToImageBitmap = function (this: OffscreenCanvas) {
      prototype.transferToImageBitmap = present;
      const bitmap = present.call(this);
      resolve(this.getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext());
      return bitmap;
    };
  });

for (const phaser of [3, 4]) {
  test(`Phaser ${phaser} draws the city as skywright render does`, async (context) => {
    const { page, errors } = await openScene(browser, address, { phaser, file: "city.skyworld", size: SIZE });
    context.after(() => page.close());
    assert.match(await page.evaluate(() => Phaser.VERSION), phaser === 3 ? /^3\.90/ : /^4\./);
    for (const { altitude, time, picture } of views) {
      await page.evaluate(
        ([camera, now]) => {
          Object.assign(scene.skywright.camera, camera);
          scene.skywright.session.time = now;
        },
        [{ x: X + 0.5, y: Y + 0.5, altitude, onFoot: altitude === 0 }, time] as const,
      );
      const ours = await photograph(page);
      const off = difference(ours, picture);
      context.diagnostic(`altitude ${altitude} at ${time}: ${(100 * off).toFixed(3)}% of pixels are off`);
      assert.ok(off < 0.02);
      assert.ok(
        views.every((other) => other.picture === picture || difference(ours, other.picture) > 0.2),
        "any view would pass",
      );
    }
    assert.deepEqual(errors, []);
  });

  test(`Phaser ${phaser} has its own sprites, physics and changes on the right floors`, async (context) => {
    const { page, errors } = await openScene(browser, address, { phaser, file: "plot.skyworld", size: SIZE });
    context.after(() => page.close());
    const look = (camera: object): Promise<unknown> =>
      page.evaluate((to) => void Object.assign(scene.skywright.camera, to), camera);

    await context.test("a sprite shows on its floor, is hidden by what is over it, and is dark at night", async () => {
      const placed = await page.evaluateHandle(() => {
        const texture = scene.textures.createCanvas("flag", 32, 32);
        if (texture) Object.assign(texture.context, { fillStyle: "#ff00ff" }).fillRect(0, 0, 32, 32);
        return scene.skywright.add(scene.add.image(15.5 * 32, 14.5 * 32, "flag"), { floor: 1 });
      });
      const seen = async (floor: number, camera: object): Promise<ReturnType<typeof find>> => {
        await placed.evaluate((placement, to) => (placement.floor = to), floor);
        await look(camera);
        return find(await photograph(page), isMagenta);
      };
      assert.equal((await seen(1, { x: 14, y: 14, altitude: 0 })).count, 0);
      const upstairs = await seen(1, { altitude: 1 });
      assert.deepEqual([upstairs.count, upstairs.x], [64 * 64, 320 + 1.5 * 64]);
      assert.equal((await seen(1, { altitude: 4, onFoot: false, avatar: false })).count, 0);
      const onRoof = await seen(2, {});
      const expected = await page.evaluate(() => scene.skywright.toScreen(15.5, 14.5, 2));
      assert.ok(
        expected && Math.hypot(onRoof.x - expected.x, onRoof.y - expected.y) < 1.5,
        JSON.stringify([onRoof, expected]),
      );
      assert.ok(Math.abs(Math.sqrt(onRoof.count) - expected.scale) < 2);
      const hit = await page.evaluate(({ x, y }) => scene.skywright.pick(x, y), expected);
      assert.deepEqual([hit?.x, hit?.y, hit?.floor], [15, 14, 1]);

      const isBright = (red: number, green: number, blue: number): boolean => isMagenta(red, green, blue) && red > 180;
      assert.ok(find(await photograph(page), isBright).count > 500);
      await page.evaluate(() => (scene.skywright.session.time = "23:00"));
      assert.equal(find(await photograph(page), isBright).count, 0);
      await page.evaluate(() => (scene.skywright.session.time = "12:00"));
    });

    await context.test("Arcade bodies are stopped by the walls of their own floor", async () => {
      const stops = await page.evaluate(async () => {
        const [x, y] = [13.5 * 32, 15.5 * 32];
        const send = async (floor: number, collides: boolean): Promise<number> => {
          const zone = scene.physics.add.existing(scene.add.zone(x, y, 16, 16));
          const body = zone.body as Phaser.Physics.Arcade.Body;
          scene.skywright.add(zone, { floor, collides });
          body.setVelocity(0, 300);
          while (body.velocity.y > 0 && body.y < 19 * 32) await new Promise(requestAnimationFrame);
          return Math.min(19, body.bottom / 32);
        };
        return Promise.all([send(0, true), send(1, true), send(1, false)]);
      });
      assert.deepEqual(stops, [19, 17, 19], "only the ground floor has a door");
    });

    await context.test("the game's changes to tiles and entities show, and go when they are undone", async () => {
      await look({ x: 40, y: 40, altitude: 0, onFoot: true });
      const before = await photograph(page);
      await page.evaluate(() => scene.skywright.session.setTile([42, 40], "ground", "water"));
      const watered = await photograph(page);
      const car = await page.evaluate(() => scene.skywright.session.addEntity("car", [37, 40]));
      assert.ok(difference(before, watered) > 0.01 && difference(watered, await photograph(page)) > 0.01);
      await page.evaluate((key) => {
        scene.skywright.session.removeEntity(key);
        scene.skywright.session.setTile([42, 40], "ground", null);
      }, car);
      assert.equal(difference(before, await photograph(page)), 0);
      await page.evaluate(() => void scene.skywright.session.addScope([43, 39, 1, 1]));
      await page.evaluate(() => scene.skywright.session.removeEntity(scene.skywright.session.entities()[0].key));
      assert.ok(difference(before, await photograph(page)) > 0.01);
    });

    await context.test("a sprite keeps its frame, origin, scale and flip, and text its words", async () => {
      const sprite = await page.evaluateHandle(() => {
        const sheet = scene.textures.createCanvas("sheet", 32, 16);
        if (sheet) Object.assign(sheet.context, { fillStyle: "#ff00ff" }).fillRect(16, 0, 4, 16);
        sheet?.add("second", 0, 16, 0, 16, 16);
        const added = scene.add
          .sprite(41 * 32, 40 * 32, "sheet", "second")
          .setOrigin(0, 1)
          .setScale(2)
          .setFlipX(true);
        scene.skywright.add(added, { glows: true });
        return added;
      });
      const stripe = find(await photograph(page), isMagenta);
      assert.deepEqual([stripe.count, stripe.x], [16 * 64, 320 + 64 + 56]);
      const text = await sprite.evaluateHandle((old) => {
        old.destroy();
        const added = scene.add.text(38 * 32, 39 * 32, "#", { color: "#ff00ff" });
        scene.skywright.add(added, { glows: true });
        return added;
      });
      const one = find(await photograph(page), isMagenta).count;
      await text.evaluate((shown) => void shown.setText("###"));
      assert.ok(one > 20 && find(await photograph(page), isMagenta).count > 2 * one);
    });

    await context.test("the view outlives the loss of its WebGL context", async () => {
      const before = await photograph(page);
      const painter = page.workers().find((worker) => worker.url().endsWith("painter.js"));
      assert.ok(painter);
      await painter.evaluate(loseContext);
      assert.equal(difference(before, await photograph(page)), 0);
    });

    await context.test("the camera follows a player aboard an airship", async () => {
      const before = await photograph(page);
      const { ship, vessel } = await page.evaluate(() => {
        const player = scene.skywright.session.addPlayer([112, 112]);
        player.callTaxi();
        player.fly(112, 112, 8);
        const boarded = player.board();
        scene.skywright.follow(player);
        return { ship: boarded, vessel: scene.skywright.camera.vessel };
      });
      assert.equal(vessel, ship);
      assert.ok(difference(before, await photograph(page)) > 0.5);
    });

    await context.test("a scene can restart", async () => {
      await page.evaluate(
        () => new Promise((resolve) => scene.scene.restart().scene.events.once("create", () => resolve(0))),
      );
      assert.ok(
        difference(await photograph(page), await native("plot.skyworld", "plot.png", "--at 13,21 --altitude 0")) < 0.02,
      );
    });
    assert.deepEqual(errors, []);
  });
}

test("a player who flies over new ground finds its chunks composed by the worker, as the page would have", async () => {
  const { page, errors } = await openScene(browser, address, { phaser: 4, file: "city.skyworld", size: [32, 32] });
  const { missed, loaded, wrong } = await page.evaluate(async () => {
    const { session } = scene.skywright;
    const world = await library.openWorld(await (await fetch("/city.skyworld")).arrayBuffer());
    const [x, y] = session.start;
    const player = session.addPlayer();
    player.callTaxi();
    player.fly(x + 0.5, y + 0.5, 62);
    const before = session.missedChunks;
    const seen = new Map<string, boolean>();
    for (let north = 0; north <= 128; north += 32) {
      player.fly(x, y - north, 62);
      await scene.skywright.settle();
      for (const chunk of session.loaded().filter((held) => !seen.has(`${held.x},${held.y}`))) {
        const corner = [32 * chunk.x, 32 * chunk.y] as const;
        const isSame = JSON.stringify(session.chunkAt(corner)) === JSON.stringify(world.chunkAt(corner));
        seen.set(`${chunk.x},${chunk.y}`, isSame);
      }
    }
    return { missed: session.missedChunks - before, loaded: seen.size, wrong: [...seen].filter(([, same]) => !same) };
  });
  assert.deepEqual([missed, wrong, errors], [0, [], []]);
  assert.ok(loaded >= 21);
  await page.close();
});

test("a file that is not a bundle gives the scene an error", async () => {
  const { page, errors } = await openScene(browser, address, { phaser: 4, file: "package.json", size: SIZE });
  await assert.rejects(
    page.evaluate(() => scene.skywright.session),
    /package\.json: this is not a Skywright bundle/,
  );
  assert.match(errors[0], /not a Skywright bundle/);
  await page.close();
});
