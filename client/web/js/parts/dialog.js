// A modal panel. Without `onClose` it has to be answered.

import { html, useLayoutEffect, useRef } from "../../vendor/preact.js";
import { words } from "../words/language.js";
import { Icon } from "./icon.js";

const TAB_STOPS = "a[href], button:not(:disabled), input, [tabindex='0']";

/** Safari 15.0 has no showModal, so the backdrop and the focus are managed here.
 * @param {{ title: string, narrow?: boolean, tall?: boolean, back?: [string, () => void],
 *   onClose?: () => void, children: unknown }} props */
export function Dialog({ title, narrow, tall, back, onClose, children }) {
  const dialog = useRef(/** @type {HTMLElement | null} */ (null));
  const pressedOutside = useRef(false);
  /** @param {string} selector @returns {HTMLElement[]} */
  const inside = (selector) => Array.from(dialog.current?.querySelectorAll(selector) ?? []);

  useLayoutEffect(() => {
    const opener = /** @type {HTMLElement | null} */ (document.activeElement);
    (inside("[autofocus]")[0] ?? inside(TAB_STOPS)[0]).focus();
    return () => opener?.focus();
  }, []);

  useLayoutEffect(() => {
    /** @param {KeyboardEvent} event */
    function onKey(event) {
      if (event.key === "Escape" && !event.isComposing) onClose?.();
      if (event.key !== "Tab") return;
      const stops = event.shiftKey ? inside(TAB_STOPS).reverse() : inside(TAB_STOPS);
      const place = stops.indexOf(/** @type {HTMLElement} */ (document.activeElement));
      event.preventDefault();
      stops[(place + 1) % stops.length].focus();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [onClose]);

  // Selecting text can end on the backdrop too, so the press must have started there. The second
  // half of the double click that opened the dialog lands there as well.
  /** @param {Event} down */
  function notePress({ target, currentTarget }) {
    pressedOutside.current = target === currentTarget;
  }
  /** @param {MouseEvent} click */
  const closeIfOutside = ({ target, currentTarget, detail }) =>
    pressedOutside.current && target === currentTarget && detail < 2 && onClose?.();

  return html`<div class="backdrop" onPointerDown=${notePress} onClick=${closeIfOutside}>
    <dialog ref=${dialog} open class=${narrow ? "narrow" : tall ? "tall" : ""} role="dialog" aria-modal="true" aria-label=${title}>
      <header>
        ${back && html`<button class="tool return" aria-label=${back[0]} onClick=${back[1]}><${Icon} name="back" /></button>`}
        <h2>${title}</h2>
        ${onClose && html`<button class="tool" aria-label=${words.close} onClick=${onClose}><${Icon} name="close" /></button>`}
      </header>
      <div class="dialog-body" tabindex="0">${children}</div>
    </dialog>
  </div>`;
}

/** A submit handler that is given the text of the form's one field.
 * @param {(text: string) => void} take */
export const onAnswer = (take) => (/** @type {SubmitEvent} */ event) => {
  event.preventDefault();
  take(/** @type {HTMLFormElement} */ (event.target).answer.value);
};
