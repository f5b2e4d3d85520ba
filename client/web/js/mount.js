// Draws a page, and draws it again when told that something changed.

import { render } from "../vendor/preact.js";
import { onLanguageChange, words } from "./words/language.js";

const LONGEST_WAIT_MS = 100;
const ACTS = ["pointerdown", "pointermove", "pointerup", "click", "keydown", "input", "submit"];

/** News comes in bursts, so it is drawn once, for the next frame. What a person does is drawn at
 * once, since their next key may be meant for it. So is everything in a tab that has no frames.
 * @param {() => import("preact").ComponentChild} page @param {() => string} title */
export function mount(page, title) {
  const root = document.body.appendChild(document.createElement("div"));
  root.className = "page";
  let stale = false;
  let urgent = true;
  function draw() {
    if (!stale) return;
    stale = urgent = false;
    document.title = `${title()} · ${words.baccarat}`;
    render(page(), root);
  }
  function drawSoon() {
    requestAnimationFrame(draw);
    // A busy device may put its frame off, and no step of the show must be skipped for that.
    setTimeout(draw, LONGEST_WAIT_MS);
  }
  function redraw() {
    if (!words) return;
    if (urgent || document.hidden) queueMicrotask(draw);
    else if (!stale) drawSoon();
    stale = true;
  }
  function hurry() {
    urgent = true;
  }
  for (const act of ACTS) addEventListener(act, hurry, { capture: true, passive: true });
  onLanguageChange(redraw);
  redraw();
  return redraw;
}
