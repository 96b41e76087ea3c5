// A worker's end of a `Remote`.

import { SkywrightError, guarded } from "./error.js";
import type { ReplicaCalls, Reply } from "./protocol.js";

function answer(call: () => unknown): Reply {
  try {
    return { value: guarded(call) };
  } catch (error) {
    return error instanceof SkywrightError
      ? { kind: error.kind, message: error.message }
      : { kind: "device", message: String(error) };
  }
}

/** The parts of an answer that are handed over, and not copied. */
function transferables(value: unknown): Transferable[] {
  if (value instanceof Uint8Array) return [value.buffer];
  return Object.values(value ?? {}).filter((part) => part instanceof ImageBitmap);
}

/** Answers the page's calls, in order. */
export function serve<Calls>(calls: Calls & ReplicaCalls): void {
  addEventListener("message", ({ data }: MessageEvent<{ name: keyof Calls; values: unknown[] }>) => {
    const reply = answer(() => Reflect.apply(calls[data.name] as () => unknown, calls, data.values));
    postMessage(reply, { transfer: "value" in reply ? transferables(reply.value) : [] });
  });
}
