// Headless Chromium, a plain web server, and pictures.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { delimiter, extname, join } from "node:path";
import { type Browser, type Page, chromium } from "playwright-core";
import { PNG } from "pngjs";
import type * as Package from "skywright";
import type { SkywrightPlugin } from "skywright/phaser";

declare global {
  /** What a page from `openScene` has. */
  const scene: Phaser.Scene & { skywright: SkywrightPlugin };
  const library: typeof Package;
}

const TYPES: Record<string, string> = { ".html": "text/html", ".js": "text/javascript" };

export function launch(): Promise<Browser> {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  assert.ok(executablePath, "put chromium on the path, or name it in CHROMIUM");
  return chromium.launch({
    executablePath,
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
  });
}

/** Serves the working folder. */
export async function serve(): Promise<{ address: string; close(): void }> {
  const server = createServer((request, response) => {
    const path = `.${new URL(request.url ?? "", "http://localhost").pathname}`;
    readFile(path).then(
      (bytes) =>
        response.writeHead(200, { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" }).end(bytes),
      () => response.writeHead(404).end(),
    );
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    address: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => void server.close().closeAllConnections(),
  };
}

/** A page, and what it has thrown or logged as an error or as a warning from WebGL. */
export async function visit(
  browser: Browser,
  url: string,
  [width, height]: readonly number[],
): Promise<{ page: Page; errors: string[] }> {
  const page = await browser.newPage({ viewport: { width, height } });
  const errors: string[] = [];
  page.setDefaultTimeout(90_000);
  page.on("pageerror", (error) => errors.push(String(error.stack)));
  page.on("console", (line) => (line.type() === "error" || /INVALID_/.test(line.text())) && errors.push(line.text()));
  await page.goto(url);
  return { page, errors };
}

/** A scene with a bundle open and its clock stopped, in a page with no bundler. */
export async function openScene(
  browser: Browser,
  address: string,
  options: { phaser: number; file: string; size: readonly number[] },
): ReturnType<typeof visit> {
  const opened = await visit(
    browser,
    `${address}/tests/scene.html?phaser=${options.phaser}&file=${options.file}`,
    options.size,
  );
  await opened.page.waitForFunction(() => "scene" in globalThis);
  return opened;
}

/** Waits until the whole view is on the page, and photographs it. */
export async function photograph(page: Page): Promise<PNG> {
  const url = await page.evaluate(async () => {
    await scene.skywright.settle();
    return new Promise<string>((resolve) =>
      scene.game.events.once("postrender", () => resolve(scene.game.canvas.toDataURL())),
    );
  });
  return PNG.sync.read(Buffer.from(url.split(",")[1], "base64"));
}

/** The share of pixels in which a channel is off by more than 16 of 255. */
export function difference(ours: PNG, theirs: PNG): number {
  assert.deepEqual([ours.width, ours.height], [theirs.width, theirs.height]);
  let off = 0;
  for (let at = 0; at < ours.data.length; at += 4) {
    off += Number([at, at + 1, at + 2].some((channel) => Math.abs(ours.data[channel] - theirs.data[channel]) > 16));
  }
  return off / (ours.width * ours.height);
}

/** How many pixels pass a test, and their middle. */
export function find(
  { data, width }: PNG,
  matches: (red: number, green: number, blue: number) => boolean,
): { count: number; x: number; y: number } {
  let [count, x, y] = [0, 0, 0];
  for (let index = 0; index < data.length / 4; index++) {
    if (!matches(data[4 * index], data[4 * index + 1], data[4 * index + 2])) continue;
    [count, x, y] = [count + 1, x + (index % width) + 0.5, y + Math.floor(index / width) + 0.5];
  }
  return { count, x: x / count, y: y / count };
}
