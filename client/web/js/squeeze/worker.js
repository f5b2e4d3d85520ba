// Paints the peeled card off the page's own thread, where nothing that the page does can delay it.

import { paint } from "./painter.js";

/** @type {ReturnType<typeof paint> | undefined} */
let obey;

addEventListener("message", ({ data }) => {
  if ("canvas" in data) obey = paint(data, (fold) => postMessage(fold));
  else obey?.(data);
});

// A browser that cannot draw in a worker stops here, and its page does the painting.
if (new OffscreenCanvas(1, 1).getContext("2d")) requestAnimationFrame(() => postMessage("ready"));
