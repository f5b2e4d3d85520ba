// /

import { html, useLayoutEffect } from "../../vendor/preact.js";
import { Finder, NoMatch, Search } from "../lobby/finder.js";
import { Listing, ListingLink } from "../lobby/listing.js";
import { LiveLobby } from "../lobby/live-lobby.js";
import { MyTables } from "../lobby/my-tables.js";
import { returnToPlace } from "../lobby/scroll-place.js";
import { StartTable } from "../lobby/start-table.js";
import { mount } from "../mount.js";
import { Card } from "../parts/card.js";
import { LanguageButton, OfflineBanner } from "../parts/frame.js";
import { Icon } from "../parts/icon.js";
import { Dismissal, MenuButton, PlayerMenu, SwitchPlayer } from "../parts/player.js";
import { linkTo } from "../place.js";
import { Connection } from "../wire/connection.js";
import { Identity } from "../wire/identity.js";
import { words } from "../words/language.js";
import { lobbyWords } from "../words/lobby.js";

// Up to this many have larger tiles, with all their terms.
const FEW = 6;

let menuIsOpen = false;

const redraw = mount(page, () => words.lobby);
const identity = new Identity();
const connection = new Connection({
  opened: () => {
    lobby.watch();
    identity.resume(connection).then(redraw);
  },
  changed: redraw,
  lost: (kicked) => kicked && identity.dismiss("kicked"),
  news: (news) => {
    identity.follow(news);
    redraw();
  },
});
/** @type {LiveLobby} */
const lobby = new LiveLobby(connection, redraw);
const search = new Search("lobby", redraw);

/** @param {boolean} open */
function showMenu(open) {
  menuIsOpen = open;
  redraw();
}

function page() {
  return html`<${OfflineBanner} connection=${connection} />
    <header class="marquee">
      ${identity.player && html`<${MenuButton} player=${identity.player} onClick=${() => showMenu(true)} />`}
      <${LanguageButton} />
      <div class="fan" aria-hidden="true"><${Card} card="KS" /><${Card} card="9H" /></div>
      <h1 class="brand">${words.baccarat}</h1>
      <p>${words.tagline}</p>
    </header>
    <main class="lobby">
      <${Dismissal} identity=${identity} />
      ${lobby.playerTables && html`<${StartTable} connection=${connection} identity=${identity} />`}
      ${identity.player && html`<${MyTables} key=${identity.player.player_id} connection=${connection} />`}
      ${lobby.tables?.length ? html`<${PublicTables} tables=${lobby.tables} />` : html`<p class="aside" role="status">${lobby.tables ? words.noTables : words.connecting}</p>`}
    </main>
    <${SwitchPlayer} identity=${identity} onSwitch=${redraw} />
    ${menuIsOpen && html`<${PlayerMenu} identity=${identity} connection=${connection} tables=${lobby.tables ?? []} onClose=${() => showMenu(false)} />`}`;
}

/** @param {{ table: string }} listed */
const links = ({ table }) => html`
  <${ListingLink} href=${linkTo("board", { table })} label=${words.scoreboard} icon="board" />
  <${ListingLink} href=${linkTo("history", { table })} label=${words.history} icon="history" />
  <span class="play primary" aria-hidden="true">${words.play}</span>`;

/** @param {{ tables: import("../lobby/live-lobby.js").Listed[] }} props */
function PublicTables({ tables }) {
  useLayoutEffect(returnToPlace, []);
  const shown = search.shown(tables);
  return html`<div class="public-tables">
    <${Finder} search=${search} tables=${tables}>
      ${tables.length > 1 && html`<a class="tool side-by-side" href="/tables"><${Icon} name="beside" />${lobbyWords().sideBySide}</a>`}
    <//>
    ${!shown.length && html`<${NoMatch} search=${search} />`}
    <div class="listings ${tables.length > FEW ? "" : "few"}" style=${{ "--count": shown.length }}>
      ${shown.map((one) => html`<${Listing} key=${one.table} listed=${one} live=${connection.live} href=${linkTo("table", { table: one.table })} links=${links} />`)}
    </div>
  </div>`;
}
