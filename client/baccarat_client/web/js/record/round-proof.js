// A past round's proof, checked all the way from its shoe's commitment.

import { html } from "../../vendor/preact.js";
import { VerifiedMark } from "../parts/verdict.js";
import { place } from "../place.js";
import { dealt, handFault, pinAfter, shoeFault } from "../wire/proof.js";
import { fill, words } from "../words/language.js";
import { cardName } from "../words/phrases.js";

/** @typedef {Pick<import("../wire/witness.js").Witness, "verified" | "failure">} Verdict */

/**
 * Follow the chain through every earlier hand of the shoe. Null if they could not be fetched.
 * @param {import("../wire/connection.js").Connection} connection
 * @param {Wire.RoundRecord} record @param {Wire.Result} result
 * @returns {Promise<Verdict | null>}
 */
export async function checkRound(connection, { shoe_started, link }, result) {
  const earlier = await earlierHands(connection, result);
  if (!earlier) return null;
  let fault = shoeFault(shoe_started);
  let pin = pinAfter(shoe_started);
  for (const hand of earlier) {
    fault ??= handFault(pin, hand);
    pin = pinAfter(hand);
  }
  fault ??= pin.link === link ? handFault(pin, result) : "chain";
  return { verified: fault ? 0 : 1, failure: fault && { round: result.round, fault } };
}

/** @param {import("../wire/connection.js").Connection} connection @param {Wire.Result} result */
async function earlierHands(connection, { round }) {
  /** @type {Wire.Result[]} */
  const hands = [];
  /** @type {object} */
  let start = { round };
  for (;;) {
    const page = await connection.insist("get_history", { ...place, ...start, backwards: true });
    if (page.type === "error") return null;
    const from = page.events.findIndex((event) => event.type === "result" && event.round === round);
    for (const event of page.events.slice(from + 1)) {
      if (event.type === "shoe_started") return hands.reverse();
      if (event.type === "result") hands.push(event);
    }
    if (!page.cursor) return hands.reverse();
    start = { cursor: page.cursor };
  }
}

/** @param {{ record: Wire.RoundRecord, result: Wire.Result, verdict: Verdict | null }} props */
export function RoundProof({ record: { shoe_started, shoe_ended, link }, result, verdict }) {
  const { position, salts } = result.proof;
  const lines = [
    [words.commitment, shoe_started.commitment],
    [words.head, shoe_started.head],
    [words.linkBefore, link],
    ...dealt(result).map(({ card }, index) => [
      fill(words.saltOf, position + index + 1, cardName(card)),
      salts[index],
    ]),
    [words.linkAfter, result.proof.link],
    [words.seed, shoe_ended?.seed ?? words.seedLater],
  ];
  return html`${verdict ? html`<${VerifiedMark} witness=${verdict} />` : html`<p class="aside">${words.checking}</p>`}
    ${verdict?.verified === 1 && html`<p>${words.proofHolds}</p>`}
    <dl class="hashes">${lines.map(([name, value]) => html`<dt>${name}</dt><dd>${value}</dd>`)}</dl>
    <p class="aside">${words.fairnessLimit}</p>`;
}
