// A link to pass on: shown, copied, or given to the device's own way of sharing.

import { html, useRef, useState } from "../../vendor/preact.js";
import { words } from "../words/language.js";

/** @param {{ url: string, label: string }} props */
export function CopyLink({ url, label }) {
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [copied, setCopied] = useState("");
  // The newer clipboard API is missing on plain HTTP.
  function copy() {
    field.current?.select();
    if (document.execCommand("copy")) setCopied(url);
  }
  const share = () => navigator.share({ url }).catch(() => {});
  return html`<div class="copy-link">
    <input ref=${field} readonly value=${url} aria-label=${label} onFocus=${() => field.current?.select()} />
    <div class="choices">
      <button class="button primary" onClick=${copy} aria-live="polite">${copied === url ? words.copied : words.copyLink}</button>
      ${"share" in navigator && html`<button class="button" onClick=${share}>${words.share}</button>`}
    </div>
  </div>`;
}
