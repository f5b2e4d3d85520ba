// A list of tables that slides over a page.

import { html } from "../../vendor/preact.js";
import { Dialog } from "../parts/dialog.js";
import { words } from "../words/language.js";
import { lobbyWords } from "../words/lobby.js";
import { Finder, NoMatch } from "./finder.js";
import { Listing } from "./listing.js";

/** @typedef {import("./live-lobby.js").Listed} Listed */

/** The address of some tables side by side. @param {string[]} tables */
export const sideBySide = (tables) =>
  `/tables?${new URLSearchParams(tables.map((one) => ["t", one]))}`;

/**
 * @param {{
 *   title: string,
 *   tables: Listed[] | undefined,
 *   search: import("./finder.js").Search,
 *   live: boolean,
 *   hrefOf: (table: string) => string,
 *   links?: (listed: Listed) => unknown,
 *   onClose: () => void,
 *   children?: unknown,
 * }} props
 */
export function Drawer({ title, tables, search, live, hrefOf, links, onClose, children }) {
  const shown = search.shown(tables ?? []);
  const list = html`<${Finder} search=${search} tables=${tables}>${children}<//>
    ${!shown.length && html`<${NoMatch} search=${search} />`}
    <div class="listings">
      ${shown.map((one) => html`<${Listing} key=${one.table} listed=${one} live=${live} href=${hrefOf(one.table)} links=${links} />`)}
    </div>`;
  return html`<div class="drawer"><${Dialog} title=${title} onClose=${onClose}>
    ${tables?.length ? list : html`<p class="aside" role="status">${tables ? lobbyWords().noOthers : words.connecting}</p>`}
  <//></div>`;
}
