// What one message claims, checked against the hashes and the drawing rules.
// It repeats baccarat_protocol.wire.claims.

import { chain, commit, leaf } from "./fairness.js";
import { burnCount, DECK, dealt, isReal, play, total } from "./hand.js";

/**
 * @typedef {"commitment" | "burn" | "chain" | "play" | "shown" | "replaced" | "order" | "seed"
 *   | "roads" | "cut"} Fault
 */

const MAX_DECKS = 100;

export class Mismatch extends Error {
  /** @param {Fault} fault */
  constructor(fault) {
    super(fault);
    this.fault = fault;
  }
}

/** @param {unknown} holds @param {Fault} fault @returns {asserts holds} */
export function demand(holds, fault) {
  if (!holds) throw new Mismatch(fault);
}

/** Whether two values of plain JSON are equal. @param {unknown} one @param {unknown} other */
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @param {string} text @param {number} bytes */
export const isHex = (text, bytes = 32) => text.length === 2 * bytes && !/[^0-9a-f]/.test(text);

/** @param {Wire.Rules} rules */
export const burns = (rules) => rules.reshuffle === "cut_card" && !rules.scripted;

/** @param {Wire.ShoeStarted | Wire.Snapshot} shoe */
export function checkCommitment(shoe) {
  if (isReal(shoe.rules))
    return demand(!(shoe.commitment || shoe.head || shoe.link || shoe.cut), "commitment");
  const { decks } = shoe.rules;
  demand(commit(shoe) === shoe.commitment, "commitment");
  demand(Number.isInteger(decks) && decks >= 1 && decks <= MAX_DECKS, "commitment");
}

/** Returns the position of the shoe's first hand. @param {Wire.ShoeStarted} started */
export function checkBurn({ rules, burn, head, link }) {
  if (isReal(rules)) return burn ? 1 : 0;
  demand(burns(rules) === Boolean(burn), "burn");
  demand(!burn || burn.leaves.length === burnCount(burn.card), "burn");
  const leaves = burn ? [checkedLeaf("burn", burn.salt, burn.card), ...burn.leaves] : [];
  demand(chained("burn", leaves, link) === head, "burn");
  return leaves.length;
}

/** The link that a hand's cards and proof lead back to. @param {Wire.Result} result */
export function linkBefore(result) {
  const { salts, link } = result.proof;
  const cards = dealt(result);
  const held = result.player_cards.length + result.banker_cards.length;
  demand(salts.length === cards.length && held === cards.length, "chain");
  const leaves = cards.map(({ card }, index) => checkedLeaf("chain", salts[index], card));
  return chained("chain", leaves, link);
}

/** All else that a result says of its hand must follow from its cards. @param {Wire.Result} result */
export function checkPlay(result) {
  const { decisions, ...hand } = replay(result);
  for (const name of /** @type {(keyof typeof hand)[]} */ (Object.keys(hand))) {
    demand(same(result[name], hand[name]), "play");
  }
  demand(same(result.decisions.map(reasoning), decisions.map(reasoning)), "play");
}

/** A page that was cut off in the middle of a hand has seen only its first cards.
 * @param {(Wire.CardDealt | Wire.Squeeze)[]} shown @param {Wire.Result} result */
export function checkShown(shown, result) {
  /** @type {Record<Wire.Side, string[]>} */
  const soFar = { player: [], banker: [] };
  const left = [...dealt(result)];
  for (const event of shown) {
    if (event.type === "squeeze") {
      checkSqueezed(event, result);
      continue;
    }
    demand(left.length > 0, "shown");
    const [{ side, card }] = left.splice(0, 1);
    const isThird = soFar[side].push(card) === 3;
    const why = isThird && reasoning(replay(result).decisions[side === "banker" ? 1 : 0]);
    const expected = [result.round, side, card, total(soFar[side])];
    demand(same([event.round, event.side, event.card, event.total], expected), "shown");
    demand(!event.decision || same(reasoning(event.decision), why), "shown");
  }
}

/** Spare cards let a hand that stopped too soon be played on, and so differ.
 * @param {Wire.Result} result */
const replay = (result) => play([...dealt(result).map(({ card }) => card), ...DECK]);

/** @param {Wire.Decision} decision */
const reasoning = ({ side, draws, reason, total, against }) => [
  side,
  draws,
  reason,
  total,
  against,
];

/** @param {Fault} fault @param {string} salt @param {string} card */
function checkedLeaf(fault, salt, card) {
  demand(isHex(salt, 16) && DECK.includes(card), fault);
  return leaf(salt, card);
}

/** @param {Fault} fault @param {string[]} leaves @param {string} link */
function chained(fault, leaves, link) {
  demand(
    [...leaves, link].every((hash) => isHex(hash)),
    fault,
  );
  return chain(leaves, link)[0];
}

/** @param {Wire.Squeeze} squeeze @param {Wire.Result} result */
function checkSqueezed(squeeze, result) {
  const { turn, round } = squeeze;
  demand(round === result.round, "shown");
  demand(!turn || result[`${turn.side}_cards`][turn.slot] === turn.card, "shown");
  for (const side of /** @type {const} */ (["player", "banker"])) {
    const [lying, cards] = [squeeze[`${side}_cards`], result[`${side}_cards`]];
    const faceUp = cards.filter((_, slot) => lying[slot]);
    const sum = faceUp.length ? total(faceUp) : null;
    demand(lying.length <= cards.length, "shown");
    demand(same([lying.filter(Boolean), squeeze[`${side}_total`]], [faceUp, sum]), "shown");
  }
}
