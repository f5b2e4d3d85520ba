// A player's own results: at this table, or in the lobby at each that they have played.

import { html, useEffect, useState } from "../../vendor/preact.js";
import { Icon } from "../parts/icon.js";
import { profit, signed, trend } from "../words/figures.js";
import { fill, words } from "../words/language.js";
import { refusalInWords } from "../words/phrases.js";
import { betsAsCsv } from "./csv.js";
import { download } from "./download.js";
import { BalancePlot } from "./plot.js";
import { menuWords } from "./words.js";

/**
 * @typedef {import("./menu.js").PageProps} Props
 * @typedef {import("./menu.js").Place} Place
 */

const HANDS_PLOTTED = 500;
// A large lobby, asked all at once, would be taken for a flood.
const ASKED_AT_ONCE = 40;
const PRIVATE_TABLES = 20;

/** At least `wanted` rounds if there are so many, and all if the totals must be counted from them.
 * @param {Props["connection"]} connection @param {Place} place @param {number} wanted
 * @returns {Promise<Wire.Results | Wire.Refusal>} */
async function read(connection, { table }, wanted) {
  /** @type {Wire.PlayedHand[]} */
  const played = [];
  let page = await connection.insist("get_results", { table });
  while (page.type !== "error") {
    played.push(...page.played);
    const enough = page.hands !== null && played.length >= wanted;
    if (enough || !page.next_round) return { ...page, played };
    page = await connection.insist("get_results", { table, round: page.next_round });
  }
  return page;
}

/** Those of the player's latest private tables, and of these public ones, where they have bet.
 * @param {Props["connection"]} connection @param {Place[]} listed */
async function findPlayed(connection, listed) {
  const own = await connection.insist("get_my_tables");
  const places = [...(own.type === "error" ? [] : own.tables.slice(0, PRIVATE_TABLES)), ...listed];
  const replies = [];
  for (let first = 0; first < places.length; first += ASKED_AT_ONCE) {
    const some = places.slice(first, first + ASKED_AT_ONCE);
    const asked = some.map(({ table }) => connection.insist("get_results", { table, limit: 1 }));
    replies.push(...(await Promise.all(asked)));
  }
  return replies.flatMap((reply, index) =>
    reply.type === "results" && reply.hands !== 0
      ? [/** @type {[Place, Wire.Results]} */ ([places[index], reply])]
      : [],
  );
}

/** @param {Props} props */
export function Results(props) {
  const [chosen, choose] = useState(props.here);
  return chosen
    ? html`<${TableResults} ...${props} place=${chosen} />`
    : html`<${TablesPlayed} ...${props} choose=${choose} />`;
}

/** @param {Props & { choose: (place: Place) => void }} props */
function TablesPlayed({ connection, tables = [], choose }) {
  const [found, setFound] = useState(/** @type {[Place, Wire.Results][] | null} */ (null));
  useEffect(() => {
    if (!connection.live) return;
    findPlayed(connection, tables).then((played) =>
      played.length === 1 ? choose(played[0][0]) : setFound(played),
    );
  }, [connection.live, tables.length]);

  const said = menuWords();
  if (!found?.length) {
    return html`<p class="aside" role="status">${found ? said.noResults : said.loading}</p>`;
  }
  return html`<div class="menu">
    ${found.map(
      ([place, { hands, net }]) => html`<button onClick=${() => choose(place)}>
        <span><b><bdi>${place.title ?? place.table}</bdi></b><span class="aside">${hands && fill(said.handCount, hands)}</span></span>
        <b class=${trend(net)}>${signed(net)}</b><${Icon} name="next" />
      </button>`,
    )}
  </div>`;
}

/** @param {Props & { place: Place }} props */
function TableResults({ connection, place, here, lastSettled }) {
  const [results, setResults] = useState(/** @type {Wire.Results | null} */ (null));
  const [refusal, setRefusal] = useState(/** @type {Wire.Refusal | null} */ (null));
  const [saving, setSaving] = useState(false);
  const said = menuWords();
  const title = place.title ?? place.table;
  useEffect(() => {
    let current = true;
    read(connection, place, HANDS_PLOTTED).then((reply) => {
      if (!current) return;
      setRefusal(reply.type === "error" ? reply : null);
      if (reply.type !== "error") setResults(reply);
    });
    return () => {
      current = false;
    };
  }, [connection.live, lastSettled]);

  async function save() {
    setSaving(true);
    const all = await read(connection, place, Infinity);
    setSaving(false);
    setRefusal(all.type === "error" ? all : null);
    if (all.type === "error") return;
    const csv = betsAsCsv(all.played, { ...said, spots: words.spots, table: title });
    download(`baccarat-${place.table}.csv`, "text/csv", csv);
  }

  const problem = refusal && html`<p class="problem" role="alert">${refusalInWords(refusal)}</p>`;
  if (!results) return problem || html`<p class="aside" role="status">${said.loading}</p>`;
  const dealt = results.played.filter(({ settled }) => !settled.void);
  const hands = results.hands ?? dealt.length;
  const best =
    results.best_win ?? dealt.reduce((most, one) => Math.max(most, profit(one.settled)), 0);
  const plotted = dealt.slice(0, HANDS_PLOTTED);
  const heading = plotted.length < hands ? fill(said.plotOfLatest, plotted.length) : said.plot;
  return html`${!here && html`<b class="results-of"><bdi>${title}</bdi></b>`}
    <dl class="totals">
      <div><dt>${said.hands}</dt><dd>${hands.toLocaleString("en-US")}</dd></div>
      <div><dt>${said.net}</dt><dd class=${trend(results.net)}>${signed(results.net)}</dd></div>
      <div><dt>${said.bestWin}</dt><dd>${best ? signed(best) : "–"}</dd></div>
    </dl>
    ${plotted.length > 0 && html`<section><h2>${heading}</h2><${BalancePlot} played=${plotted} /></section>`}
    ${(results.archived || !hands) && html`<p class="aside">${results.archived ? said.archived : said.noResults}</p>`}
    ${problem}
    ${results.played.length > 0 && html`<button class="button" disabled=${saving} onClick=${save}>${saving ? said.loading : said.csv}</button>`}`;
}
