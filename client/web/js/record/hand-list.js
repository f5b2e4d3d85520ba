// Past hands, newest first, each a link to its round's page.

import { html } from "../../vendor/preact.js";
import { SmallCard } from "../parts/card.js";
import { Bead } from "../parts/roads.js";
import { linkTo } from "../place.js";
import { date, profit, signed, timeOfDay, trend } from "../words/figures.js";
import { fill, lookUp, words } from "../words/language.js";
import {
  cutInWords,
  settlementInWords,
  shoeName,
  spotName,
  stakesInWords,
  voidInWords,
} from "../words/phrases.js";
import { useBookmark } from "./bookmarks.js";
import { ListEnd, usePagedList } from "./paged-list.js";
import { readHands } from "./reading.js";

const POLL_MS = 2000;
const EVENTS = { few: 12, page: 50, shoe: 100 };

/**
 * The hands from round `from`, or the newest, back to round `until`. `own` needs a login.
 * @typedef {{ connection: import("./reading.js").Connection, from?: number, until?: number,
 *   own?: boolean }} Range
 * @typedef {import("./reading.js").PastHand} PastHand
 */

/** @param {Range} range */
export function useHands({ connection, from, until = 0, own = false }) {
  /** @type {import("./paged-list.js").Reader<PastHand>} */
  async function read(below, few) {
    const limit = few ? EVENTS.few : until ? EVENTS.shoe : EVENTS.page;
    const page = await readHands(connection, { round: below ? below - 1 : from, limit, own });
    const more = page?.more && page.items.every(({ number }) => number > until);
    return page && { items: page.items.filter(({ number }) => number >= until), more: !!more };
  }
  // Even a fixed range can change, as a settlement follows its result.
  return usePagedList(read, [from, own, connection.live], until ? 0 : POLL_MS);
}

/** @param {Range} range */
export const HandList = (range) => html`<${HandRows} list=${useHands(range)} />`;

/** @param {{ list: ReturnType<typeof useHands> }} props */
export function HandRows({ list }) {
  const leave = useBookmark("hands", list);
  const hands = list.items ?? [];
  const rows = hands.flatMap((hand, index) => {
    const title = heading(hand);
    const isFirst = index === 0 || title !== heading(hands[index - 1]);
    const cutShort = hand.ended && lookUp(words.shoeEndedBy, hand.ended.reason, "");
    return [
      isFirst && html`<li key="heading ${hand.number}" class="group">${title}</li>`,
      cutShort && html`<li key="end ${hand.number}" class="aside">${cutShort}</li>`,
      html`<li key=${hand.number}><${Row} ...${hand} onClick=${leave} /></li>`,
    ];
  });
  return html`${
    hands.length > 0 &&
    html`<div class="hand-columns" aria-hidden="true">
      <span class="player">${spotName("player")}</span><span class="banker">${spotName("banker")}</span>
    </div>
    <ol class="hand-list">${rows}</ol>`
  }
    <${ListEnd} list=${list} empty=${words.noHands} />`;
}

/** A table that shuffles for every hand would have a heading for each. @param {PastHand} hand */
function heading({ outcome, shoe }) {
  const named = shufflesEveryHand(shoe.rules) ? [] : [shoeName(shoe), cutInWords(shoe)];
  return [...named, outcome.entered_by && words.entered, date(outcome.at)]
    .filter(Boolean)
    .join(" · ");
}

/** Then its roads, and its count of hands, run on through many shoes. @param {Wire.Rules} rules */
export const shufflesEveryHand = (rules) => rules.reshuffle === "every_hand" && !rules.scripted;

/** @param {PastHand & { onClick: unknown }} props */
function Row({ outcome, shoe, settled, onClick }) {
  const { round, at } = outcome;
  return html`<a id="round-${round}" href=${linkTo("round", { round })} onClick=${onClick}>
    <span class="when">
      ${outcome.type === "result" && html`<b>${fill(words.handNumber, outcome.hand)}</b>`}
      <small>${fill(words.roundNumber, round)}</small><small>${timeOfDay(at)}</small>
    </span>
    ${
      outcome.type === "result"
        ? html`${held(outcome, "player")}<${Bead} winner=${outcome.winner} />${held(outcome, "banker")}`
        : html`<span class="void">${voidInWords(outcome)}</span>`
    }
    ${shufflesEveryHand(shoe.rules) && html`<small class="aside cut-by">${cutInWords(shoe)}</small>`}
    ${
      settled &&
      html`<span class="own">
      <span>${fill(words.youBet, stakesInWords(settled.stakes))}</span>
      <b class=${trend(profit(settled))}>${settled.void ? settlementInWords(settled) : signed(profit(settled))}</b>
    </span>`
    }
  </a>`;
}

/** @param {Wire.Result} result @param {Wire.Side} side */
const held = (
  result,
  side,
) => html`<span class="held ${side}" role="group" aria-label=${spotName(side)}>
  <span>${result[`${side}_cards`].map((card) => html`<${SmallCard} card=${card} />`)}</span>
  <b>${result[`${side}_total`]}</b>
</span>`;
