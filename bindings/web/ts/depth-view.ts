import { SkywrightError } from "./error.js";
import { Updates } from "./generated/module.js";
import { loadModule } from "./module.js";
import type { Camera, Hit, Reply, Report, Sprite, WorkerCalls } from "./protocol.js";
import type { Session } from "./session.js";

/** One frame. Hand its bitmap to a canvas, or close it. */
export interface Picture extends Report {
  bitmap: ImageBitmap;
}

type AnySession = Pick<Session, "calls" | "file" | "start">;

/** Draws a session as the editor's preview does, in a worker of its own, for any engine or a plain canvas. */
export class DepthView {
  /** Change it freely. It starts on foot, on the world's starting tile. */
  readonly camera: Camera;
  readonly #session: AnySession;
  readonly #worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module", name: "Skywright" });
  readonly #waiting: ((reply: Reply) => void)[] = [];
  readonly #updates = new Updates();
  #file: AnySession["file"];
  #stopped: Reply | undefined;
  #images = 0;
  #lastDrawn = 0;
  /** Calls that the next frame waits for, and whose errors it throws. */
  #before: Promise<void>[] = [];

  private constructor(session: AnySession) {
    this.#session = session;
    this.#file = session.file;
    const [x, y] = session.start;
    this.camera = {
      x: x + 0.5,
      y: y + 0.5,
      altitude: 0,
      onFoot: true,
      heading: 0,
      vessel: null,
      avatar: true,
      fog: "off",
      groundScope: false,
      cabin: false,
      zoom: 1,
    };
    this.#worker.addEventListener("message", ({ data }) => this.#waiting.shift()?.(data));
    this.#worker.addEventListener("error", ({ message }) =>
      this.#stop(`its worker has failed: ${message ?? "it could not be loaded"}`),
    );
  }

  static async open<Types>(session: Session<Types>): Promise<DepthView> {
    const module = await loadModule();
    const view = new DepthView(session);
    try {
      await view.#call("open", module, view.#file.name, view.#file.bytes);
    } catch (error) {
      view.close();
      throw error;
    }
    return view;
  }

  async #call<Name extends keyof WorkerCalls>(
    name: Name,
    ...values: Parameters<WorkerCalls[Name]>
  ): Promise<ReturnType<WorkerCalls[Name]>> {
    if (!this.#stopped) this.#worker.postMessage({ name, values }, []);
    const reply = this.#stopped ?? (await new Promise<Reply>((resolve) => this.#waiting.push(resolve)));
    if ("kind" in reply) throw new SkywrightError(reply.kind, reply.message);
    return reply.value as ReturnType<WorkerCalls[Name]>;
  }

  #beforeNextFrame(call: Promise<void>): void {
    call.catch(() => {});
    this.#before.push(call);
  }

  #stop(cause: string): void {
    const reply = (this.#stopped ??= { kind: "device", message: `the depth view has stopped, because ${cause}` });
    this.#worker.terminate();
    for (const resolve of this.#waiting.splice(0)) resolve(reply);
  }

  /**
   * Draws the camera's view of the session as it is now. New ground shows when it is ready, unless the frame `waits`
   * for it. Ask for the next frame when this one has come.
   */
  async draw(
    width: number,
    height: number,
    options: { sprites?: readonly Sprite[]; waits?: boolean } = {},
  ): Promise<Picture> {
    const { calls, file } = this.#session;
    if (file !== this.#file) this.#beforeNextFrame(this.#call("reload", file.name, file.bytes));
    this.#file = file;
    const update = calls.use((host) => this.#updates.take(host));
    if (update !== undefined) this.#beforeNextFrame(this.#call("follow", update));
    const now = performance.now();
    const seconds = (now - this.#lastDrawn) / 1000;
    this.#lastDrawn = now;
    const { sprites = [], waits = false } = options;
    const drawn = this.#call("draw", {
      size: [width, height],
      camera: this.camera,
      moment: calls.call("game", "moment"),
      sprites,
      seconds,
      waits,
    });
    const [picture] = await Promise.all([drawn, ...this.#before.splice(0)]);
    return picture;
  }

  /** Gives the number by which a sprite names an image. */
  addImage(image: ImageData): number {
    this.#beforeNextFrame(this.#call("addImage", ++this.#images, image));
    return this.#images;
  }

  removeImage(image: number): void {
    this.#beforeNextFrame(this.#call("removeImage", image));
  }

  /** What the last frame showed at a pixel. */
  pick(x: number, y: number): Promise<Hit | null> {
    return this.#call("pick", x, y);
  }

  /** Stops its worker. */
  close(): void {
    this.#stop("it was closed");
  }
}
