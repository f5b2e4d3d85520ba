// A contest on the scoreboard: the leaderboard, and at the end the podium beside it.

import { html, useEffect, useLayoutEffect, useRef, useState } from "../../vendor/preact.js";
import { Name } from "../parts/names.js";
import { linkTo, place } from "../place.js";
import { stillness } from "../wire/pacer.js";
import { briefDollars, dollars, signed, trend } from "../words/figures.js";
import { fill, words } from "../words/language.js";
import { Podium } from "./podium.js";
import { contestWords, counted, hidingInWords, isInLastHands, progressInWords } from "./words.js";

const MOVE_MS = 900;
const CHASERS_AT_ONCE = 2;
const CHASERS_MS = 5000;
const LONG_AMOUNT = "$99,999.99".length;

/** @typedef {import("../parts/names.js").Named} Named */
/** @typedef {{ feed: import("../wire/feed.js").Feed, connection: import("../wire/connection.js").Connection }} Props */

/** @param {Props} props */
export function ContestBoard({ feed, connection }) {
  const [said, { leaderboard, view }] = [contestWords(), feed];
  const contest = view?.contest;
  const chasers = useChasers(leaderboard, connection);
  if (!view || !contest) return null;
  const among = [...(leaderboard?.leaders ?? []), ...chasers];
  return html`
    ${
      feed.showsPodium &&
      html`<section class="finish baize">
        <${Podium} contest=${contest} leaders=${leaderboard?.leaders} total=${leaderboard?.entrants} />
        <a class="button" href=${linkTo("contest", { round: contest.number })}>${said.fullResult}</a>
      </section>`
    }
    <section class="leaderboard ${isInLastHands(contest) ? "last-hands" : ""}" aria-label=${said.leaderboard}>
      <header role="status">
        <b>${progressInWords(contest)}</b>
        <span>${hidingInWords(contest) || (leaderboard && fill(said.entrants, counted(leaderboard.entrants)))}</span>
      </header>
      ${leaderboard && html`<${Leaders} key=${contest.number} board=${leaderboard} among=${among} least=${view.rules.min_bet} />`}
      ${chasers.length > 0 && html`<${Chasers} rows=${chasers} among=${among} />`}
    </section>`;
}

/** Each row slides from where it was. @param {{ board: Wire.Leaderboard, among: (Wire.Entrant | Wire.StandingsRow)[], least: number }} props */
function Leaders({ board, among, least }) {
  const list = useRef(/** @type {HTMLElement | null} */ (null));
  const tops = useRef(new WeakMap());
  // The chasers are remembered too, so that whoever breaks into the leaders is seen to climb.
  const shown = { played: board.played, rows: among };
  const seen = useRef({ now: shown, before: shown });
  const { now, before } = seen.current;
  seen.current = { now: shown, before: now.played === board.played ? before : now };
  useLayoutEffect(() => {
    for (const row of list.current?.querySelectorAll("li") ?? []) {
      const moved = (tops.current.get(row) ?? row.offsetTop) - row.offsetTop;
      tops.current.set(row, row.offsetTop);
      if (!moved || stillness.matches) continue;
      const frames = [{ transform: `translateY(${moved}px)` }, { transform: "none" }];
      row.animate(frames, { duration: MOVE_MS, easing: "ease-in-out" });
    }
  }, [board]);

  /** @param {Wire.Entrant} one */
  function row(one) {
    const earlier = seen.current.before;
    // After a restore, the earlier board is of a hand that was undone.
    const rows = earlier.played < board.played ? earlier.rows : [];
    const was = rows.find(({ player_id }) => player_id === one.player_id);
    // At the start everyone is first, so nobody has moved.
    const climbed = was && earlier.played ? was.rank - one.rank : 0;
    const gain = one.chips - (was?.chips ?? one.chips);
    const move = fill(contestWords()[climbed > 0 ? "up" : "down"], Math.abs(climbed));
    const out = one.chips < least;
    return html`<li key=${one.player_id} data-player=${one.player_id} class=${out ? "out" : ""} data-rank=${board.played ? one.rank : 0}>
      <b class="rank">${one.rank}</b>
      <span class="climb ${trend(climbed)}">${climbed !== 0 && html`<span role="img" aria-label=${move}>${climbed > 0 ? "▲" : "▼"}</span>`}</span>
      <${Name} person=${one} among=${among} />
      <span class="gain ${trend(gain)}">${out ? words.outOfContest : gain !== 0 && signed(gain, briefDollars)}</span>
      <b class="held">${dollars(one.chips)}</b>
    </li>`;
  }
  const isLong = board.leaders.some(({ chips }) => dollars(chips).length > LONG_AMOUNT);
  return html`<ol ref=${list} class=${isLong ? "long-amounts" : ""} data-rows=${board.leaders.length}>${board.leaders.map(row)}</ol>`;
}

/** The next hundred entrants. They are read only when a leaderboard is shown, so they too wait
 * for the cards. @param {Wire.Leaderboard | undefined} board @param {Props["connection"]} connection */
function useChasers(board, connection) {
  const [rows, setRows] = useState(/** @type {Wire.StandingsRow[]} */ ([]));
  useEffect(() => {
    if (!board || board.entrants <= board.leaders.length) return setRows([]);
    let current = true;
    connection
      .insist("get_standings", { ...place, offset: board.leaders.length })
      .then((reply) => current && reply.type === "standings" && setRows(reply.rows));
    return () => {
      current = false;
    };
  }, [board]);
  return rows;
}

/** They take turns. @param {{ rows: Wire.StandingsRow[], among: Named[] }} props */
function Chasers({ rows, among }) {
  const [turn, setTurn] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTurn((count) => count + 1), CHASERS_MS);
    return () => clearInterval(timer);
  }, []);
  const first = (turn % Math.ceil(rows.length / CHASERS_AT_ONCE)) * CHASERS_AT_ONCE;
  return html`<ul class="chasers">
    ${rows
      .slice(first, first + CHASERS_AT_ONCE)
      .map(
        (one) =>
          html`<li><span>${one.rank}</span><${Name} person=${one} among=${among} /><b>${briefDollars(one.chips ?? 0)}</b></li>`,
      )}
  </ul>`;
}
