// It imports only Phaser's types, so it works with whichever Phaser a game has loaded, in whichever way.

import type { Bytes } from "../calls.js";
import { DepthView, type Picture } from "../depth-view.js";
import { SkywrightError } from "../error.js";
import type { Player } from "../player.js";
import { Preloader } from "../preloader.js";
import type { Camera, Hit } from "../protocol.js";
import type { Session } from "../session.js";
import type { AnyEntityTypes } from "../types.js";
import { openWorld } from "../world.js";
import { Collisions, bodyOf } from "./arcade.js";
import { Follower } from "./follower.js";
import type { Placeable, Placement } from "./placement.js";
import { Screen } from "./screen.js";
import { Sprites } from "./sprites.js";

declare global {
  namespace Phaser {
    interface Scene {
      skywright: SkywrightPlugin;
    }
  }
}

/** The event that the Vite plugin sends the page after each export. */
const EXPORTED = "skywright:exported";

interface Opened<Types> {
  session: Session<Types>;
  view: DepthView;
  preloader: Preloader;
  sprites: Sprites;
  url: URL | undefined;
}

let files = 0;

/**
 * A scene's `skywright`. It plays a session, and draws it behind the scene's own game objects.
 *
 * The scene's `events` get each of the session's as `skywright:` and its type, and also `skywright:reloaded` and
 * `skywright:error`.
 */
export class SkywrightPlugin<Types = AnyEntityTypes> {
  /** The session's seconds to one real second. With 0, vessels, traffic and animated tiles stand still. */
  timeScale = 1;
  /** Whether the main camera scrolls and zooms with the view, so that ordinary game objects lie on the walker's floor or the street. */
  movesCamera = true;
  readonly #scene: Phaser.Scene;
  readonly #screen: Screen;
  readonly #collisions: Collisions;
  readonly #placed = new Map<Placeable, Placement>();
  #opened: Opened<Types> | undefined;
  #failure: unknown;
  #follower: Follower | undefined;
  #shown: (Picture & { level: number }) | undefined;
  #drawing: Promise<void> | undefined;
  #lastError = "";
  /** It grows each time that a world is closed, so that work which was begun before is dropped. */
  #generation = 0;
  #reloading = Promise.resolve();

