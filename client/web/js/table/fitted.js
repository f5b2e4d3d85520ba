// Shows as many whole notices as fit over the roads, and a button for the rest.

import { html, useLayoutEffect, useRef, useState } from "../../vendor/preact.js";
import { fill, words } from "../words/language.js";

/** Where it will lie once it has risen into place. @param {HTMLElement} box */
const bottomOf = (box) => box.offsetTop + box.offsetHeight;

/** The first always shows. Returns how many are held back. @param {HTMLElement} room @param {boolean} all */
function holdBack(room, all) {
  /** @type {HTMLElement[]} */
  const notices = Array.from(room.querySelectorAll(".knock, .notice"));
  for (const notice of notices) notice.classList.remove("held-back");
  if (all || notices.length < 2) return 0;
  const beyond = notices.slice(1).filter((one) => bottomOf(one) > bottomOf(room));
  for (const notice of beyond) notice.classList.add("held-back");
  return beyond.length;
}

/** @param {{ children: unknown }} props */
export function Fitted({ children }) {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  const [heldBack, setHeldBack] = useState(0);
  const [all, setAll] = useState(false);
  useLayoutEffect(() => {
    const room = /** @type {HTMLElement} */ (element.current);
    // Asking for all of them does not let later ones cover the cards.
    const asked = new Set(room.querySelectorAll(".notice"));
    function fit() {
      if ([...room.querySelectorAll(".notice")].some((one) => !asked.has(one))) setAll(false);
      setHeldBack(holdBack(room, all));
    }
    const [changes, sizes] = [new MutationObserver(fit), new ResizeObserver(fit)];
    changes.observe(room, { subtree: true, childList: true, characterData: true });
    sizes.observe(room);
    return () => {
      changes.disconnect();
      sizes.disconnect();
    };
  }, [all]);
  return html`<div class="news" role="alert" ref=${element}>
    ${children}
    ${heldBack > 0 && html`<button class="more-notices" onClick=${() => setAll(true)}>${fill(words.moreNotices, heldBack)}</button>`}
  </div>`;
}
