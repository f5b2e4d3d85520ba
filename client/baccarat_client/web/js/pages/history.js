// /history/T

import { html } from "../../vendor/preact.js";
import { mount } from "../mount.js";
import { Doorway, OfflineBanner, ScriptedBanner, TopBar } from "../parts/frame.js";
import { Counts, Roads } from "../parts/roads.js";
import { linkTo, place } from "../place.js";
import { HandList } from "../record/hand-list.js";
import { Connection } from "../wire/connection.js";
import { dateAndTime } from "../words/figures.js";
import { fill, words } from "../words/language.js";

const SHOES_PER_PAGE = 4;

/** @type {Wire.PastShoe[] | null} */
let shoes = null;
let moreShoes = false;
/** @type {Wire.Rules | undefined} */
let rules;
/** @type {string | null} */
let barred = null;
let latestRound = 0;
/** The shoe whose hands are listed, in place of the latest. @type {Wire.PastShoe | null} */
let chosen = null;

const redraw = mount(page, () => `${words.history} · ${place.table}`);
const connection = new Connection({ opened: () => (shoes ? redraw() : load()), lost: redraw });

async function load() {
  const latest = await connection.insist("get_history", { ...place, backwards: true, limit: 10 });
  if (latest.type === "error") {
    if (latest.code !== "offline") barred = latest.code;
    return redraw();
  }
  latestRound = latest.events.find((event) => "round" in event)?.round ?? 0;
  rules = latest.events.find((event) => event.type === "shoe_started")?.rules;
  if (!rules) {
    const record = await connection.insist("get_round", { ...place, round: latestRound });
    if (record.type === "round") rules = record.shoe_started.rules;
  }
  await loadShoes();
}

async function loadShoes() {
  const newer = shoes ?? [];
  const reply = await connection.insist("get_shoes", {
    ...place,
    before: newer.at(-1)?.shoe,
    limit: SHOES_PER_PAGE,
  });
  if (reply.type === "error") return;
  shoes = [...newer, ...reply.shoes];
  moreShoes = reply.shoes.length === SHOES_PER_PAGE;
  redraw();
}

/** @param {Wire.PastShoe | null} shoe */
function choose(shoe) {
  chosen = shoe;
  document.querySelector(".hands-sheet")?.scrollIntoView();
  redraw();
}

function page() {
  if (!shoes || barred)
    return html`<${OfflineBanner} connection=${connection} /><${Doorway} barred=${barred} />`;
  const from = chosen?.last_round ?? latestRound;
  return html`
    <${TopBar} title=${words.history} detail=${place.table} back=${[linkTo("table"), words.backToTable]} />
    <${ScriptedBanner} rules=${rules} />
    <${OfflineBanner} connection=${connection} />
    <main class="record archive">
      <section class="sheet">
        <h2>${words.pastShoes}</h2>
        ${shoes.length === 0 && html`<p class="aside">${words.noShoes}</p>`}
        ${shoes.map(pastShoe)}
        ${moreShoes && html`<button class="button" onClick=${loadShoes}>${words.older}</button>`}
      </section>
      <section class="sheet hands-sheet">
        <h2>${chosen ? fill(words.shoeNumber, chosen.shoe) : words.latestHands}</h2>
        ${chosen && html`<button class="button" onClick=${() => choose(null)}>${words.latestHands}</button>`}
        ${from ? html`<${HandList} connection=${connection} from=${from} />` : html`<p class="aside">${words.noHands}</p>`}
      </section>
    </main>`;
}

/** @param {Wire.PastShoe} shoe */
function pastShoe(shoe) {
  return html`<article key=${shoe.shoe} class="past-shoe">
    <header>
      <h3>${fill(words.shoeNumber, shoe.shoe)}</h3>
      <span class="aside">${fill(words.roundsFromTo, shoe.first_round, shoe.last_round)} · ${dateAndTime(shoe.ended_at)}</span>
    </header>
    <${Roads} roads=${shoe.roads} />
    <footer>
      <${Counts} counts=${shoe.counts} />
      <button class="button" onClick=${() => choose(shoe)}>${words.showHands}</button>
    </footer>
  </article>`;
}
