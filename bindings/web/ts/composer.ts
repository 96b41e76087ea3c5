// The worker that composes a preloader's chunks.

import { Composer, initSync } from "./generated/module.js";
import type { ComposerCalls } from "./protocol.js";
import { serve } from "./serve.js";

let composer: Composer;

serve<ComposerCalls>({
  open(module, name, bytes) {
    initSync({ module });
    composer = new Composer(name, bytes);
  },
  reload: (name, bytes) => composer.reload(name, bytes),
  follow: (update) => composer.follow(update),
  prepare: (request) => composer.prepare(JSON.stringify(request)),
});
