// /

import { html } from "../../vendor/preact.js";
import { MyTables } from "../lobby/my-tables.js";
import { StartTable } from "../lobby/start-table.js";
import { mount } from "../mount.js";
import { Card } from "../parts/card.js";
import { LanguageButton, OfflineBanner, TableTitle } from "../parts/frame.js";
import { Dismissal, MenuButton, PlayerMenu, SwitchPlayer } from "../parts/player.js";
import { Road } from "../parts/road.js";
import { Counts } from "../parts/roads.js";
import { linkTo } from "../place.js";
import { Connection } from "../wire/connection.js";
import { Identity } from "../wire/identity.js";
import { limits } from "../words/figures.js";
import { fill, words } from "../words/language.js";
import { termsInBrief } from "../words/phrases.js";

const POLL_MS = 1500;
const PAGE = 24;

/** @type {Wire.Replies["get_lobby"] | null} */
let lobby = null;
let offset = 0;
let asking = false;
let menuIsOpen = false;

const redraw = mount(page, () => words.lobby);
const identity = new Identity();
const connection = new Connection({
  opened: () => identity.resume(connection).then(poll),
  changed: redraw,
  lost: (kicked) => kicked && identity.dismiss("kicked"),
  news: (news) => {
    identity.follow(news);
    redraw();
  },
});
setInterval(() => document.hidden || poll(), POLL_MS);

async function poll() {
  if (asking) return;
  asking = true;
  const reply = await connection.ask("get_lobby", { offset, limit: PAGE });
  asking = false;
  if (reply.type === "lobby") lobby = reply;
  redraw();
}

/** @param {number} step @param {string} label */
function turnPage(step, label) {
  function turn() {
    offset += step;
    scrollTo(0, 0);
    poll();
  }
  const possible = offset + step >= 0 && (step < 0 || offset + step < (lobby?.total ?? 0));
  return possible && html`<button class="button" onClick=${turn}>${label}</button>`;
}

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
      ${lobby?.player_tables && html`<${StartTable} connection=${connection} identity=${identity} />`}
      ${identity.player && html`<${MyTables} key=${identity.player.player_id} connection=${connection} />`}
      ${!lobby?.total && html`<p class="aside" role="status">${lobby ? words.noTables : words.connecting}</p>`}
      <div class="tables">${lobby?.tables.map((one) => html`<${Listing} key=${one.table} ...${one} />`)}</div>
      <div class="choices">${turnPage(-PAGE, words.earlierTables)}${turnPage(PAGE, words.laterTables)}</div>
    </main>
    <${SwitchPlayer} identity=${identity} onSwitch=${redraw} />
    ${menuIsOpen && html`<${PlayerMenu} identity=${identity} connection=${connection} tables=${lobby?.tables} onClose=${() => showMenu(false)} />`}`;
}

/** @param {Wire.LobbyTable} listing */
function Listing({
  table,
  title = table,
  rules,
  phase,
  hand,
  players,
  spectators,
  counts,
  big_road,
}) {
  const { live } = connection;
  return html`<article class="listing ${live ? "" : "stale"}" aria-label=${title}>
    <header class="baize">
      <h2><${TableTitle} title=${title} /></h2><b class="limits">${limits(rules)}</b>
      <span class="phase ${live ? phase : ""}">${live ? words.calls[phase] : words.notLive}</span>
      <span>${live && fill(words.headCount, players, spectators)}</span>
    </header>
    <${Road} name="big" cells=${big_road} />
    <div class="tally"><${Counts} counts=${counts} />${hand > 0 && fill(words.handNumber, hand)}</div>
    <ul class="terms">
      ${rules.scripted && html`<li class="scripted">${words.scripted}</li>`}
      ${rules.on_tie === "lose" && html`<li class="harsh">${words.tiesLoseBrief}</li>`}
      ${termsInBrief(rules).map((term) => html`<li>${term}</li>`)}
    </ul>
    <div class="choices">
      <a class="button primary" href=${linkTo("table", { table })}>${words.play}</a>
      <a class="button" href=${linkTo("board", { table })}>${words.scoreboard}</a>
      <a class="button" href=${linkTo("history", { table })}>${words.history}</a>
    </div>
  </article>`;
}
