// The package in Node.js, against the native program.

import assert from "node:assert/strict";
import { test } from "node:test";
import { type ErrorKind, type Session, SkywrightError, type Spot, openWorld } from "skywright";
import { apply, exported, openSample, sample, skywright, yard } from "./support.js";

const [city, harbour] = await Promise.all([openSample("city"), openSample("harbour")]);
const yardBytes = await yard(
  "yard",
  `Airship("Gull"), Object(name: "Gull", at: (3.5, 3.5, 60.0), vessel: "Gull", radius: 1),
  Entity(type: "zone", at: Cells([(30, 30)]), size: (4, 4), name: "Stage"), Entity(type: "machine", at: Cells([(20, 20)]), name: "Pump")`,
);
const yardWorld = await openWorld(yardBytes);

function failure(kind: ErrorKind, message: RegExp): (error: unknown) => boolean {
  return (error) => {
    assert.ok(error instanceof SkywrightError, String(error));
    assert.match(error.message, message);
    return error.kind === kind;
  };
}

const groundAt = (session: Session, x: number, y: number): string => session.cell([x, y]).tiles.ground.key;

test("tiles are those of the native build, in both samples and across the seam", async () => {
  const areas = [
    [city, "city", 4260, 3340, 128, 96],
    [city, "city", 4400, 3440, 96, 96],
    [city, "city", -70, -70, 140, 140],
    [harbour, "harbour", 64, 64, 128, 128],
    [harbour, "harbour", -40, -40, 80, 80],
  ] as const;
  for (const [world, name, x, y, width, height] of areas) {
    const { tiles } = JSON.parse(
      await skywright("inspect", `${name}.skyworld`, "--at", `${x},${y}`, "--size", `${width}x${height}`, "--json"),
    );
    assert.equal(tiles.length, width * height);
    assert.deepEqual(world.inspect(x, y, width, height), tiles);
  }
});

test("a chunk holds what inspect says", () => {
  const { palette, floors, heights } = city.chunkAt([4311, 3385]);
  const names = Object.fromEntries(city.definitions().layers.map(({ id, name }) => [id, name]));
  city.inspect(4288, 3360, 32, 32).forEach((tile, index) => {
    const filled = (layers: Record<string, number[]>): unknown[][] =>
      Object.entries(layers).flatMap(([id, cells]) => (cells[index] ? [[names[id], palette[cells[index]]]] : []));
    const found = floors.map(({ floor, layers }) => ({ floor, layers: Object.fromEntries(filled(layers)) }));
    assert.deepEqual(
      found.filter(({ layers }) => Object.keys(layers).length),
      tile.floors.map(({ floor, layers }) => ({ floor, layers })),
    );
    assert.equal(heights[index], tile.height);
  });
});

test("routes are those of the native build", async () => {
  const ends = [
    [city, "city", [4311, 3385, 0], city.nearest([4400, 3300], "outdoors")],
    [yardWorld, "yard", [-3, -3, 0], [15, 15, 1]],
  ] as const;
  for (const [world, name, from, to] of ends) {
    const native = JSON.parse(
      await skywright("route", `${name}.skyworld`, "--from", String(from), "--to", String(to), "--json"),
    );
    assert.ok(to && native.steps.length > 30);
    assert.deepEqual(world.route(from, to), native);
  }
  assert.deepEqual(yardWorld.route([0, 0, 0], [10, 10, 0]), { steps: [], result: "none" });
});

test("entities are those that the native build lists, and a link is the key of its target", async () => {
  const { items } = JSON.parse(await skywright("list", "city.skyworld", "entities", "--json"));
  const found = city.entities();
  const byKey = new Map(found.map(({ key, vessel: _, ...listed }) => [key, listed]));
  assert.ok(found.length > 100);
  assert.deepEqual(
    byKey,
    new Map(items.map((item: { inside: string[]; id: string }) => [[...item.inside, item.id].join("/"), item])),
  );
  const pad = found.find(({ name }) => name === "Skyport pad");
  assert.equal(byKey.get(String(pad?.properties["next stop"]))?.name, "Meridian Tower pad");
});

