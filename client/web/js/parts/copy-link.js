// A link to pass on: shown, and copied at a press.

import { html, useRef, useState } from "../../vendor/preact.js";
import { words } from "../words/language.js";

/** @param {{ url: string, label: string, children?: unknown }} props */
export function CopyLink({ url, label, children }) {
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [copied, setCopied] = useState("");
  // The newer clipboard API is missing on plain HTTP.
  function copy() {
    field.current?.select();
    if (document.execCommand("copy")) setCopied(url);
  }
  return html`<div class="copy-link">
    <input ref=${field} readonly value=${url} aria-label=${label} onFocus=${() => field.current?.select()} />
    <div class="choices">
      <button class="button primary" onClick=${copy} aria-live="polite">${copied === url ? words.copied : words.copyLink}</button>
      ${children}
    </div>
  </div>`;
}
