// Who is backing what, for the scoreboard.

import { html } from "../../vendor/preact.js";
import { briefDollars, onSideBets } from "../words/figures.js";
import { fill, words } from "../words/language.js";
import { resultInView, spotName } from "../words/phrases.js";
import { Name, namedIn } from "./names.js";
import { Bead } from "./roads.js";

/** @param {{ feed: import("../wire/feed.js").Feed, view: Wire.Snapshot }} props */
export function Backers({ feed, view }) {
  const pool = feed.staked;
  const winner = resultInView(view)?.winner;
  // A contest's leaderboard takes half of the width.
  const most = (/** @type {string} */ spot) =>
    !view.contest && (spot === "player" || spot === "banker") ? 4 : 2;
  const among = namedIn(feed.pool);
  /** @param {"player" | "banker" | "tie" | "side"} spot */
  function column(spot) {
    /** @param {Wire.Stakes} amounts */
    const on = (amounts = {}) => (spot === "side" ? onSideBets(amounts) : (amounts[spot] ?? 0));
    const backers = (pool?.rail ?? []).filter(({ stakes }) => on(stakes));
    const named = backers.sort((a, b) => on(b.stakes) - on(a.stakes)).slice(0, most(spot));
    // One player may have several side bets, so their backers cannot be counted from the pool.
    const others = (spot === "side" ? backers.length : on(pool?.bettors)) - named.length;
    const total = on(pool?.totals);
    return html`<div class="backing ${spot} ${winner === spot ? "won" : ""}">
      <h2>
        ${spot === "side" ? words.sideBackers : html`<${Bead} winner=${spot} />${spotName(spot)}`}
        ${others > 0 && html`<small>${fill(words.moreBackers, others.toLocaleString("en-US"))}</small>`}
        <b>${total > 0 && briefDollars(total)}</b>
      </h2>
      <ul>
        ${named.map((one) => html`<li key=${one.player_id} data-player=${one.player_id}><${Name} person=${one} among=${among} /><b>${briefDollars(on(one.stakes))}</b></li>`)}
      </ul>
    </div>`;
  }
  return html`<section class="backers" aria-label=${words.backers}>
    ${
      pool?.hidden && view.phase === "betting"
        ? html`<p class="veil">${words.stakesHidden}</p>`
        : [
            column("player"),
            column("tie"),
            column("banker"),
            view.rules.side_bets.length > 0 && column("side"),
          ]
    }
  </section>`;
}
