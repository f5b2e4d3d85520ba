// Changing the title and the settings of a table in play.

import { html, useState } from "../../vendor/preact.js";
import { ownerWords } from "../words/owner.js";
import { SettingsFields, TitleField, useTableOptions } from "./settings-fields.js";

/** Only what was edited is sent. @param {import("./panel.js").SectionProps} props */
export function Settings({ session, details, order }) {
  const options = useTableOptions(session.connection);
  const [title, setTitle] = useState(/** @type {string | null} */ (null));
  const [edits, setEdits] = useState({});
  /** @param {SubmitEvent} event */
  async function save(event) {
    event.preventDefault();
    if (await order("update_table", { title, settings: edits })) session.open(null);
  }
  return html`<form onSubmit=${save}>
    <${TitleField} title=${title ?? details.title} onChange=${setTitle} />
    ${options && html`<${SettingsFields} base=${details.settings} edits=${edits} options=${options} onChange=${setEdits} />`}
    <p class="aside">${ownerWords().settingsHint}</p>
    <footer><button class="button primary">${ownerWords().save}</button></footer>
  </form>`;
}
