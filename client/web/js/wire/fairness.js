// The cut, the shuffle, the hash chain and the commitment, as docs/verifier.md specifies them.
// The hashes are vendored because a plain-HTTP page has no crypto.subtle.

import {
  bytesToHex,
  concatBytes,
  hexToBytes,
  hmac,
  sha256,
  utf8ToBytes,
} from "../../vendor/hashes.js";
import { DECK } from "./hand.js";

export const LAST_LINK = "00".repeat(32);
const PIN_DIGITS = 32;

/** @param {Wire.Commitment} shoe */
export const commit = ({ table, shoe, rules, head }) =>
  hashLines("baccarat.v1", table, shoe, sortedJson(rules), head);

/** What a player notes of the hand that starts at `position`, to find it in an export.
 * @param {string} commitment @param {number} round @param {number} position */
export const handPin = (commitment, round, position) =>
  `${round}-${hashLines("baccarat.pin", commitment, round, position).slice(0, PIN_DIGITS)}`;

/** What the house publishes of its seed before a player cuts. @param {string} houseSeed */
export const seedHash = (houseSeed) => bytesToHex(sha256(hexToBytes(houseSeed)));

/** @param {string} houseSeed @param {string} entropy */
export const cutSeed = (houseSeed, entropy) => bytesToHex(keyed(houseSeed, "cut", entropy));

/** @param {string} seed @param {number} decks @returns {string[]} */
export function shuffle(seed, decks) {
  const cards = Array(decks).fill(DECK).flat();
  const stream = words(seed);
  for (let size = cards.length; size > 1; size--) {
    let word = stream.next().value;
    while (word >= 2 ** 32 - (2 ** 32 % size)) word = stream.next().value;
    [cards[size - 1], cards[word % size]] = [cards[word % size], cards[size - 1]];
  }
  return cards;
}

/** @param {string} seed @param {number} position */
export const salt = (seed, position) => bytesToHex(derive(seed, "salt", position).slice(0, 16));

/** @param {string} cardSalt @param {string} card */
export const leaf = (cardSalt, card) =>
  bytesToHex(sha256(concatBytes(hexToBytes(`00${cardSalt}`), utf8ToBytes(card))));

/** The link before each leaf, and then `after`. @param {string[]} leaves */
export function chain(leaves, after = LAST_LINK) {
  const links = [after];
  for (const cardLeaf of [...leaves].reverse()) {
    links.unshift(bytesToHex(sha256(hexToBytes(`01${cardLeaf}${links[0]}`))));
  }
  return links;
}

/** @param {string} seed @returns {Generator<number, never>} */
function* words(seed) {
  for (let block = 0; ; block++) {
    const bytes = new DataView(derive(seed, "shuffle", block).buffer);
    for (let at = 0; at < bytes.byteLength; at += 4) yield bytes.getUint32(at);
  }
}

/** @param {string} seed @param {string} purpose @param {number} index */
const derive = (seed, purpose, index) => keyed(seed, purpose, index.toString(16).padStart(8, "0"));

/** @param {string} seed @param {string} purpose @param {string} hex */
const keyed = (seed, purpose, hex) =>
  hmac(sha256, hexToBytes(seed), concatBytes(utf8ToBytes(purpose), hexToBytes(hex)));

/** @param {(string | number)[]} lines */
const hashLines = (...lines) => bytesToHex(sha256(utf8ToBytes(lines.join("\n"))));

/** JSON with the keys sorted at every depth. @param {any} value @returns {string} */
function sortedJson(value) {
  if (Array.isArray(value)) return `[${value.map(sortedJson)}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const keys = Object.keys(value).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${sortedJson(value[key])}`)}}`;
}
