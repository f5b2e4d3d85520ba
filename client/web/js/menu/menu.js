// The menu under a player's name.

import { html, useState } from "../../vendor/preact.js";
import { Dialog, onAnswer } from "../parts/dialog.js";
import { Icon } from "../parts/icon.js";
import { idTag } from "../parts/name-tags.js";
import { fill, words } from "../words/language.js";
import { nameProblem } from "../words/phrases.js";
import { AnotherDevice, SignOut, WayBack } from "./devices.js";
import { Results } from "./results.js";
import { menuWords } from "./words.js";

/**
 * A table's page gives `here`, and the lobby its public `tables`. Results are read
 * again when `lastSettled` changes.
 * @typedef {{
 *   identity: import("../wire/identity.js").Identity,
 *   connection: import("../wire/connection.js").Connection,
 *   here?: Place,
 *   tables?: Place[],
 *   lastSettled?: number,
 *   onClose: () => void,
 * }} Props
 * @typedef {{ table: string, title?: string | null }} Place
 * @typedef {Props & { player: Wire.Welcome }} PageProps
 */

const PAGES = {
  results: Results,
  rename: Rename,
  device: AnotherDevice,
  wayBack: WayBack,
  signOut: SignOut,
};

/** @param {Props} props */
export function Menu(props) {
  const [page, setPage] = useState(/** @type {keyof typeof PAGES | null} */ (null));
  const { identity, onClose } = props;
  const said = menuWords();
  if (page) {
    return html`<${Dialog} key=${page} title=${said[page]} narrow=${page !== "results"}
        back=${[said.back, () => setPage(null)]} onClose=${onClose}>
      <${PAGES[page]} ...${props} player=${identity.player} />
    <//>`;
  }
  const pages = /** @type {(keyof typeof PAGES)[]} */ (Object.keys(PAGES));
  return html`<${Dialog} title=${identity.player?.name} narrow onClose=${onClose}>
    <div class="menu">
      ${pages.map(
        (one) => html`<button onClick=${() => setPage(one)}>
          <${Icon} name=${one} />
          <span><b>${said[one]}</b><span class="aside">${said[`${one}Hint`]}</span></span>
          <${Icon} name="next" />
        </button>`,
      )}
    </div>
  <//>`;
}

/** @param {PageProps} props */
function Rename({ connection, player, onClose }) {
  const [refusal, setRefusal] = useState(/** @type {Wire.Refusal | null} */ (null));
  /** @param {string} name */
  async function rename(name) {
    const reply = await connection.ask("rename", { name });
    if (reply.type === "error") setRefusal(reply);
    else onClose();
  }
  return html`<form onSubmit=${onAnswer(rename)}>
    <label>${words.yourName}
      <input name="answer" required autofocus autocomplete="nickname" dir="auto" maxlength="200"
        defaultValue=${player.name} onFocus=${(/** @type {any} */ { target }) => target.select()} />
    </label>
    ${refusal && html`<p class="problem" role="alert">${nameProblem(refusal)}</p>`}
    <p class="aside">${fill(menuWords().tagNote, idTag(player))}</p>
    <button class="button primary">${menuWords().save}</button>
  </form>`;
}
