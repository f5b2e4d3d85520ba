// A past round's proof, and what the page's check made of it.

import { html } from "../../vendor/preact.js";
import { nameInWords } from "../parts/names.js";
import { HandPin, VerifiedMark } from "../parts/verdict.js";
import { dealt } from "../wire/hand.js";
import { fill, words } from "../words/language.js";
import { cardName, cutExplained } from "../words/phrases.js";

/** @param {{ record: Wire.RoundRecord, result: Wire.Result, check: import("./round-check.js").RoundCheck }} props */
export function RoundProof({ record: { shoe_started, shoe_ended, link }, result, check }) {
  const { position, salts } = result.proof;
  const { cut } = shoe_started;
  const lines = [
    [words.commitment, shoe_started.commitment],
    [words.head, shoe_started.head],
    [words.linkBefore, link],
    ...dealt(result).map(({ card }, index) => [
      fill(words.saltOf, position + index + 1, cardName(card)),
      salts[index],
    ]),
    [words.linkAfter, result.proof.link],
    ...(cut
      ? [
          [words.houseSeedHash, cut.seed_hash],
          [fill(words.entropyOf, nameInWords(cut, [])), cut.entropy],
          [words.houseSeed, shoe_ended?.house_seed ?? words.seedLater],
        ]
      : []),
    [words.seed, shoe_ended?.seed ?? words.seedLater],
  ];
  return html`<${VerifiedMark} mark=${check.mark} />
    ${check.mark === "verified" && html`<p>${words.proofHolds}</p>`}
    <p>${cutExplained(shoe_started)}${cut && shoe_ended && check.mark === "verified" && words.sentenceGap + words.cutHolds}</p>
    <dl class="hashes">${lines.map(([name, value]) => html`<dt>${name}</dt><dd>${value}</dd>`)}</dl>
    ${check.mark === "verified" && html`<${HandPin} pin=${check.pin} />`}
    <p class="aside">${words.fairnessLimit}</p>`;
}