test("a damaged bundle or save is an ordinary exception, and the module goes on working", async () => {
  const bytes = await sample("harbour");
  for (let at = 0; at < bytes.length; at += Math.ceil(bytes.length / 40)) {
    await assert.rejects(
      openWorld(bytes.with(at, bytes[at] ^ 16), "port.skyworld"),
      failure("load", /^port\.skyworld/),
    );
    await assert.rejects(openWorld(bytes.subarray(0, at)), failure("load", /damaged|not a Skywright bundle/));
  }
  const page = Buffer.from("\n<!doctype html><title>A dev server's answer to a name that it lacks</title>");
  await assert.rejects(openWorld(page, "cty.skyworld"), failure("load", /^cty\.skyworld was not found.*web page/));
  assert.throws(() => harbour.play().reload(page), failure("load", /web page/));
  assert.throws(() => harbour.play(harbour.play().save().subarray(0, 30)), failure("load", /damaged/));
  assert.throws(() => city.play(yardWorld.play().save()), failure("load", /another world/));
  assert.equal((await openWorld(bytes)).name, harbour.name);
});

test("wrong arguments are ordinary exceptions", () => {
  const session = yardWorld.play();
  assert.throws(() => session.inspect(0, 0, 5000, 5000), failure("argument", /at most 1048576 tiles/));
  assert.throws(() => session.inspect(0, 0, -1, 1), failure("argument", /width and a height/));
  assert.throws(() => session.entities([0, 0, 9e6, 1]), failure("argument", /larger than the world/));
  assert.throws(() => session.inspect(1e300, 0), failure("argument", /tiles from the world/));
  assert.throws(() => session.cell([0, 0, Number.NaN]), failure("argument", /not NaN/));
  assert.throws(() => session.route([0, 0, 99], [1, 1, 0]), failure("argument", /floors run from -8 to 60/));
  assert.throws(() => session.setTile([0, 0], "ground", "lava"), failure("missing", /lava/));
  assert.throws(() => session.addPlayer().step(1, 1), failure("refused", /one tile/));
  assert.throws(() => (session.time = "25:99"), failure("argument", /./));
  session.close();
  assert.throws(() => session.pois(), failure("argument", /closed/));
});

test("chunks stream round players and scopes, across the seam", () => {
  const session = yardWorld.play();
  const player = session.addPlayer([0, 0]);
  assert.equal(session.takeEvents().filter(({ type }) => type === "loaded").length, 9);
  assert.deepEqual(session.reasons({ x: 7, y: 7 }), [{ type: "player", player: player.id }]);
  assert.equal(player.step(-1, 0), "moved");
  assert.deepEqual(player.stance, { type: "foot", x: 255, y: 0, floor: 0, vessel: null });
  assert.deepEqual(
    session
      .takeEvents()
      .map(({ type }) => type)
      .join(),
    "loaded,loaded,loaded,unloaded,unloaded,unloaded",
  );
  const scope = session.addScope([100, 100, 1, 1]);
  player.remove();
  assert.deepEqual(session.loaded(), [{ x: 3, y: 3, vessel: null }]);
  scope.remove();
  assert.deepEqual(session.loaded(), []);
});

