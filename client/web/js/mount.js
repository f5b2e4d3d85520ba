// Draws a page, and draws it again when told that something changed.

import { render } from "../vendor/preact.js";
import { onLanguageChange, words } from "./words/language.js";

/** @param {() => import("preact").ComponentChild} page @param {() => string} title */
export function mount(page, title) {
  const root = document.body.appendChild(document.createElement("div"));
  root.className = "page";
  let due = false;
  function redraw() {
    if (due || !words) return;
    due = true;
    queueMicrotask(() => {
      due = false;
      document.title = `${title()} · ${words.baccarat}`;
      render(page(), root);
    });
  }
  onLanguageChange(redraw);
  redraw();
  return redraw;
}
