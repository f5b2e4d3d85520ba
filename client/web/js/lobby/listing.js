// One table in a list. The whole tile is its link.

import { html, useMemo } from "../../vendor/preact.js";
import { TableTitle } from "../parts/frame.js";
import { Icon } from "../parts/icon.js";
import { Bead, GoodLabels, WINNERS } from "../parts/roads.js";
import { limits } from "../words/figures.js";
import { fill, lookUp, words } from "../words/language.js";
import { lobbyWords } from "../words/lobby.js";
import { termsInBrief } from "../words/phrases.js";

/** @typedef {import("./live-lobby.js").Listed} Listed */

const [COLUMNS, ROWS] = [18, 6];
const RING = "m-.36 0a.36 .36 0 1 0 .72 0a.36 .36 0 1 0-.72 0";
const SLASH = "m-.38 .38l.76-.76";
const RULING = [
  ...Array.from({ length: COLUMNS - 1 }, (_, col) => `M${col + 0.5}-.5v${ROWS}`),
  ...Array.from({ length: ROWS - 1 }, (_, row) => `M-.5 ${row + 0.5}h${COLUMNS}`),
].join("");

/** One path for each colour, since a lobby has thousands of marks. @param {{ road: string[] }} props */
function EndOfRoad({ road }) {
  /** @param {RegExp} letters @param {string} shape */
  const marks = (letters, shape) =>
    road
      .flatMap((column, col) =>
        [...column].map((letter, row) => (letters.test(letter) ? `M${col} ${row}${shape}` : "")),
      )
      .join("");
  return html`<svg class="end-of-road" viewBox="-.5 -.5 ${COLUMNS} ${ROWS}" role="img" aria-label=${words.roads.big}>
    <path class="ruling" d=${RULING} />
    <path class="banker" d=${marks(/b/i, RING)} />
    <path class="player" d=${marks(/p/i, RING)} />
    <path class="tie" d=${marks(/[bpt]/, SLASH)} />
  </svg>`;
}

/** `links` gives the tile's lesser links. It is drawn again only when the table or `href` changes.
 * @param {{ listed: Listed, live: boolean, href: string, links?: (listed: Listed) => unknown }} props */
export function Listing({ listed, live, href, links }) {
  return useMemo(() => {
    const { table, title, rules, phase, hand, players, spectators, wins, good } = listed;
    const terms = termsInBrief(rules).join(" · ");
    const heads = fill(words.headCount, players, spectators);
    return html`<article class="listing ${live ? "" : "stale"} ${good.length ? "is-good" : ""}"
        data-table=${table} aria-label=${title}>
      <header class="baize">
        <h2><a href=${href} title="${title}${"\n"}${terms}" aria-label=${fill(lobbyWords().playAt, title)}><${TableTitle} title=${title} /></a></h2>
        <b class="limits">${limits(rules)}</b>
        <span class="phase ${live ? phase : ""}">${live ? lookUp(words.calls, phase) : words.notLive}</span>
        ${live && html`<span class="heads" role="img" aria-label=${heads}><${Icon} name="players" />${players}</span>`}
      </header>
      <${EndOfRoad} road=${listed.road} />
      <p class="terms">
        ${rules.scripted && html`<b class="scripted">${words.scripted}</b>`}
        ${rules.on_tie === "lose" && html`<b class="harsh">${words.tiesLoseBrief}</b>`}
        <${GoodLabels} ...${listed} />
        ${listed.squeezes && html`<b class="squeezed">${words.squeeze}</b>`}
        ${terms}
      </p>
      <footer>
        ${WINNERS.map((winner, at) => html`<span class="wins"><${Bead} winner=${winner} />${wins[at]}</span>`)}
        <span class="hand-number">${hand > 0 && fill(words.handNumber, hand)}</span>
        ${links?.(listed)}
      </footer>
    </article>`;
  }, [listed, live, href, Boolean(links), words]);
}

/** @param {{ href: string, label: string, icon: string }} props */
export const ListingLink = ({ href, label, icon }) =>
  html`<a class="tool" href=${href} title=${label} aria-label=${label}><${Icon} name=${icon} /></a>`;
