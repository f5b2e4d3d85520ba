// Finished shoes, each with its roads.

import { html } from "../../vendor/preact.js";
import { Counts, Roads } from "../parts/roads.js";
import { linkTo, place } from "../place.js";
import { dateAndTime } from "../words/figures.js";
import { fill, words } from "../words/language.js";
import { cutInWords, shoeName } from "../words/phrases.js";
import { useBookmark } from "./bookmarks.js";
import { shufflesEveryHand } from "./hand-list.js";
import { ListEnd, usePagedList } from "./paged-list.js";
import { readShoeOf } from "./reading.js";

const PAGE = 4;

/** @typedef {Wire.PastShoe & { number: number, started?: Wire.ShoeStarted }} Shoe */

/** @param {import("./reading.js").Connection} connection
 * @param {number | undefined} before @param {number} limit */
export async function readShoes(connection, before, limit) {
  // One more than is wanted shows whether there are older ones.
  const reply = await connection.insist("get_shoes", { ...place, before, limit: limit + 1 });
  if (reply.type === "error") return null;
  const items = reply.shoes.slice(0, limit).map(async (shoe) => ({
    ...shoe,
    number: shoe.shoe,
    started: await readShoeOf(connection, { shoe: shoe.shoe, round: shoe.last_round }),
  }));
  return { items: await Promise.all(items), more: reply.shoes.length > limit };
}

/** The list is read again when `version` changes.
 * @param {{ connection: import("./reading.js").Connection, version: unknown }} props */
export function PastShoes({ connection, version }) {
  const list = usePagedList(
    (below, few) => readShoes(connection, below, few ? 1 : PAGE),
    [version, connection.live],
  );
  const leave = useBookmark("shoes", list);
  return html`${list.items?.map(
    (shoe) => html`<${PastShoe} key=${shoe.shoe} shoe=${shoe}>
      <a class="button" id="shoe-${shoe.shoe}" onClick=${leave}
        href=${linkTo("history", { query: { shoe: shoe.shoe } })}>${words.showHands}</a>
    <//>`,
  )}
  <${ListEnd} list=${list} empty=${words.noShoes} />`;
}

/** @param {Shoe} shoe */
const itsRounds = (shoe) => fill(words.roundsFromTo, shoe.first_round, shoe.last_round);

/** @param {Shoe} shoe */
const spansShoes = ({ started }) => started && shufflesEveryHand(started.rules);

/** @param {Shoe} shoe */
export const pastShoeName = (shoe) => (spansShoes(shoe) ? itsRounds(shoe) : shoeName(shoe));

/** @param {{ shoe: Shoe, children?: unknown }} props */
export function PastShoe({ shoe, children }) {
  const facts = spansShoes(shoe) ? [] : [itsRounds(shoe), shoe.started && cutInWords(shoe.started)];
  return html`<article class="past-shoe">
    <header>
      <h3>${pastShoeName(shoe)}</h3>
      <span class="aside">${[...facts, dateAndTime(shoe.ended_at)].filter(Boolean).join(" · ")}</span>
    </header>
    <${Roads} roads=${shoe.roads} />
    <footer><${Counts} counts=${shoe.counts} />${children}</footer>
  </article>`;
}