  constructor(scene: Phaser.Scene) {
    this.#scene = scene;
    this.#screen = new Screen(scene);
    this.#collisions = new Collisions(scene);
    const { events } = scene.sys;
    events.on("preupdate", (_: number, milliseconds: number) =>
      this.#attempt(() => this.#advance(milliseconds / 1000)),
    );
    events.on("prerender", () => this.#attempt(() => this.#prerender()));
    events.on("shutdown", () => this.close());
    events.once("destroy", () => this.close());
  }

  /** Call it in `preload`. The world is open by `create`, and continues from a save if one is given. */
  load(url: string, save?: Bytes): void {
    const loader = this.#scene.load;
    loader.once("addfile", (...[, , , file]: [string, string, unknown, Phaser.Loader.File]) => {
      file.addToCache = () => {};
      this.#failure = new SkywrightError("load", `${url} could not be downloaded`);
      file.onProcess = () => {
        const opening = this.#open(file.xhrLoader?.response, url, save, new URL(file.src, document.baseURI));
        opening.then(
          () => file.loader && file.onProcessComplete(),
          (error: unknown) => {
            this.#report((this.#failure = error));
            if (file.loader) file.onProcessError();
          },
        );
      };
    });
    loader.binary(`skywright bundle ${++files}`, url);
  }

  /** Opens a world from its bytes, in place of `load`. */
  open(bytes: Bytes, save?: Bytes): Promise<void> {
    return this.#open(bytes, "the bundle", save, undefined);
  }

  async #open(bytes: Bytes, name: string, save: Bytes | undefined, url: URL | undefined): Promise<void> {
    this.close();
    const generation = this.#generation;
    const world = await openWorld<Types>(bytes, name);
    const session = world.play(save);
    world.close();
    const workers = [DepthView.open(session), Preloader.open(session)] as const;
    const discard = (): void => {
      for (const opening of workers) opening.then((worker) => worker.close()).catch(() => {});
      session.close();
    };
    const [view, preloader] = await Promise.all(workers).catch((error: unknown) => {
      discard();
      throw error;
    });
    if (generation !== this.#generation) return discard();
    this.#opened = { session, view, preloader, sprites: new Sprites(view), url };
    this.#failure = undefined;
    addEventListener(EXPORTED, this.#hearExport);
  }

  /** Stops drawing, and frees the world. A scene that shuts down does this itself. */
  close(): void {
    this.#generation++;
    removeEventListener(EXPORTED, this.#hearExport);
    for (const object of this.#placed.keys()) this.remove(object);
    this.#screen.destroy();
    this.#opened?.view.close();
    this.#opened?.preloader.close();
    this.#opened?.session.close();
    this.#opened = this.#follower = this.#shown = this.#drawing = undefined;
  }

  get #world(): Opened<Types> {
    if (this.#opened) return this.#opened;
    throw (
      this.#failure ?? new SkywrightError("argument", "no world is open: call skywright.load in the scene's preload")
    );
  }

  /** If the world could not be loaded, this throws the reason. */
  get session(): Session<Types> {
    return this.#world.session;
  }

  /** Set its position and altitude to fly, or let `follow` do that. */
  get camera(): Camera {
    return this.#world.view.camera;
  }

  /** Draws a game object in the depth view, among the world's entities, until it is removed or destroyed. */
  add(object: Placeable, where: Partial<Placement> = {}): Placement {
    if (where.collides) bodyOf(object);
    const known = this.#placed.get(object);
    if (known) return Object.assign(known, where);
    const placement = { floor: 0, flies: false, glows: false, collides: false, vessel: null, ...where };
    this.#placed.set(object, placement);
    object.cameraFilter = ~0;
    object.once("destroy", this.remove, this);
    return placement;
  }

  /** Gives a game object back to Phaser to draw. */
  remove(object: Placeable): void {
    if (!this.#placed.delete(object)) return;
    this.#collisions.remove(object);
    if (this.#follower?.walker?.object === object) this.follow(this.#follower.player);
    object.cameraFilter = 0;
    object.off("destroy", this.remove, this);
  }

  /** Call it after painting on a canvas texture that is in the view. */
  refreshTextures(): void {
    this.#world.sprites.forget();
  }

  /**
   * Keeps the camera on a player, or with null lets it go. A `walker` is a game object with an Arcade body. It collides
   * on the player's floor, carries the player with it, and is hidden while they are in the air.
   */
  follow(player: Player | null, walker?: Placeable): void {
    const carried = player && walker ? { object: walker, placement: this.add(walker, { collides: true }) } : undefined;
    this.#follower = player ? new Follower(player, carried) : undefined;
    if (this.#opened) this.#follower?.update(this.camera, this.session.tileSize, Infinity);
  }

  /** Where a point of the world, in tiles, is in the picture that is showing, and the pixels to a tile there. */
  toScreen(x: number, y: number, floor = 0): { x: number; y: number; scale: number } | null {
    if (!this.#shown) return null;
    const { centre, scale: street, perFloor } = this.#shown;
    const [width, height] = this.session.size;
    const scale = street * perFloor ** floor;
    const nearest = (tiles: number, side: number): number => (tiles - side * Math.round(tiles / side)) * scale;
    const camera = this.#scene.cameras.main;
    return {
      x: camera.centerX + nearest(x - centre[0], width),
      y: camera.centerY + nearest(y - centre[1], height),
      scale,
    };
  }

  /** The tile, the floor and the entity that show at a pixel, such as a pointer's. */
  pick(x: number, y: number): Promise<Hit | null> {
    const camera = this.#scene.cameras.main;
    return this.#world.view.pick(x - camera.x, y - camera.y);
  }

  /** Resolves when the whole of the camera's view is showing, with no ground left to prepare. Use it after a jump. */
  async settle(): Promise<void> {
    while (this.#drawing) await this.#drawing;
    await Promise.all([this.#draw(true), this.#world.preloader.update()]);
  }

  /** Goes on in a later export. With no bytes, it downloads the file again. */
  async reload(bytes?: Bytes): Promise<void> {
    const { session, url } = this.#world;
    const download = async (): Promise<ArrayBuffer> => {
      const response = url && (await fetch(url, { cache: "no-store" }));
      if (!response?.ok) throw new SkywrightError("load", `${url ?? "the bundle"} could not be downloaded`);
      return response.arrayBuffer();
    };
    session.reload(bytes ?? (await download()));
    this.#scene.sys.events.emit("skywright:reloaded");
  }

  /** Exports are taken in one at a time, so that a slow download cannot undo a later one. */
  readonly #hearExport = (event: Event): void => {
    if (!(event instanceof CustomEvent) || event.detail !== this.#opened?.url?.pathname) return;
    this.#reloading = this.#reloading.then(() => this.reload()).catch((error: unknown) => this.#report(error));
  };

  #advance(seconds: number): void {
    const { session, preloader } = this.#world;
    preloader.update().catch((error: unknown) => this.#report(error));
    session.advance(seconds * this.timeScale);
    this.#follower?.update(this.camera, session.tileSize, seconds);
    for (const event of session.takeEvents()) {
      if (event.type === "changed") this.#collisions.forget();
      this.#scene.sys.events.emit(`skywright:${event.type}`, event);
    }
    for (const [object, placement] of this.#placed) this.#collisions.update(session, object, placement);
  }

  #prerender(): void {
    // The first picture waits for its ground, so that the world does not appear piece by piece.
    if (!this.#drawing) this.#draw(!this.#shown).catch((error: unknown) => this.#report(error));
    const camera = this.#scene.cameras.main;
    if (this.#shown && this.movesCamera) {
      const { centre, scale, perFloor, level } = this.#shown;
      const { tileSize } = this.session;
      camera.setZoom((scale * perFloor ** level) / tileSize).centerOn(centre[0] * tileSize, centre[1] * tileSize);
    }
    this.#screen.fit(camera);
  }

  async #draw(waits: boolean): Promise<void> {
    const { session, view, sprites } = this.#world;
    const generation = this.#generation;
    const { width, height } = this.#scene.cameras.main;
    this.#follower?.update(view.camera, session.tileSize, 0);
    const level = view.camera.onFoot ? Math.round(view.camera.altitude) : 0;
    const drawn = view.draw(Math.max(1, Math.round(width)), Math.max(1, Math.round(height)), {
      sprites: sprites.list(this.#placed, session.tileSize),
      waits,
    });
    const showing = drawn.then((picture) => {
      if (generation !== this.#generation) return picture.bitmap.close();
      this.#screen.show(picture);
      this.#shown = { ...picture, level };
      if (picture.error) this.#report(new SkywrightError("load", picture.error));
    });
    const finish = (): void => {
      if (generation === this.#generation) this.#drawing = undefined;
    };
    this.#drawing = showing.then(finish, finish);
    await showing.catch((error: unknown) => {
      if (generation === this.#generation) throw error;
    });
  }

  /** An exception in a scene's event would stop the whole game. */
  #attempt(work: () => void): void {
    try {
      if (this.#opened) work();
    } catch (error) {
      if (!(error instanceof SkywrightError)) throw error;
      this.#report(error);
    }
  }

  /** A fault that lasts is reported once, and not in every frame. */
  #report(error: unknown): void {
    if (String(error) === this.#lastError) return;
    this.#lastError = String(error);
    if (!this.#scene.sys.events.emit("skywright:error", error)) console.error(error);
  }
}

/** Put it in a game's `plugins.scene` list, and each scene has a `skywright`. */
export const skywrightPlugin = { key: "SkywrightPlugin", plugin: SkywrightPlugin, mapping: "skywright" };
