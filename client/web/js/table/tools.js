// The table's top bar. On a small phone its lesser tools go behind one, to leave the title room.

import { html, useEffect } from "../../vendor/preact.js";
import { LanguageButton, TableTitle, TopBar } from "../parts/frame.js";
import { Icon } from "../parts/icon.js";
import { isFramed } from "../place.js";
import { limits } from "../words/figures.js";
import { words } from "../words/language.js";

/** @typedef {{ session: import("./session.js").Session, view: Wire.Snapshot }} Props */

const narrow = matchMedia("(max-width: 24em)");

/** @param {Props} props */
export function TableBar({ session, view }) {
  useEffect(() => narrow.addEventListener("change", session.redraw), []);
  const panels = /** @type {const} */ (["tables", "rules", "history", "players", "invite"]);
  // The owner's panel has the invite.
  const leftOut = [session.isOwner && "invite", isFramed && "tables", narrow.matches && "history"];
  const ownerTool = html`<button class="tool host" title=${words.hostPanel} onClick=${() => session.open("owner")}>
    <${Icon} name="host" /><span class="tool-name">${words.host}</span>
  </button>`;
  const detail = view.locked ? `${limits(view.rules)} · ${words.locked}` : limits(view.rules);
  return html`<${TopBar} title=${html`<${TableTitle} title=${session.feed.title} />`} detail=${detail} language=${!narrow.matches}>
    ${panels.filter((panel) => !leftOut.includes(panel)).map((panel) => panelTool(session, panel))}
    ${session.isOwner && ownerTool}
    ${narrow.matches ? panelTool(session, "more") : soundTool(session)}
  <//>`;
}

/** @param {Props} props */
export const MoreTools = ({ session }) =>
  html`<div class="more-tools">${panelTool(session, "history")}${soundTool(session, words.sound)}<${LanguageButton} named /></div>`;

/** @param {Props["session"]} session
 * @param {"tables" | "rules" | "history" | "players" | "invite" | "more"} panel */
const panelTool = (session, panel) =>
  html`<button class="tool" title=${words[panel]} onClick=${() => session.open(panel)}>
    <${Icon} name=${panel} /><span class="tool-name">${words[panel]}</span>
  </button>`;

/** @param {Props["session"]} session @param {string} [name] */
const soundTool = (session, name) =>
  html`<button class="tool" title=${words.sound} aria-label=${words.sound} aria-pressed=${session.sound.on}
    onClick=${() => session.toggleSound()}><${Icon} name=${session.sound.on ? "loud" : "muted"} />${name}</button>`;
