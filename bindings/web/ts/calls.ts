// Calls into the module. Each group is an enum in the Rust file of that name, and `world` is `queries.rs`.

import { SkywrightError, guarded } from "./error.js";
import type { Host } from "./generated/module.js";

type Group = "world" | "game" | "entities" | "players" | "vessels";

export type Bytes = Uint8Array | ArrayBuffer | ArrayBufferView;

/** A copy, so that the caller may reuse its own. */
export function copyOf(bytes: Bytes): Uint8Array {
  if (ArrayBuffer.isView(bytes)) return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength).slice();
  if (bytes instanceof ArrayBuffer) return new Uint8Array(bytes).slice();
  throw new SkywrightError("argument", "give the bytes of the file, as a Uint8Array or an ArrayBuffer");
}

/** A variant of an enum, in serde's form. */
export function variant(name: string, values: unknown[]): object {
  return { [name]: values.length > 1 ? values : (values[0] ?? null) };
}

/** JSON would turn these into null, which often has a meaning. */
function refuseNonFinite(_: string, value: unknown): unknown {
  if (typeof value === "number" && !Number.isFinite(value))
    throw new SkywrightError("argument", `expected a number, not ${value}`);
  return value;
}

export class Calls {
  #host: Host | undefined;

  constructor(host: Host) {
    this.#host = host;
  }

  use<T>(work: (host: Host) => T): T {
    const host = this.#host;
    if (!host) throw new SkywrightError("argument", "this world has been closed");
    return guarded(() => work(host));
  }

  call<T>(group: Group, name: string, ...values: unknown[]): T {
    const call = JSON.stringify(variant(name, values), refuseNonFinite);
    return JSON.parse(this.use((host) => host.call(group, call)));
  }

  close(): void {
    this.#host?.free();
    this.#host = undefined;
  }
}
