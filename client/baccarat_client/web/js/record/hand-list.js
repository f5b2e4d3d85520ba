// Past hands, newest first, each a link to its round's page.

import { html, useEffect, useState } from "../../vendor/preact.js";
import { SmallCard } from "../parts/card.js";
import { Bead } from "../parts/roads.js";
import { linkTo, place } from "../place.js";
import { timeOfDay } from "../words/figures.js";
import { fill, words } from "../words/language.js";
import { spotName } from "../words/phrases.js";

const PAGE = 40;

/** The hands from round `from` backwards.
 * @param {{ connection: import("../wire/connection.js").Connection, from: number }} props */
export function HandList({ connection, from }) {
  const [page, setPage] = useState(/** @type {Wire.Replies["get_history"] | null} */ (null));

  /** @param {object} start @param {Wire.HistoryEvent[]} newer */
  async function load(start, newer) {
    const reply = await connection.insist("get_history", {
      ...place,
      ...start,
      backwards: true,
      limit: PAGE,
    });
    if (reply.type === "history") setPage({ ...reply, events: [...newer, ...reply.events] });
  }
  useEffect(() => {
    load({ round: from }, []);
  }, [from, connection.state]);

  if (!page) return html`<p class="aside">${words.connecting}</p>`;
  // A round's place in the history also holds the shuffle that followed it.
  const events = page.events.slice(page.events.findIndex((event) => "round" in event));
  return html`<div class="hand-columns" aria-hidden="true">
      <span class="player">${spotName("player")}</span><span class="banker">${spotName("banker")}</span>
    </div>
    <ol class="hand-list">${events.map(entry)}</ol>
    ${page.cursor && html`<button class="button" onClick=${() => load({ cursor: page.cursor }, page.events)}>${words.older}</button>`}`;
}

/** @param {Wire.HistoryEvent} event */
function entry(event) {
  if (event.type === "shoe_ended") return null;
  if (event.type === "shoe_started") {
    const heading = html`<li key=${event.seq} class="new-shoe">${fill(words.shoeStart, event.shoe)}</li>`;
    return event.rules.reshuffle === "cut_card" && heading;
  }
  const when = html`<span class="when">${fill(words.roundNumber, event.round)}<small>${timeOfDay(event.at)}</small></span>`;
  return html`<li key=${event.seq}>
    <a href=${linkTo("round", { round: event.round })}>
      ${when}
      ${
        event.type === "result"
          ? html`${held(event, "player")}<${Bead} winner=${event.winner} />${held(event, "banker")}`
          : html`<span class="void">${words.roundVoid}</span>`
      }
    </a>
  </li>`;
}

/** @param {Wire.Result} result @param {Wire.Side} side */
const held = (
  result,
  side,
) => html`<span class="held ${side}" role="group" aria-label=${spotName(side)}>
  <span>${result[`${side}_cards`].map((card) => html`<${SmallCard} card=${card} />`)}</span>
  <b>${result[`${side}_total`]}</b>
</span>`;
