// A contest on the table page: the player's place, the standings, and the finish.

import { html, useRef } from "../../vendor/preact.js";
import { Name, nameInWords, OneLine } from "../parts/names.js";
import { place as address, linkTo } from "../place.js";
import { everyone } from "../table/players.js";
import { sendOrder } from "../wire/order.js";
import { dollars } from "../words/figures.js";
import { fill } from "../words/language.js";
import { refusalInWords } from "../words/phrases.js";
import { Again } from "./again.js";
import { Podium } from "./podium.js";
import {
  contestWords,
  counted,
  hidingInWords,
  isInLastHands,
  ordinal,
  progressInWords,
} from "./words.js";

/** @typedef {{ session: import("../table/session.js").Session, view: Wire.Snapshot }} Props */

/** @param {Wire.Place} place @param {Wire.Entrant[]} leaders */
function gaps({ rank, chips, shared_with, behind, ahead }, leaders) {
  const said = contestWords();
  // Beyond the leaders, the place above may be shared by any number, so its rank is not known.
  const above = leaders.find((one) => one.chips === chips + (behind ?? 0))?.rank;
  const lines = [
    behind &&
      html`<span class="down">▲ ${fill(said.behind, dollars(behind), above ? ordinal(above) : said.nextPlace)}</span>`,
    ahead &&
      html`<span class="up">▼ ${fill(said.ahead, dollars(ahead), ordinal(rank + shared_with + 1))}</span>`,
  ].filter(Boolean);
  return lines.length ? lines : html`<span>${shared_with > 0 && said.level}</span>`;
}

/** @param {Props} props */
export function PlaceBar({ session, view: { contest } }) {
  if (!contest) return null;
  const [said, { place, leaderboard }] = [contestWords(), session.feed];
  const [first, second] = leaderboard?.leaders ?? [];
  const rank =
    place && (place.shared_with ? fill(said.tied, ordinal(place.rank)) : ordinal(place.rank));
  const standing = place
    ? html`<span class="own-place"><b key=${place.rank}>${rank}</b><span>${fill(said.ofField, counted(leaderboard?.entrants ?? 0))}</span></span>
        <span class="gaps">${gaps(place, leaderboard?.leaders ?? [])}</span>`
    : html`<span class="gaps">${first && html`<b>${said.watching}</b>${second?.rank === 1 ? html`<span>${fill(said.sharedLead, dollars(first.chips))}</span>` : html`<${OneLine} text=${fill(said.leader, nameInWords(first, everyone(session)), dollars(first.chips))} />`}`}</span>`;
  return html`<button class="place-bar ${isInLastHands(contest) ? "last-hands" : ""}" title=${said.leaderboard} onClick=${() => session.open("players")}>
    ${standing}
    <span class="to-play" aria-live="polite"><b>${progressInWords(contest)}</b><span>${hidingInWords(contest)}</span></span>
  </button>`;
}

/** @param {Pick<Props, "session">} props */
export function ContestStandings({ session }) {
  const [said, { place, leaderboard }, me] = [
    contestWords(),
    session.feed,
    session.identity.player,
  ];
  const leaders = leaderboard?.leaders ?? [];
  const unlisted = me && place && !leaders.some((one) => one.player_id === me.player_id);
  const rows = unlisted ? [...leaders, { ...me, ...place }] : leaders;
  return html`<section class="standings">
    <h2>${said.leaderboard}<a href=${linkTo("contest", { round: leaderboard?.contest })}><span>${fill(said.entrants, counted(leaderboard?.entrants ?? 0))}</span></a></h2>
    <ol tabindex="0" aria-label=${said.leaderboard}>
      ${rows.map(
        (
          one,
        ) => html`<li key=${one.player_id} class=${one.player_id === me?.player_id ? "mine" : ""}>
          <span class="rank">${one.rank}</span>
          <${Name} person=${one} among=${everyone(session)} /><b>${dollars(one.chips)}</b>
        </li>`,
      )}
    </ol>
  </section>`;
}

/** @param {Props} props */
export function Finish({ session, view: { contest } }) {
  const { leaderboard } = session.feed;
  const sending = useRef(false);
  if (!contest || !leaderboard) return null;
  /** @param {"start_contest" | "new_game"} type @param {object} [fields] */
  async function order(type, fields) {
    if (sending.current) return;
    sending.current = true;
    const reply = await sendOrder(session.connection, type, { table: address.table, ...fields });
    sending.current = false;
    if (reply.type === "error") session.showRefusal(reply);
  }
  return html`<section class="finish">
    <${Podium} contest=${contest} leaders=${leaderboard.leaders} total=${leaderboard.entrants} />
    <div class="choices">
      ${session.isOwner && html`<${Again} contest=${contest} order=${order} />`}
      <a class="button" href=${linkTo("contest", { round: contest.number })}>${contestWords().fullResult}</a>
    </div>
    ${session.refusal && html`<p class="warning" role="alert">${refusalInWords(session.refusal)}</p>`}
  </section>`;
}
