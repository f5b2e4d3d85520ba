// The lobby's way to a table of one's own.

import { html, useState } from "../../vendor/preact.js";
import { OnDemand, withStyles } from "../parts/on-demand.js";
import { words } from "../words/language.js";

const loadForm = async () =>
  (await withStyles("owner", import("../owner/start-form.js"))).StartForm;

/** @param {{ connection: import("../wire/connection.js").Connection,
 *   identity: import("../wire/identity.js").Identity }} props */
export function StartTable(props) {
  const [isOpen, setOpen] = useState(false);
  return html`<div class="start-table">
      <button class="button primary" onClick=${() => setOpen(true)}>${words.startTable}</button>
      <p class="aside">${words.startTableHint}</p>
    </div>
    ${isOpen && html`<${OnDemand} load=${loadForm} online=${props.connection.live} ...${props} onClose=${() => setOpen(false)} />`}`;
}
