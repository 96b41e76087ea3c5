// The page's end of a worker that keeps a copy of a session's world. `serve.ts` is the other.

import { SkywrightError } from "./error.js";
import { Updates } from "./generated/module.js";
import { loadModule } from "./module.js";
import type { ReplicaCalls, Reply } from "./protocol.js";
import type { Session } from "./session.js";

export type AnySession = Pick<Session, "calls" | "file" | "start">;
type Call = (...values: never[]) => unknown;

export class Remote<Calls extends Record<keyof Calls, Call>> {
  readonly #session: AnySession;
  readonly #worker: Worker;
  readonly #owner: string;
  readonly #waiting: ((reply: Reply) => void)[] = [];
  readonly #updates = new Updates();
  #file: AnySession["file"];
  #stopped: Reply | undefined;

  /** Errors call what it works for `owner`. */
  constructor(session: AnySession, worker: Worker, owner: string) {
    this.#session = session;
    this.#worker = worker;
    this.#owner = owner;
    this.#file = session.file;
    worker.addEventListener("message", ({ data }) => this.#waiting.shift()?.(data));
    worker.addEventListener("error", ({ message }) =>
      this.#stop(`its worker has failed: ${message ?? "it could not be loaded"}`),
    );
  }

  async open(): Promise<void> {
    try {
      await this.#send("open", [await loadModule(), this.#file.name, this.#file.bytes]);
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** Sends what has changed in the session. A later call sees that, without waiting for this one. */
  sync(): Promise<unknown> {
    const { calls, file } = this.#session;
    const reloaded = file !== this.#file && this.#send("reload", [file.name, file.bytes]);
    this.#file = file;
    const update = calls.use((host) => this.#updates.take(host));
    return Promise.all([reloaded, update !== undefined && this.#send("follow", [update])]);
  }

  call<Name extends keyof Calls>(name: Name, ...values: Parameters<Calls[Name]>): Promise<ReturnType<Calls[Name]>> {
    return this.#send(name, values) as Promise<ReturnType<Calls[Name]>>;
  }

  async #send(name: keyof Calls | keyof ReplicaCalls, values: unknown[]): Promise<unknown> {
    if (!this.#stopped) this.#worker.postMessage({ name, values }, []);
    const reply = this.#stopped ?? (await new Promise<Reply>((resolve) => this.#waiting.push(resolve)));
    if ("kind" in reply) throw new SkywrightError(reply.kind, reply.message);
    return reply.value;
  }

  #stop(cause: string): void {
    const reply = (this.#stopped ??= { kind: "device", message: `${this.#owner} has stopped, because ${cause}` });
    this.#worker.terminate();
    for (const resolve of this.#waiting.splice(0)) resolve(reply);
  }

  close(): void {
    this.#stop("it was closed");
  }
}
