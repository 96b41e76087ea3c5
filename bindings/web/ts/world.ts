import { type Bytes, Calls, copyOf } from "./calls.js";
import { guarded } from "./error.js";
import { Host } from "./generated/module.js";
import { WorldMap } from "./map.js";
import { loadModule } from "./module.js";
import { Session } from "./session.js";
import type { AnyEntityTypes } from "./types.js";

/** A world as its designer left it. */
export class World<Types = AnyEntityTypes> extends WorldMap<Types> {
  /** Starts a game, or continues one from what `Session.save` gave. Each game has its own changes. */
  play(save?: Bytes): Session<Types> {
    return new Session(
      new Calls(this.calls.use((host) => host.play(save === undefined ? save : copyOf(save)))),
      this.file,
    );
  }
}

/** Opens a `.skyworld` file, and checks that none of it is damaged. Errors call it `name`. */
export async function openWorld<Types = AnyEntityTypes>(bytes: Bytes, name = "the bundle"): Promise<World<Types>> {
  const file = { name, bytes: copyOf(bytes) };
  await loadModule();
  return new World(new Calls(guarded(() => new Host(name, file.bytes))), file);
}
