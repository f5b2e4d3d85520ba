// /round/T/N

import { html } from "../../vendor/preact.js";
import { mount } from "../mount.js";
import { SmallCard } from "../parts/card.js";
import { CardSourceBanner, Doorway, OfflineBanner, TableTitle, TopBar } from "../parts/frame.js";
import { Hands, heldInResult } from "../parts/hands.js";
import { RulesCard } from "../parts/rules-card.js";
import { FailureBanner } from "../parts/verdict.js";
import { linkTo, place, roundInAddress as round } from "../place.js";
import { wayBack } from "../record/bookmarks.js";
import { EntryRecord } from "../record/entry-record.js";
import { OwnBets } from "../record/own-bets.js";
import { readNeighbour } from "../record/reading.js";
import { RoundCheck } from "../record/round-check.js";
import { RoundFinder } from "../record/round-finder.js";
import { RoundProof } from "../record/round-proof.js";
import { Connection } from "../wire/connection.js";
import { dealt } from "../wire/hand.js";
import { Identity } from "../wire/identity.js";
import { dateAndTime } from "../words/figures.js";
import { fill, words } from "../words/language.js";
import {
  cutInWords,
  decisionInWords,
  resultInWords,
  shoeName,
  spotName,
  voidInWords,
} from "../words/phrases.js";

const POLL_MS = 2000;

/** @type {Wire.RoundRecord | null} */
let record = null;
/** @type {string | null} */
let barred = null;
let poll = 0;
/** @type {{ previous?: number, next?: number } | null} */
let neighbours = null;

const redraw = mount(page, () => `${title()} · ${record?.title ?? words.table}`);
const identity = new Identity();
const connection = new Connection({
  opened: () => identity.resumeAnd(connection, load),
  changed: redraw,
});
const check = new RoundCheck(connection, redraw);

function title() {
  if (record?.outcome?.type !== "result") return fill(words.roundNumber, round);
  return `${shoeName(record.shoe_started)} · ${fill(words.handNumber, record.outcome.hand)}`;
}

async function load() {
  clearTimeout(poll);
  const reply = await connection.insist("get_round", { ...place, round });
  if (reply.type === "round") {
    record = reply;
    barred = null;
    check.take(record);
  } else if (reply.code !== "offline") barred = reply.code;
  redraw();
  if (reply.type === "error") return;
  const lastAccepted = reply.bets.filter(({ refused }) => !refused).pop();
  const unpaid = !reply.settled && Object.keys(lastAccepted?.stakes ?? {}).length > 0;
  await findNeighbours();
  if (!reply.outcome || unpaid) later(load);
}

/** @param {() => void} step */
function later(step) {
  clearTimeout(poll);
  poll = setTimeout(() => (document.hidden ? later(step) : step()), POLL_MS);
}

async function findNeighbours() {
  const previous = neighbours?.previous ?? (await readNeighbour(connection, round, -1));
  neighbours = { previous, next: await readNeighbour(connection, round, 1) };
  if (!neighbours.next) later(findNeighbours);
  redraw();
}

/** @param {number | undefined} round @param {string} label */
const step = (round, label) =>
  round && html`<a class="button" href=${linkTo("round", { round })}>${label}</a>`;

function page() {
  if (!record || barred) {
    const ways = html`<${RoundFinder} connection=${connection} />
      <a class="button" href=${linkTo("history")}>${words.history}</a>`;
    return html`<${OfflineBanner} connection=${connection} />
      <${Doorway} barred=${barred}>${barred === "no_such_round" && ways}<//>`;
  }
  const { outcome, shoe_started } = record;
  const result = outcome?.type === "result" ? outcome : null;
  const facts = [
    result ? fill(words.roundNumber, round) : shoeName(shoe_started),
    cutInWords(shoe_started),
    outcome && dateAndTime(outcome.at),
  ];
  const back = wayBack("table");
  const other = back[1] === words.backToTable ? "history" : "table";
  const call = result
    ? resultInWords(result)
    : outcome?.type === "round_void"
      ? voidInWords(outcome)
      : words.inPlay;
  return html`
    <${TopBar} title=${title()} detail=${html`<${TableTitle} title=${record.title} />`} back=${back}>
      <a class="tool" href=${linkTo(other)}>${words[other]}</a>
    <//>
    <${FailureBanner} failure=${check.failure} />
    <${CardSourceBanner} rules=${shoe_started.rules} />
    <${OfflineBanner} connection=${connection} />
    <main class="record">
      <section class="replay baize">
        ${result && html`<${Hands} held=${(/** @type {Wire.Side} */ side) => heldInResult(result, side)} />`}
        <p class="call ${result ? `announced ${result.winner}` : ""}">${call}</p>
        <p>${facts.filter(Boolean).join(" · ")}</p>
        <nav class="choices">
          ${step(neighbours?.previous, words.previousRound)}
          ${step(neighbours?.next, words.nextRound)}
          ${outcome && connection.live && neighbours && !neighbours.next && html`<span class="latest">${words.noLaterRound}</span>`}
        </nav>
      </section>
      ${result && html`<section class="sheet"><h2>${words.cardsInOrder}</h2><${Steps} result=${result} /></section>`}
      ${outcome && html`<${EntryRecord} outcome=${outcome} />`}
      <section class="sheet">
        <h2>${words.yourBets}</h2>
        ${identity.player ? html`<${OwnBets} record=${record} />` : html`<p class="aside">${words.signedOutBets}</p>`}
      </section>
      <section class="sheet"><h2>${words.rulesThen}</h2><${RulesCard} shoe=${shoe_started} /></section>
      ${
        result &&
        !result.entered_by &&
        html`<section class="sheet">
        <h2>${words.proof}</h2><${RoundProof} record=${record} result=${result} check=${check} />
      </section>`
      }
    </main>`;
}

/** @param {{ result: Wire.Result }} props */
function Steps({ result }) {
  const opening = dealt(result)
    .slice(0, 4)
    .map(({ side, card }, index) => ({
      card,
      why: fill(index < 2 ? words.firstCard : words.secondCard, spotName(side)),
    }));
  const thirds = result.decisions.map((decision) => ({
    card: result[`${decision.side}_cards`][2],
    why: decisionInWords(decision),
  }));
  return html`<ol class="steps">
    ${[...opening, ...thirds].map(
      ({ card, why }) =>
        html`<li><span>${card && html`<${SmallCard} card=${card} />`}</span>${why}</li>`,
    )}
  </ol>`;
}