test("changes show in queries, have their types checked, and outlive a save", async () => {
  interface Types {
    zone: { use: "trigger" | "safe"; active: boolean };
    machine: { running: boolean };
  }
  const world = await openWorld<Types>(yardBytes);
  const session = world.play();
  session.addPlayer();
  session.setTile([13, 17], "wall", "wall_brick");
  assert.equal(session.route([13, 21], [13, 15]).result, "none");
  assert.equal(world.route([13, 21], [13, 15]).result, "found");

  const [stage] = session.zonesAt([30, 30]);
  assert.equal(stage.type === "zone" && stage.properties.use, "trigger");
  assert.throws(
    () => session.changeEntity(stage.key, { properties: { use: "party" } }),
    failure("argument", /one of trigger, no fly/),
  );
  assert.throws(
    () => session.changeEntity(stage.key, { properties: { active: 1 } }),
    failure("argument", /true or false/),
  );
  session.changeEntity(stage.key, { properties: { use: "safe", tickets: [1, 2] } });
  const engine = session.addEntity("machine", [150.25, 150.75], { properties: { running: true } });
  session.removeEntity(session.entities([20, 20, 1, 1])[0].key);
  session.time = "21:30";

  const later = world.play(session.save());
  assert.deepEqual([later.time, later.cell([13, 17]).walkable, later.entities([20, 20, 1, 1])], ["21:30", false, []]);
  assert.deepEqual(later.entity(stage.key)?.properties, { active: true, note: "", use: "safe", tickets: [1, 2] });
  assert.deepEqual(
    later.entities([150, 150, 1, 1]).map(({ position }) => position),
    [[150.25, 150.75]],
  );
  assert.deepEqual(later.reasons({ x: 4, y: 4 }), [{ type: "machine", entity: engine }]);
});

test("a player walks upstairs by a route, has light from a lamp, and is sent only what they see", () => {
  const session = yardWorld.play();
  const player = session.addPlayer();
  session.route([13, 21], [15, 15, 1]).steps.reduce((from: Spot, to: Spot) => {
    assert.equal(to[2] > from[2] ? player.climb("up") : player.step(to[0] - from[0], to[1] - from[1]), "moved");
    return to;
  });
  assert.throws(() => player.callTaxi(), failure("refused", /open sky/));
  assert.ok(player.snapshot(3).floors.some(({ floor, tiles }) => floor === 1 && tiles.length === 49 - 13));

  player.teleport([40, 40]);
  session.time = "00:00";
  const dark = session.light([41, 40]) ?? 1;
  player.setLamp(4);
  assert.ok(dark < 0.4 && (session.light([41, 40]) ?? 0) > dark + 0.2);
  assert.equal(session.light([150, 150]), null);
  player.callTaxi();
  player.fly(14, 14, 4);
  const { mode, footprints } = player.snapshot(8);
  assert.deepEqual([mode, Math.max(...footprints.map(({ floors }) => floors))], ["flight", 2]);
});

test("a player boards an airship, which lands with them", () => {
  const session = yardWorld.play();
  const player = session.addPlayer();
  const [ship] = session.vessels();
  assert.match(player.lookUp()[0], /^Gull: .* 60 m above/);
  player.callTaxi();
  player.fly(13.5, 21.5, 24);
  player.fly(ship.state.x, ship.state.y, 24);
  assert.equal(player.board(), ship.id);
  ship.steer({ throttle: 1 });
  session.advance(2);
  assert.ok(ship.state.y < 111);
  ship.land();
  session.takeEvents();
  session.advance(120);
  assert.ok(session.takeEvents().some(({ type }) => type === "landed"));
  const { stance } = player;
  assert.ok(stance.type === "foot" && stance.vessel === null);
  assert.equal(session.vesselAt([stance.x, stance.y, stance.floor])?.id, ship.id);
});

test("a session takes in a later export, and keeps its players and changes", async () => {
  const session = yardWorld.play();
  const player = session.addPlayer([5, 5]);
  session.setTile([6, 5], "ground", "water");
  await apply("yard", `Paint(tile: "sand", shape: Rect(6, 5, 2, 1))`);
  const later = await exported("yard");
  assert.throws(() => session.reload(later.subarray(1)), failure("load", /not a Skywright bundle/));
  session.reload(later);
  assert.deepEqual([groundAt(session, 6, 5), groundAt(session, 7, 5), player.stance.x], ["water", "sand", 5]);
});
