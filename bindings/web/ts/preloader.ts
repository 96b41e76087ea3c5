import { SkywrightError } from "./error.js";
import type { ComposerCalls } from "./protocol.js";
import { type AnySession, Remote } from "./remote.js";
import type { Session } from "./session.js";

/** A row of the ring round a player. With more at once, a fast player would wait behind chunks that they have left. */
const BATCH = 5;

/**
 * Composes a session's chunks in a worker, one chunk ahead of each player and scope, so that new ground costs the page
 * next to nothing. The Phaser plugin has its own.
 */
export class Preloader {
  readonly #session: AnySession;
  readonly #remote: Remote<ComposerCalls>;
  #updating: Promise<void> | undefined;
  #isClosed = false;

  private constructor(session: AnySession) {
    const worker = new Worker(new URL("./composer.js", import.meta.url), { type: "module", name: "Skywright chunks" });
    this.#session = session;
    this.#remote = new Remote(session, worker, "the preloader");
  }

  static async open<Types>(session: Session<Types>): Promise<Preloader> {
    const preloader = new Preloader(session);
    await preloader.#remote.open();
    return preloader;
  }

  /** Call it in every frame. It resolves when every chunk that lies ahead has arrived, and need not be waited for. */
  update(): Promise<void> {
    return (this.#updating ??= this.#fetchAll()
      .catch((error: unknown) => {
        if (!this.#isClosed) throw error;
      })
      .finally(() => (this.#updating = undefined)));
  }

  async #fetchAll(): Promise<void> {
    while (!this.#isClosed) {
      const requests = this.#session.calls.call<unknown[]>("game", "requestChunks", BATCH);
      if (requests.length === 0) return;
      await Promise.all([this.#remote.sync(), ...requests.map((request) => this.#fetch(request))]);
    }
  }

  async #fetch(request: unknown): Promise<void> {
    try {
      const bytes = await this.#remote.call("prepare", request);
      this.#session.calls.use((host) => host.receiveChunk(bytes));
    } catch (error) {
      // The session reports a chunk that cannot be read, if it ever needs it.
      if (!(error instanceof SkywrightError && error.kind === "load")) throw error;
    }
  }

  /** Stops its worker. */
  close(): void {
    this.#isClosed = true;
    this.#remote.close();
  }
}
