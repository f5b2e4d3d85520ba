// Checks the shoe's commitment and hash chain, as docs/fairness.md specifies them.
// The hash is vendored because a plain-HTTP page has no crypto.subtle.

import { bytesToHex, concatBytes, hexToBytes, sha256, utf8ToBytes } from "../../vendor/hashes.js";

/**
 * @typedef {"commitment" | "burn" | "chain" | "shown" | "replaced"} Fault
 * @typedef {{ link: string, position: number }} Pin
 */

/** A hand's cards in the order that they left the shoe. @param {Wire.Result} result */
export function dealt(result) {
  return [0, 1, 2].flatMap((index) =>
    /** @type {const} */ (["player", "banker"])
      .map((side) => ({ side, card: result[`${side}_cards`][index] }))
      .filter(({ card }) => card),
  );
}

/** @param {Wire.Commitment} promise @returns {Fault | null} */
export function commitmentFault({ table, shoe, rules, head, commitment }) {
  const sorted = JSON.stringify(rules, Object.keys(rules).sort());
  const digest = sha256(utf8ToBytes(["baccarat.v1", table, shoe, sorted, head].join("\n")));
  return bytesToHex(digest) === commitment ? null : "commitment";
}

/** @param {Wire.ShoeStarted} shoe @returns {Fault | null} */
export function shoeFault(shoe) {
  const { burn, head, link } = shoe;
  const leaves = () => (burn ? [leaf(burn.salt, burn.card), ...burn.leaves.map(hexToBytes)] : []);
  return commitmentFault(shoe) ?? (leadsTo(head, leaves, link) ? null : "burn");
}

/** @param {Pin} pin @param {Wire.Result} result @returns {Fault | null} */
export function handFault(pin, result) {
  const { position, salts, link } = result.proof;
  const cards = dealt(result);
  const leaves = () => cards.map(({ card }, index) => leaf(salts[index], card));
  const counts = [salts.length, result.player_cards.length + result.banker_cards.length];
  const whole = position === pin.position && counts.every((count) => count === cards.length);
  return whole && leadsTo(pin.link, leaves, link) ? null : "chain";
}

/** @param {Wire.CardDealt[]} shown @param {Wire.Result} result @returns {Fault | null} */
export function shownFault(shown, result) {
  const [seen, proved] = [shown, dealt(result)].map((cards) =>
    cards.map(({ side, card }) => side + card).join(),
  );
  return seen === proved ? null : "shown";
}

/** Where the chain stands after a burn or a hand. @param {Wire.ShoeStarted | Wire.Result} event */
export function pinAfter(event) {
  if (event.type === "result") {
    return { link: event.proof.link, position: event.proof.position + event.proof.salts.length };
  }
  return { link: event.link, position: event.burn ? 1 + event.burn.leaves.length : 0 };
}

/** @param {string} salt @param {string} card */
function leaf(salt, card) {
  return sha256(concatBytes(Uint8Array.of(0), hexToBytes(salt), utf8ToBytes(card)));
}

/** @param {string} before @param {() => Uint8Array[]} leaves @param {string} after */
function leadsTo(before, leaves, after) {
  try {
    const first = leaves().reduceRight(
      (link, cardLeaf) => sha256(concatBytes(Uint8Array.of(1), cardLeaf, link)),
      hexToBytes(after),
    );
    return bytesToHex(first) === before;
  } catch {
    return false; // What is not hexadecimal proves nothing.
  }
}
