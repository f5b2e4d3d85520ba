// The course of the evening: a pause, a new game, and the end.

import { html } from "../../vendor/preact.js";
import { dollars } from "../words/figures.js";
import { fill } from "../words/language.js";
import { ownerWords } from "../words/owner.js";
import { AskingRow, Switch } from "./controls.js";

/** @typedef {import("./panel.js").SectionProps} Props */

/** @param {Props} props */
export function Pause({ details, order }) {
  const { pause, pauseHint } = ownerWords();
  return html`<section>
    <${Switch} label=${pause} hint=${pauseHint} on=${details.paused}
      onChange=${(/** @type {boolean} */ paused) => order("update_table", { paused })} />
  </section>`;
}

/** @param {Props} props */
export function NewGame({ session, details, order }) {
  const { newGame, newGameHint, newGameQuestion, start } = ownerWords();
  const chips = dollars(details.settings.starting_balance);
  const act = async () => (await order("new_game")) && session.open(null);
  return html`<section>
    <${AskingRow} label=${newGame} hint=${fill(newGameHint, chips)} action=${start} question=${fill(newGameQuestion, chips)} act=${act} />
  </section>`;
}

/** @param {Props} props */
export function Closing({ details, order }) {
  const { closeTable, closeHint, closeQuestion, close, closing } = ownerWords();
  return html`<section>
    ${
      details.closed
        ? html`<p role="status">${closing}</p>`
        : html`<${AskingRow} label=${closeTable} hint=${closeHint} action=${close} question=${closeQuestion}
            act=${() => order("update_table", { closed: true })} />`
    }
  </section>`;
}
