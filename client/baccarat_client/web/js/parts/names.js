// Players' names, told apart where two read the same. wire/names.py does so for the terminal.

import { html } from "../../vendor/preact.js";
import { words } from "../words/language.js";

/** @typedef {{ player_id: string, name: string, bot?: boolean }} Named */

const SHORTEST_TAG = 4;
const UNSEEN = /[\p{Cf}\p{Zs}\u115f\u1160\u2800]|[\ufe00-\ufe0f]/gu;

/** @param {string} name */
const look = (name) => name.normalize("NFKC").toLowerCase().replace(UNSEEN, "");

/** The start of a player's id, as much as differs from these others'.
 * @param {Named} person @param {Named[]} others */
export function idTag({ player_id }, others = []) {
  let length = SHORTEST_TAG;
  while (others.some((other) => other.player_id.startsWith(player_id.slice(0, length)))) length++;
  return `#${player_id.slice(0, length)}`;
}

/** Such as "#3fa2" if someone else `among` those shown has a name that reads the same, or else "".
 * @param {Named} person @param {Named[]} among */
export function nameTag(person, among) {
  const own = look(person.name);
  const namesakes = among.filter(
    ({ player_id, name }) => player_id !== person.player_id && look(name) === own,
  );
  return namesakes.length ? idTag(person, namesakes) : "";
}

/** @param {Wire.Pool} pool @returns {Named[]} */
export const awaitedIn = ({ waiting_for, waiting_for_ids = [] }) =>
  waiting_for_ids.map((player_id, index) => ({ player_id, name: waiting_for[index] }));

/** @param {Wire.Pool | null} pool @returns {Named[]} */
export const namedIn = (pool) =>
  pool ? [...pool.rail, ...pool.standings, ...awaitedIn(pool)] : [];

/** For use in a sentence. Isolates keep a right-to-left name from reordering its neighbours.
 * @param {Named} person @param {Named[]} among */
export const nameInWords = (person, among) =>
  `\u2068${person.name}\u2069 ${nameTag(person, among)}`.trim();

/** A name cannot pass for a label, which has a background and is never cut off.
 * @param {{ person: Named, among: Named[] }} props */
export function Name({ person, among }) {
  const labels = [nameTag(person, among), person.bot && words.bot].filter(Boolean);
  return html`<span class="person"><bdi>${person.name}</bdi>${labels.map((label) => html`<span class="tag">${label}</span>`)}</span>`;
}
