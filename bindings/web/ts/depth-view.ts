import type { Camera, Hit, PainterCalls, Report, Sprite } from "./protocol.js";
import { type AnySession, Remote } from "./remote.js";
import type { Session } from "./session.js";

/** One frame. Hand its bitmap to a canvas, or close it. */
export interface Picture extends Report {
  bitmap: ImageBitmap;
}

/** Draws a session as the editor's preview does, in a worker of its own, for any engine or a plain canvas. */
export class DepthView {
  /** Change it freely. It starts on foot, on the world's starting tile. */
  readonly camera: Camera;
  readonly #session: AnySession;
  readonly #remote: Remote<PainterCalls>;
  #images = 0;
  #lastDrawn = 0;
  /** Calls that the next frame waits for, and whose errors it throws. */
  #before: Promise<unknown>[] = [];

  private constructor(session: AnySession) {
    const worker = new Worker(new URL("./painter.js", import.meta.url), { type: "module", name: "Skywright view" });
    this.#session = session;
    this.#remote = new Remote(session, worker, "the depth view");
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
  }

  static async open<Types>(session: Session<Types>): Promise<DepthView> {
    const view = new DepthView(session);
    await view.#remote.open();
    return view;
  }

  #beforeNextFrame(call: Promise<unknown>): void {
    call.catch(() => {});
    this.#before.push(call);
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
    this.#beforeNextFrame(this.#remote.sync());
    const now = performance.now();
    const seconds = (now - this.#lastDrawn) / 1000;
    this.#lastDrawn = now;
    const { sprites = [], waits = false } = options;
    const drawn = this.#remote.call("draw", {
      size: [width, height],
      camera: this.camera,
      moment: this.#session.calls.call("game", "moment"),
      sprites,
      seconds,
      waits,
    });
    const [picture] = await Promise.all([drawn, ...this.#before.splice(0)]);
    return picture;
  }

  /** Gives the number by which a sprite names an image. */
  addImage(image: ImageData): number {
    this.#beforeNextFrame(this.#remote.call("addImage", ++this.#images, image));
    return this.#images;
  }

  removeImage(image: number): void {
    this.#beforeNextFrame(this.#remote.call("removeImage", image));
  }

  /** What the last frame showed at a pixel. */
  pick(x: number, y: number): Promise<Hit | null> {
    return this.#remote.call("pick", x, y);
  }

  /** Stops its worker. */
  close(): void {
    this.#remote.close();
  }
}
