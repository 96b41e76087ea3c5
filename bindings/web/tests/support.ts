// The `skywright` program, and the bundles that the tests share. They run in a scratch folder.

import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { readFile, rm, writeFile } from "node:fs/promises";
import { promisify } from "node:util";
import { type World, openWorld } from "skywright";

export async function skywright(...words: (string | number)[]): Promise<string> {
  const { stdout } = await promisify(execFile)(process.env.SKYWRIGHT ?? "skywright", words.map(String), {
    maxBuffer: 1 << 28,
  });
  return stdout;
}

export async function apply(project: string, edits: string): Promise<void> {
  await writeFile(`${project}.ron`, `[${edits}]`);
  await skywright("apply", project, `${project}.ron`);
}

export async function exported(project: string): Promise<Buffer> {
  await skywright("export", project, "--out", `${project}.skyworld`);
  return readFile(`${project}.skyworld`);
}

/** A sample's bundle, which is also the file NAME.skyworld. */
export async function sample(name: "city" | "harbour"): Promise<Buffer> {
  if (existsSync(`${name}.skyworld`)) return readFile(`${name}.skyworld`);
  await skywright("new", name, "--template", name);
  return exported(name);
}

/** A small project of level pavement with a house of two floors at 10, 10, after some more edits. */
export async function yard(project: string, edits = ""): Promise<Buffer> {
  await rm(project, { recursive: true, force: true });
  await skywright("new", project, "--seed", 3, "--size", "8x8");
  await apply(
    project,
    `Overmap(kind: "plains", shape: Rect(0, 0, 8, 8)), Level(height: 2, shape: Rect(0, 0, 256, 256)),
    Erase(shape: Rect(0, 0, 256, 256), layer: "object"), Paint(tile: "pavement", shape: Rect(0, 0, 256, 256)),
    Prefab(name: "House", size: (8, 8)), Room(area: (0, 0, 8, 8)), Door((3, 7)), Floor(1), Room(area: (0, 0, 8, 8)),
    Floor(0), Stairs(at: (2, 2)), Close, Place(prefab: "House", at: (10, 10)), World(start: (13, 21)), ${edits}`,
  );
  return exported(project);
}

export async function openSample(name: "city" | "harbour"): Promise<World> {
  return openWorld(await sample(name));
}
