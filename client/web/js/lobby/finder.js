// Narrows a list of tables by a search and by good road.

import { html } from "../../vendor/preact.js";
import { recall, remember } from "../memory.js";
import { goodRoadName } from "../parts/roads.js";
import { limits } from "../words/figures.js";
import { lookUp, words } from "../words/language.js";
import { lobbyWords } from "../words/lobby.js";
import { termsInBrief } from "../words/phrases.js";

/** @typedef {import("./live-lobby.js").Listed} Listed */

const FILTERS = ["all", "anyGood", "dragon", "ping_pong", "double_ping_pong", "one_two", "sticky"];

/** Without case, accents, or the full-width forms of a Chinese keyboard. @param {string} text */
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** A table that is called "squeeze" must not hide the others of its kind. @param {Listed} listed */
const names = ({ table, title, squeezes }) =>
  `${table}\n${title}\n${squeezes ? words.squeeze : ""}`;

/** @param {Listed} listed */
function searchable(listed) {
  const { rules, good, streak } = listed;
  const flags = [rules.scripted && words.scripted, rules.on_tie === "lose" && words.tiesLoseBrief];
  const labels = good.map((name) => goodRoadName(name, streak));
  const parts = [names(listed), rules.name, limits(rules), flags, labels, termsInBrief(rules)];
  return plain(parts.flat().filter(Boolean).join("\n"));
}

/** @param {string} filter @param {string[]} good */
export const passes = (filter, good) =>
  filter === "all" || (filter === "anyGood" ? good.length > 0 : good.includes(filter));

/** What a visitor is looking for. It lasts as long as the tab. */
export class Search {
  text = "";
  filter = "all";
  #key;
  #changed;

  /** @param {string} key @param {() => void} changed */
  constructor(key, changed) {
    this.#key = `search.${key}`;
    this.#changed = changed;
    Object.assign(this, JSON.parse(recall(this.#key, "sessionStorage") ?? "{}"));
  }

  /** @param {{ text?: string, filter?: string }} change */
  set(change) {
    Object.assign(this, change);
    remember(this.#key, JSON.stringify(this), "sessionStorage");
    this.#changed();
  }

  /** Those that the text finds. Names come first: "table 5" is not after a 5% commission.
   * @param {Listed[]} tables */
  found(tables) {
    const wanted = plain(this.text).split(/\s+/).filter(Boolean);
    if (!wanted.length) return tables;
    const hasAll = (/** @type {string} */ text) => wanted.every((word) => text.includes(word));
    const named = tables.filter((one) => hasAll(plain(names(one))));
    return named.length ? named : tables.filter((one) => hasAll(searchable(one)));
  }

  /** @param {Listed[]} tables */
  shown(tables) {
    return this.found(tables).filter(({ good }) => passes(this.filter, good));
  }
}

/** @param {{ search: Search, tables: Listed[], children?: unknown }} props */
export function Finder({ search, tables, children }) {
  const said = lobbyWords();
  const found = search.found(tables);
  /** @param {{ currentTarget: HTMLInputElement }} input */
  const type = ({ currentTarget }) => search.set({ text: currentTarget.value });
  return html`<div class="finder" role="search">
    <input type="search" value=${search.text} onInput=${type} maxlength="100" autocomplete="off"
      autocapitalize="none" placeholder=${said.search} aria-label=${said.search} />
    <div class="filters" role="group" aria-label=${said.filters}>
      ${FILTERS.map(
        (filter) => html`<button aria-pressed=${filter === search.filter}
            onClick=${() => search.set({ filter: filter === search.filter ? "all" : filter })}>
          ${lookUp(said, filter, lookUp(words.goodRoads, filter))}${" "}
          <span>${found.filter(({ good }) => passes(filter, good)).length}</span>
        </button>`,
      )}
    </div>
    ${children}
  </div>`;
}

/** @param {{ search: Search }} props */
export const NoMatch = ({ search }) => html`<div class="no-match">
  <p class="aside" role="status">${lobbyWords().noMatch}</p>
  <button class="button" onClick=${() => search.set({ text: "", filter: "all" })}>${lobbyWords().showAll}</button>
</div>`;
