// Who entered a round's real cards, and what they corrected or voided.

import { html } from "../../vendor/preact.js";
import { SmallCard } from "../parts/card.js";
import { nameInWords } from "../parts/names.js";
import { timeOfDay } from "../words/figures.js";
import { fill, inBothLanguages } from "../words/language.js";

const en = {
  title: "How the cards were entered",
  by: "{0} entered these cards. Nothing can prove that they are the ones that were dealt.",
  none: "No card was corrected.",
  correction: "At {0}, card {1} was corrected:",
  voided: "The cards when it was voided:",
};

/** @type {typeof en} */
const zh = {
  title: "录入记录",
  by: "这些牌由{0}录入，无法证明它们就是实际发出的牌。",
  none: "没有更正过任何牌。",
  correction: "{0}，更正了第 {1} 张牌：",
  voided: "作废时已录入的牌：",
};

const entryWords = inBothLanguages(en, zh);

/** @param {string[]} cards */
const small = (cards) => cards.map((card) => html` <${SmallCard} card=${card} />`);

/** @param {{ outcome: Wire.Result | Wire.RoundVoid }} props */
export function EntryRecord({ outcome }) {
  const { entered_by, corrections = [] } = outcome;
  if (!entered_by) return null;
  const said = entryWords();
  return html`<section class="sheet entry-record">
    <h2>${said.title}</h2>
    <p>${fill(said.by, nameInWords(entered_by, []))}</p>
    ${corrections.length === 0 && html`<p class="aside">${said.none}</p>`}
    ${corrections.map(
      ({ at, index, withdrawn, card }) =>
        html`<p>${fill(said.correction, timeOfDay(at), index + 1)}${small(withdrawn)} →${small([card])}</p>`,
    )}
    ${outcome.type === "round_void" && outcome.cards && html`<p>${said.voided}${small(outcome.cards)}</p>`}
  </section>`;
}
