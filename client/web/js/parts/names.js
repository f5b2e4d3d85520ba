// Players' names, told apart where two read the same.

import { html } from "../../vendor/preact.js";
import { words } from "../words/language.js";
import { nameTag } from "./name-tags.js";

/** @typedef {{ player_id: string, name: string, bot?: boolean }} Named */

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

/** A sentence kept to one line. Only the names in it are cut short, each at its own end, which for
 * a right-to-left name is the left. @param {{ text: string }} props */
export const OneLine = ({ text }) =>
  html`<span class="one-line">${text
    .split(/\u2068(.*?)\u2069/)
    .map((part, index) => (index % 2 ? html`\u2068<bdi>${part}</bdi>\u2069` : part))}</span>`;
