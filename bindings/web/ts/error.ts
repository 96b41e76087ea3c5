/**
 * - `load`: a bundle or a save is damaged, or is not one.
 * - `missing`: a key or an id names nothing.
 * - `refused`: the rules do not allow it now. The message is for a player to read.
 * - `argument`: an argument has the wrong type, or is out of range.
 * - `device`: the browser cannot draw.
 */
export type ErrorKind = "load" | "missing" | "refused" | "argument" | "device";

/** What every call throws. A call that throws has changed nothing, and the world can still be used. */
export class SkywrightError extends Error {
  override readonly name = "SkywrightError";

  constructor(
    readonly kind: ErrorKind,
    message: string,
  ) {
    super(message);
  }
}

/** @internal Calls the module, which throws its errors as JSON text. */
export function guarded<T>(call: () => T): T {
  try {
    return call();
  } catch (thrown) {
    if (typeof thrown !== "string") throw thrown;
    const { kind, message }: SkywrightError = JSON.parse(thrown);
    throw new SkywrightError(kind, message);
  }
}
