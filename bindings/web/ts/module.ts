// Loads the WebAssembly module, once.

import init from "./generated/module.js";

let loading: Promise<WebAssembly.Module> | undefined;

async function read(url: URL): Promise<BufferSource> {
  // Asked for in this way, Node.js's own module is never seen by a bundler.
  if (url.protocol === "file:" && typeof process === "object") {
    return new Uint8Array(await process.getBuiltinModule("node:fs/promises").readFile(url));
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} gave ${response.status} ${response.statusText}`);
  return response.arrayBuffer();
}

async function load(): Promise<WebAssembly.Module> {
  const compiled = await WebAssembly.compile(await read(new URL("./generated/module_bg.wasm", import.meta.url)));
  await init({ module_or_path: compiled });
  return compiled;
}

/** A download that fails is tried again by the next call. */
export function loadModule(): Promise<WebAssembly.Module> {
  loading ??= load().catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}
