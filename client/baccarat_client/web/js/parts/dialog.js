// A modal panel. Without `onClose` it has to be answered.

import { html, useLayoutEffect, useRef } from "../../vendor/preact.js";
import { words } from "../words/language.js";
import { Icon } from "./icon.js";

/** @param {{ title: string, onClose?: () => void, children: unknown }} props */
export function Dialog({ title, onClose, children }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => dialog.current?.showModal(), []);
  // Closing the element itself is what gives the focus back to where it was.
  const close = () => dialog.current?.close();
  return html`<dialog ref=${dialog} aria-label=${title}
      onClose=${onClose ?? (() => dialog.current?.showModal())}
      onClick=${(/** @type {Event} */ { target }) => onClose && target === dialog.current && close()}>
    <header>
      <h2>${title}</h2>
      ${onClose && html`<button class="tool" aria-label=${words.close} onClick=${close}><${Icon} name="close" /></button>`}
    </header>
    <div class="dialog-body" tabindex="0">${children}</div>
  </dialog>`;
}

/** A submit handler that is given the text of the form's one field.
 * @param {(text: string) => void} take */
export const onAnswer = (take) => (/** @type {SubmitEvent} */ event) => {
  event.preventDefault();
  take(/** @type {HTMLFormElement} */ (event.target).answer.value);
};
