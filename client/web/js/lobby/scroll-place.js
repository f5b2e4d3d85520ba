// Where the visitor was in the lobby. The browser cannot go back there by itself, because the
// tables arrive after the page, and those above may have come and gone.

import { recall, remember } from "../memory.js";

const KEY = "lobby.place";
const HOLD_MS = 3000;

/** @returns {HTMLElement[]} */
const listings = () => Array.from(document.querySelectorAll(".listing"));
/** @param {Element} element */
const topOf = (element) => element.getBoundingClientRect().top;

/** @type {{ y: number, table?: string, top: number } | null} */
let unfinished = JSON.parse(recall(KEY, "sessionStorage") ?? "null");

history.scrollRestoration = "manual";
addEventListener("pagehide", () => {
  if (unfinished) return;
  const first = listings().find((one) => topOf(one) >= 0);
  const place = { y: scrollY, table: first?.dataset.table, top: first && topOf(first) };
  remember(KEY, scrollY ? JSON.stringify(place) : null, "sessionStorage");
});

/** Call once the tables are drawn. The place is held while what is above them arrives. */
export function returnToPlace() {
  if (!unfinished) return;
  const { y, table, top } = unfinished;
  unfinished = null;
  function hold() {
    const first = listings().find(({ dataset }) => dataset.table === table);
    scrollTo(0, first ? scrollY + topOf(first) - top : y);
  }
  hold();
  const observer = new ResizeObserver(hold);
  observer.observe(document.body);
  const letGo = () => observer.disconnect();
  for (const act of ["pointerdown", "wheel", "keydown"])
    addEventListener(act, letGo, { once: true });
  setTimeout(letGo, HOLD_MS);
}
