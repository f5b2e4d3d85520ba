// /tables?t=A&t=B
// Each table is its own page in a frame, so it has all that a table has.

import { html } from "../../vendor/preact.js";
import { Drawer, sideBySide } from "../lobby/drawer.js";
import { Search } from "../lobby/finder.js";
import { LiveLobby } from "../lobby/live-lobby.js";
import { mount } from "../mount.js";
import { TopBar } from "../parts/frame.js";
import { Icon } from "../parts/icon.js";
import { linkTo } from "../place.js";
import { Connection } from "../wire/connection.js";
import { words } from "../words/language.js";
import { lobbyWords } from "../words/lobby.js";

const MOST_TABLES = 4;

/** @param {string} query */
function tablesIn(query) {
  const named = new URLSearchParams(query).getAll("t").filter((one) => /^[\w-]{1,32}$/.test(one));
  return [...new Set(named)].slice(0, MOST_TABLES);
}

let tables = tablesIn(location.search);
let choosing = tables.length === 0;
/** The table that the keys go to. @type {string | null} */
let focused = null;

const redraw = mount(page, () => lobbyWords().sideBySide);
const connection = new Connection({ opened: () => lobby.watch(choosing), changed: redraw });
/** @type {LiveLobby} */
const lobby = new LiveLobby(connection, redraw);
const search = new Search("drawer", redraw);

/** @param {boolean} open */
function choose(open) {
  choosing = open;
  lobby.watch(open);
  redraw();
}

/** @param {string[]} wanted */
function show(wanted) {
  tables = wanted;
  history.replaceState(null, "", sideBySide(tables));
  choose(tables.length === 0);
}

/** @param {Event} click */
const linkAt = ({ target }) => /** @type {Element} */ (target).closest("a");

addEventListener("click", (click) => {
  const link = linkAt(click);
  if (link?.pathname === location.pathname) {
    click.preventDefault();
    show(tablesIn(link.search));
  } else if (link) {
    for (const frame of document.querySelectorAll("iframe")) {
      frame.contentWindow?.dispatchEvent(new Event("walkaway"));
    }
  }
});

/** In a frame, the way to the lobby closes that table. @param {string} table @param {Event} load */
function attend(table, { target }) {
  const inner = /** @type {HTMLIFrameElement} */ (target).contentWindow;
  inner?.addEventListener("click", (click) => {
    if (linkAt(click)?.pathname !== "/") return;
    click.preventDefault();
    inner.dispatchEvent(new Event("walkaway"));
    show(tables.filter((one) => one !== table));
  });
  /** @param {string | null} name */
  const note = (name) => () => {
    focused = name;
    redraw();
  };
  inner?.addEventListener("focus", note(table));
  inner?.addEventListener("blur", note(null));
}

function page() {
  const said = lobbyWords();
  const add = html`<button class="tool" onClick=${() => choose(true)}><${Icon} name="beside" />${said.addTable}</button>`;
  return html`<${TopBar} title=${said.sideBySide}>${tables.length < MOST_TABLES && add}<//>
    <main class="panes">
      ${tables.map(
        (
          table,
        ) => html`<iframe key="${table} ${words.tag}" class=${table === focused ? "focused" : ""}
          title=${table} src=${linkTo("table", { table })} onLoad=${(/** @type {Event} */ load) => attend(table, load)} />`,
      )}
      ${tables.length < 2 && html`<div key="" class="vacant"><p>${said.chooseTables}</p>${add}</div>`}
    </main>
    ${
      choosing &&
      html`<${Drawer} title=${said.addTable} tables=${lobby.tables?.filter(({ table }) => !tables.includes(table))}
        search=${search} live=${connection.live} hrefOf=${(/** @type {string} */ table) => sideBySide([...tables, table])}
        onClose=${() => choose(false)} />`
    }`;
}
