// The worker that composes, bakes and draws a depth view.

import { Device } from "./device.js";
import { Painter, initSync } from "./generated/module.js";
import type { PainterCalls } from "./protocol.js";
import { serve } from "./serve.js";

/** Milliseconds of preparing new ground before it looks for a frame to draw. */
const SLICE = 3;

let device: Device;
let painter: Painter;

// A timer would wait 4 ms between slices.
const slices = new MessageChannel();
let isPreparing = false;
slices.port1.addEventListener("message", () => {
  const end = performance.now() + SLICE;
  do isPreparing = painter.prepare(device);
  while (isPreparing && performance.now() < end);
  if (isPreparing) slices.port2.postMessage(null);
});
slices.port1.start();

serve<PainterCalls>({
  open(module, name, bytes) {
    initSync({ module });
    device = new Device();
    painter = new Painter(name, bytes, device.isSoftware);
  },
  reload: (name, bytes) => painter.reload(name, bytes),
  follow: (update) => painter.follow(update),
  addImage: (id, { width, height, data }) => painter.addImage(id, width, height, new Uint8Array(data.buffer)),
  removeImage: (id) => painter.removeImage(id),
  pick: (x, y) => JSON.parse(painter.pick(x, y)),
  draw(shot) {
    if (device.isLost) {
      device = new Device();
      painter.restart(device.isSoftware);
    }
    device.resize(...shot.size);
    const report = JSON.parse(painter.draw(JSON.stringify(shot), device));
    if (!isPreparing) slices.port2.postMessage(null);
    isPreparing = true;
    return { ...report, bitmap: device.present() };
  },
});
