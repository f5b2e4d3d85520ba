// The players: along the rail, in a list, and in the standings.

import { html } from "../../vendor/preact.js";
import { Stack } from "../parts/chips.js";
import { Icon } from "../parts/icon.js";
import { Name, namedIn } from "../parts/names.js";
import { OnDemand, withStyles } from "../parts/on-demand.js";
import { Bead, WINNERS } from "../parts/roads.js";
import { briefDollars, onSideBets, signed, sum, trend } from "../words/figures.js";
import { fill, words } from "../words/language.js";
import { stakesInWords } from "../words/phrases.js";

/** @typedef {{ session: import("./session.js").Session }} Props */

const SEATS = 6;

const loadContestStandings = async () =>
  (await withStyles("contest", import("../contest/at-table.js"))).ContestStandings;

/** Everyone whose name the table shows. @param {Props["session"]} session */
export const everyone = ({ feed, identity: { player } }) => [
  ...namedIn(feed.pool),
  ...(feed.leaderboard?.leaders ?? []),
  ...(player ? [player] : []),
];

/** Everyone on the rail, with no stakes left over from an earlier round. @param {Props} props */
function onRail({ session: { feed } }) {
  return (
    feed.staked?.rail ?? feed.pool?.rail.map((one) => ({ ...one, stakes: {}, ready: false })) ?? []
  );
}

/** Each main bet by its letter, and the side bets together. @param {Wire.Stakes} stakes */
function stakesInBrief(stakes) {
  const main = WINNERS.filter((spot) => stakes[spot]);
  const side = onSideBets(stakes);
  return [
    ...main.map(
      (spot) => html`<span><${Bead} winner=${spot} />${briefDollars(stakes[spot])}</span>`,
    ),
    side > 0 && html`<span>${fill(words.sideStakes, briefDollars(side))}</span>`,
  ];
}

/** @param {Props} props */
export function Rail({ session }) {
  const others = onRail({ session }).filter(
    ({ player_id }) => player_id !== session.identity.player?.player_id,
  );
  // The server ranks them by stake. A fixed order keeps them from changing seats with each bet.
  const seated = others.slice(0, SEATS).sort((a, b) => a.player_id.localeCompare(b.player_id));
  return html`<ul class="rail" aria-label=${words.atTheTable} tabindex="0">
    ${seated.map(
      (
        one,
      ) => html`<li key=${one.player_id} data-player=${one.player_id} title=${stakesInWords(one.stakes)}>
        <span class="their-chips">${sum(one.stakes) > 0 && html`<${Stack} cents=${sum(one.stakes)} />`}</span>
        <span class="who">
          <${Name} person=${one} among=${everyone(session)} />
          ${one.ready && session.feed.view?.phase === "betting" && html`<span role="img" aria-label=${words.ready}><${Icon} name="tick" /></span>`}
        </span>
        <span class="their-stakes">${stakesInBrief(one.stakes)}</span>
      </li>`,
    )}
  </ul>`;
}

/** @param {Props} props */
export function Standings({ session }) {
  const { feed, identity, seat } = session;
  if (feed.view?.contest)
    return html`<${OnDemand} load=${loadContestStandings} online=${feed.live} session=${session} />`;
  const standings = feed.pool?.standings ?? [];
  const me = identity.player;
  const unranked = me && seat.seated && !standings.some((one) => one.player_id === me.player_id);
  const rows = unranked ? [...standings, { ...me, bot: false, net: seat.net }] : standings;
  return html`<section class="standings">
    <h2>${words.standings}<span>${words.netProfit}</span></h2>
    ${rows.length === 0 && html`<p class="aside">${words.noStandings}</p>`}
    <ol tabindex="0" aria-label=${words.standings}>
      ${rows.map(
        (
          one,
          index,
        ) => html`<li key=${one.player_id} class=${one.player_id === me?.player_id ? "mine" : ""}>
          <span class="rank">${index < standings.length ? standings.findIndex(({ net }) => net === one.net) + 1 : "–"}</span>
          <${Name} person=${one} among=${everyone(session)} /><b class=${trend(one.net)}>${signed(one.net)}</b>
        </li>`,
      )}
    </ol>
  </section>`;
}

/** @param {Props} props */
export function PlayerLists({ session }) {
  const { players = 0, spectators = 0 } = session.feed.pool ?? {};
  return html`<${Standings} session=${session} />
    <section class="standings">
      <h2>${words.atTheTable}<span>${fill(words.headCount, players, spectators)}</span></h2>
      <ul>
        ${onRail({ session }).map((one) => html`<li><${Name} person=${one} among=${everyone(session)} /><span>${stakesInWords(one.stakes)}</span></li>`)}
      </ul>
    </section>`;
}
