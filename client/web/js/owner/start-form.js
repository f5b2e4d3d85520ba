// "Start a table", in the lobby.

import { html, useState } from "../../vendor/preact.js";
import { remember } from "../memory.js";
import { Dialog } from "../parts/dialog.js";
import { linkTo } from "../place.js";
import { words } from "../words/language.js";
import { ownerWords } from "../words/owner.js";
import { nameProblem } from "../words/phrases.js";
import { Problem, useOrders } from "./controls.js";
import { SettingsFields, TitleField, useTableOptions } from "./settings-fields.js";

/** @param {{ connection: import("../wire/connection.js").Connection,
 *   identity: import("../wire/identity.js").Identity, onClose: () => void }} props */
export function StartForm({ connection, identity, onClose }) {
  const options = useTableOptions(connection);
  const { send, refusal } = useOrders(connection);
  const [badName, setBadName] = useState(/** @type {Wire.Refusal | null} */ (null));
  const [title, setTitle] = useState("");
  const [edits, setEdits] = useState({});
  const [starting, setStarting] = useState(false);

  /** @param {SubmitEvent} event */
  async function start(event) {
    event.preventDefault();
    if (starting) return;
    setStarting(true);
    const name = /** @type {HTMLFormElement} */ (event.target).player?.value;
    setBadName(identity.player ? null : await identity.register(connection, name));
    const created = identity.player && (await send("create_table", { title, settings: edits }));
    if (!created) return setStarting(false);
    remember(`invite.${created.table}`, created.invite);
    remember("started", created.table, "sessionStorage");
    // Back may return to this page as it was left.
    addEventListener("pagehide", onClose, { once: true });
    location.assign(linkTo("table", { table: created.table }));
  }

  return html`<${Dialog} title=${words.startTable} onClose=${onClose}>
    <form class="owner" onSubmit=${start}>
      <div class="names">
        <${TitleField} title=${title} onChange=${setTitle} />
        ${!identity.player && html`<label>${words.yourName}<input name="player" required autocomplete="nickname" dir="auto" /></label>`}
      </div>
      ${options && html`<${SettingsFields} base=${options.settings} edits=${edits} options=${options} onChange=${setEdits} />`}
      <footer>
        ${badName ? html`<p class="warning" role="alert">${nameProblem(badName)}</p>` : html`<${Problem} refusal=${refusal} />`}
        <button class="button primary" aria-disabled=${starting}>${ownerWords().startAndInvite}</button>
      </footer>
    </form>
  <//>`;
}
