// A Vite plugin that exports a project for a game, and again each time that the project is saved.

import { execFile, spawn } from "node:child_process";
import { mkdirSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import type { Plugin, ResolvedConfig, ViteDevServer } from "vite";

export interface Options {
  /** The project's folder, from Vite's root. */
  project: string;
  /** The name under which the game loads it. */
  file?: string;
  /** The `skywright` program. By default it is `$SKYWRIGHT`, or else the one on the path. */
  program?: string;
}

const EXPORTED = "skywright:exported";
const CLIENT = "virtual:skywright-client";

export default function skywright({
  project,
  file = "world.skyworld",
  program = process.env.SKYWRIGHT || "skywright",
}: Options): Plugin {
  let config: ResolvedConfig;
  const exportTo = (out: string): string[] => ["export", resolve(config.root, project), "--out", out];
  const explain = (error: NodeJS.ErrnoException): string =>
    error.code === "ENOENT"
      ? `${program} was not found: install Skywright, or name its program in SKYWRIGHT`
      : error.message;
  /** An empty folder. It is in Vite's cache, because Ctrl+C leaves no chance to remove it. */
  const scratch = (): string => {
    const folder = join(config.cacheDir, "skywright", config.command, encodeURIComponent(file));
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    return folder;
  };

  function serve(server: ViteDevServer): void {
    const out = join(scratch(), "world.skyworld");
    const path = new URL(config.base + file, "http://localhost").pathname;
    const watcher = spawn(program, [...exportTo(out), "--watch", "--json"], { stdio: ["ignore", "pipe", "pipe"] });
    let problem = "";
    const firstTry = new Promise<void>((tried) => {
      const fail = (message: string): void => {
        problem = message;
        config.logger.error(`skywright: ${message}`, { timestamp: true });
        tried();
      };
      watcher.on("error", (error) => fail(explain(error))).on("close", () => tried());
      createInterface(watcher.stderr).on("line", (line) => {
        if (line.startsWith("error")) fail(line);
        else if (!line.startsWith("Watching")) config.logger.warn(line);
      });
      // It prints one line for each export.
      createInterface(watcher.stdout).on("line", () => {
        tried();
        server.ws.send(EXPORTED, path);
      });
    });
    const stop = (): void => {
      process.off("exit", stop);
      watcher.kill();
    };
    process.once("exit", stop);
    server.httpServer?.once("close", stop);
    server.middlewares.use((request, response, next) => {
      if (request.url?.split("?")[0] !== path) return next();
      firstTry
        .then(() => readFile(out))
        .then(
          (bytes) =>
            response
              .writeHead(200, { "Content-Type": "application/octet-stream", "Cache-Control": "no-store" })
              .end(bytes),
          () => response.writeHead(500, { "Content-Type": "text/plain; charset=utf-8" }).end(problem),
        );
    });
  }

  return {
    name: "skywright",
    // Bundled ahead, the package would lose the paths to its worker and its module.
    config: () => ({ optimizeDeps: { exclude: ["skywright"] }, worker: { format: "es" } }),
    configResolved(resolved) {
      config = resolved;
      // The package may be installed above Vite's root.
      config.server.fs.allow.push(fileURLToPath(new URL(".", import.meta.url)));
    },
    configureServer: serve,
    resolveId: (id) => (id === CLIENT ? `\0${CLIENT}` : undefined),
    load: (id) =>
      id === `\0${CLIENT}`
        ? `import.meta.hot.on("${EXPORTED}", (detail) => dispatchEvent(new CustomEvent("${EXPORTED}", { detail })));`
        : undefined,
    transformIndexHtml: () =>
      config.command === "serve"
        ? [{ tag: "script", attrs: { type: "module", src: `${config.base}@id/__x00__${CLIENT}` } }]
        : [],
    async generateBundle() {
      const out = join(scratch(), "world.skyworld");
      await promisify(execFile)(program, exportTo(out)).catch((error) => this.error(explain(error)));
      this.emitFile({ type: "asset", fileName: file, source: await readFile(out) });
    },
  };
}
