// /contest/T/N, or /contest/T for the latest

import { html } from "../../vendor/preact.js";
import { contestAsCsv } from "../contest/csv.js";
import { Podium } from "../contest/podium.js";
import { contestWords, counted, outcomeInWords } from "../contest/words.js";
import { download } from "../menu/download.js";
import { mount } from "../mount.js";
import { Doorway, OfflineBanner, TableTitle, TopBar } from "../parts/frame.js";
import { Name } from "../parts/names.js";
import { Plot } from "../parts/plot.js";
import { linkTo, place, roundInAddress } from "../place.js";
import { Connection } from "../wire/connection.js";
import { Identity } from "../wire/identity.js";
import { dateAndTime, dollars, signed, trend } from "../words/figures.js";
import { fill, words } from "../words/language.js";

const POLL_MS = 3000;
const ROWS_AT_ONCE = 100;
const COLOURS = 6;
const MOST_PLOTTED = 30;

/** With the rows read so far. @type {Wire.ContestResult | null} */
let result = null;
/** @type {string | null} */
let barred = null;
/** The entrant whose line stands out. @type {string | null} */
let chosen = null;
let [shown, poll, busy] = [ROWS_AT_ONCE, 0, false];

const redraw = mount(page, () => `${contestWords().contest} · ${result?.title ?? words.table}`);
const identity = new Identity();
const connection = new Connection({
  opened: () => identity.resumeAnd(connection, () => load(shown)),
  changed: redraw,
});

/** At least `wanted` rows, all as of one hand. @param {number} wanted */
async function read(wanted) {
  let whole = result?.contest.outcome ? result : null;
  while (!whole || whole.rows.length < Math.min(wanted, whole.total)) {
    const contest = (whole ?? result)?.contest.number ?? (roundInAddress || undefined);
    const offset = whole?.rows.length ?? 0;
    /** @type {Wire.ContestResult | Wire.Refusal} */
    const page = await connection.insist("get_contest", { ...place, contest, offset });
    if (page.type === "error") return page;
    const moved =
      whole && (page.contest.played !== whole.contest.played || page.total !== whole.total);
    whole = moved ? null : { ...page, rows: [...(whole?.rows ?? []), ...page.rows] };
  }
  return whole;
}

/** Whether they could be read. @param {number} wanted */
async function load(wanted) {
  clearTimeout(poll);
  const reply = await read(wanted);
  if (reply.type !== "error") {
    [result, barred] = [reply, null];
    if (!roundInAddress)
      history.replaceState(null, "", linkTo("contest", { round: reply.contest.number }));
    clearTimeout(poll);
    if (!reply.contest.outcome) poll = setTimeout(() => load(shown), POLL_MS);
  } else if (reply.code !== "offline") barred = reply.code;
  redraw();
  return reply.type !== "error";
}

async function saveCsv() {
  if (busy) return;
  busy = true;
  redraw();
  if ((await load(Infinity)) && result)
    download(
      `contest-${place.table}-${result.contest.number}.csv`,
      "text/csv",
      contestAsCsv(result),
    );
  busy = false;
  redraw();
}

function showMore() {
  shown += ROWS_AT_ONCE;
  load(shown);
}

/** @param {Wire.Entrant} one @param {number} index */
function lineKind({ player_id }, index) {
  if (player_id === (chosen ?? identity.player?.player_id)) return "chosen";
  return index < COLOURS ? `series-${index}` : "faint";
}

function page() {
  if (!result || barred)
    return html`<${OfflineBanner} connection=${connection} /><${Doorway} barred=${barred} />`;
  const [said, { contest, previous, rounds, total }] = [contestWords(), result];
  const rows = result.rows.slice(0, shown);
  const lines = rows
    .map((one, index) => ({ cents: [contest.chips, ...one.by_hand], kind: lineKind(one, index) }))
    .filter(({ kind }, index) => index < MOST_PLOTTED || kind === "chosen")
    .reverse();
  return html`
    <${TopBar} title=${said.contest} detail=${html`<${TableTitle} title=${result.title} />`} back=${[linkTo("table"), words.backToTable]}>
      <a class="tool" href=${linkTo("history")}>${words.history}</a>
    <//>
    <${OfflineBanner} connection=${connection} />
    <main class="record">
      <section class="replay baize">
        ${contest.outcome ? html`<${Podium} contest=${contest} leaders=${rows} total=${total} />` : html`<p><b>${outcomeInWords(contest)}</b></p>`}
        <p>${fill(said.terms, dollars(contest.chips), contest.hands, contest.hidden_hands)}<br />${dateAndTime(contest.ended_at ?? contest.started_at)}</p>
        <nav class="choices">
          <button class="button" aria-disabled=${busy} onClick=${saveCsv}>${said.csv}</button>
          ${previous && html`<a class="button" href=${linkTo("contest", { round: previous })}>${said.previous}</a>`}
        </nav>
      </section>
      ${
        rounds.length > 0 &&
        rows.length > 0 &&
        html`<section class="sheet">
          <h2>${said.chipsByHand}<span>${total > MOST_PLOTTED && fill(said.leadersOnly, MOST_PLOTTED)}</span></h2>
          <${Plot} lines=${lines} label=${said.plotInWords} from=${said.start} to=${fill(said.hand, rounds.length)} />
          <h2>${said.hands}</h2>
          <nav class="hand-links" aria-label=${said.hands}>
            ${rounds.map((round, index) => html`<a href=${linkTo("round", { round })} aria-label=${fill(said.hand, index + 1)}>${index + 1}</a>`)}
          </nav>
        </section>`
      }
      <section class="sheet">
        <h2>${said.leaderboard}<span>${fill(said.entrants, counted(total))}</span></h2>
        <${Entrants} rows=${rows} start=${contest.chips} />
        ${rows.length < total && html`<button class="button" onClick=${showMore}>${said.showMore}</button>`}
      </section>
    </main>`;
}

/** It is also the plot's legend. @param {{ rows: Wire.Entrant[], start: number }} props */
function Entrants({ rows, start }) {
  const said = contestWords();
  /** @param {string} player */
  function choose(player) {
    chosen = chosen === player ? null : player;
    redraw();
  }
  return html`<table class="entrants">
    <thead><tr><th>${said.place}</th><th>${said.name}</th><th>${said.net}</th><th>${said.chips}</th></tr></thead>
    <tbody>
      ${rows.map(
        (one, index) => html`<tr key=${one.player_id}>
          <td>${one.rank}</td>
          <td><button aria-pressed=${lineKind(one, index) === "chosen"} onClick=${() => choose(one.player_id)}>
            <i class=${lineKind(one, index)} /><${Name} person=${one} among=${rows} />
            ${one.player_id === identity.player?.player_id && html`<span class="tag">${said.you}</span>`}
          </button></td>
          <td class=${trend(one.chips - start)}>${signed(one.chips - start)}</td>
          <td><b>${dollars(one.chips)}</b></td>
        </tr>`,
      )}
    </tbody>
  </table>`;
}
