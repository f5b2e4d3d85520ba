// /history/T, and with ?shoe=N one past shoe.

import { html } from "../../vendor/preact.js";
import { mount } from "../mount.js";
import { CardSourceBanner, Doorway, OfflineBanner, TableTitle, TopBar } from "../parts/frame.js";
import { linkTo, place } from "../place.js";
import { wayBack } from "../record/bookmarks.js";
import { HandList, HandRows, useHands } from "../record/hand-list.js";
import { PastShoe, PastShoes, pastShoeName, readShoes } from "../record/past-shoes.js";
import { readShoeOf } from "../record/reading.js";
import { RoundFinder } from "../record/round-finder.js";
import { Connection } from "../wire/connection.js";
import { Identity } from "../wire/identity.js";
import { words } from "../words/language.js";

const asked = (/** @type {string} */ name) => new URLSearchParams(location.search).get(name);

let admitted = false;
let hadContest = false;
/** @type {string | undefined} */
let tableTitle;
/** @type {string | null} */
let barred = null;
/** The rules of a table that has dealt no hand yet. @type {Wire.Rules | undefined} */
let firstRules;
/** @type {import("../record/past-shoes.js").Shoe | undefined} */
let shoe;

const title = () => (shoe ? pastShoeName(shoe) : words.history);
const redraw = mount(page, () => `${title()} · ${tableTitle ?? words.table}`);
const identity = new Identity();
// The page never joins the table: that would wake it, and make its Deal wait for this player.
const connection = new Connection({
  opened: () => identity.resumeAnd(connection, enter).then(redraw),
  changed: redraw,
});

async function enter() {
  const reply = await connection.insist("get_history", { ...place, backwards: true, limit: 1 });
  if (reply.type === "error") {
    if (reply.code !== "offline") barred = reply.code;
    return;
  }
  barred = null;
  tableTitle = reply.title;
  // Neither holds up the lists, which will want the newest hand's shoe.
  const newest = reply.events.find((event) => event.type === "result");
  if (newest) readShoeOf(connection, newest);
  connection.insist("get_contest", { ...place, limit: 1 }).then(({ type }) => {
    hadContest = type === "contest_result";
    redraw();
  });
  firstRules = reply.events.find((event) => event.type === "shoe_started")?.rules;
  if (asked("shoe") !== null) {
    const number = /^\d{1,15}$/.test(asked("shoe") ?? "") ? Number(asked("shoe")) : 0;
    const found = await readShoes(connection, number + 1, 1);
    if (!found) return;
    shoe = found.items.find((one) => one.shoe === number);
    if (!shoe) barred = "no_such_shoe";
  }
  admitted = true;
}

function page() {
  if (!admitted || barred) {
    const way = html`<a class="button" href=${linkTo("history")}>${words.history}</a>`;
    return html`<${OfflineBanner} connection=${connection} />
      <${Doorway} barred=${barred}>${barred === "no_such_shoe" && way}<//>`;
  }
  return html`
    <${TopBar} title=${title()} detail=${html`<${TableTitle} title=${tableTitle} />`} back=${wayBack(shoe ? "history" : "table")}>
      ${hadContest && html`<a class="tool" href=${linkTo("contest")}>${words.contests}</a>`}
    <//>
    <${OfflineBanner} connection=${connection} />
    ${shoe ? oneShoe(shoe) : html`<${Latest} own=${!!identity.player} />`}`;
}

/** @param {import("../record/past-shoes.js").Shoe} shoe */
function oneShoe(shoe) {
  return html`<${CardSourceBanner} rules=${shoe.started?.rules} />
    <main class="record archive">
      <section class="sheet chosen-shoe"><h2>${words.roadsTitle}</h2><${PastShoe} shoe=${shoe} /></section>
      <section class="sheet">
        <h2>${words.hands}</h2>
        <${HandList} connection=${connection} from=${shoe.last_round} until=${shoe.first_round} own=${!!identity.player} />
      </section>
    </main>`;
}

/** A narrow screen shows one list at a time. @param {{ own: boolean }} props */
function Latest({ own }) {
  const hands = useHands({ connection, own });
  const newest = hands.items?.[0];
  const shown = asked("show") === "shoes" ? "shoes" : "hands";
  /** @param {string} show @param {string} label */
  function tab(show, label) {
    function choose() {
      history.replaceState(null, "", linkTo("history", { query: { show } }));
      redraw();
    }
    return html`<button class="button" aria-pressed=${show === shown} onClick=${choose}>${label}</button>`;
  }
  return html`<${CardSourceBanner} rules=${newest?.shoe.rules ?? firstRules} />
    <main class="record archive showing-${shown}">
      <nav class="choices tabs">${tab("hands", words.latestHands)}${tab("shoes", words.pastShoes)}</nav>
      <section class="sheet shoes-sheet">
        <h2>${words.pastShoes}</h2>
        <${PastShoes} connection=${connection} version="${newest?.shoe.shoe} ${newest?.ended?.seq}" />
      </section>
      <section class="sheet hands-sheet">
        <h2>${words.latestHands}</h2>
        <${RoundFinder} connection=${connection} />
        <${HandRows} list=${hands} />
      </section>
    </main>`;
}
