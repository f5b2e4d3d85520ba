// The five roads, the ask road and the counts. The server lays out every cell.

import { html, useLayoutEffect, useMemo, useRef } from "../../vendor/preact.js";
import { percent } from "../words/figures.js";
import { fill, lookUp, words } from "../words/language.js";
import { spotName } from "../words/phrases.js";

const ROWS = 6;
const TITLE_COLUMNS = 11;
const WIDEST_ROAD = 100;
const DERIVED = /** @type {const} */ (["big_eye", "small", "cockroach"]);
export const WINNERS = /** @type {const} */ (["player", "banker", "tie"]);

/** One mark, in a square of 20 units about the origin.
 * @param {Wire.RoadName} road @param {Omit<Wire.Cell, "col" | "row">} cell */
function drawMark(road, { mark, ties = 0, banker_pair, player_pair }) {
  if (road === "big_eye") return html`<circle class="ring thick" r="6.5" />`;
  if (road === "small") return html`<circle r="8" />`;
  if (road === "cockroach") return html`<path class="ring thick" d="M-6 6 6-6" />`;
  const letter = html`<text y="3.7">${lookUp(words.letters, mark)}</text>`;
  return html`
    ${road === "bead" && html`<circle r="9" />${letter}`}
    ${road === "big" && mark !== "tie" && html`<circle class="ring" r="7.5" />${letter}`}
    ${ties > 0 && html`<path class="tie ring slash" d="M-7.5 7.5 7.5-7.5" />`}
    ${ties > 1 && html`<g class="tie ties"><circle cx="5" cy="-5" r="5" /><text x="5" y="-2">${ties}</text></g>`}
    ${banker_pair && html`<circle class="banker pair" cx="-6.2" cy="-6.2" r="3" />`}
    ${player_pair && html`<circle class="player pair" cx="6.2" cy="6.2" r="3" />`}`;
}

/** The ruled lines, which run on past the marks. Four derived marks share a square.
 * @param {Wire.RoadName} name @param {number} columns */
function ruling(name, columns) {
  const step = name === "bead" || name === "big" ? 20 : 40;
  const [width, height] = [(columns + WIDEST_ROAD) * 20, ROWS * 20];
  let path = "";
  for (let x = step; x < width; x += step) path += `M${x - 10} -10v${height}`;
  for (let y = step; y < height; y += step) path += `M-10 ${y - 10}h${width}`;
  return html`<path class="ruling" d=${path} />`;
}

/** @param {{ name: Wire.RoadName, cells: Wire.Cell[] }} props */
export function Road({ name, cells }) {
  const frame = useRef(/** @type {HTMLElement | null} */ (null));
  // One spare column shows where the next streak will start.
  const columns = (name === "bead" ? 1 : 2) + Math.max(0, ...cells.map(({ col }) => col));
  const newest = cells.at(-1)?.col ?? 0;

  useLayoutEffect(() => {
    const road = /** @type {HTMLElement} */ (frame.current);
    const follow = new ResizeObserver(() => {
      const cell = road.getBoundingClientRect().height / ROWS;
      const hidden = Math.ceil(columns - road.clientWidth / cell);
      road.scrollLeft = Math.min(hidden, newest) * cell;
    });
    follow.observe(road);
    return () => follow.disconnect();
  }, [columns, newest]);

  return useMemo(() => {
    const latest = cells.slice(-8).map(({ mark }) => lookUp(words.colours, mark, spotName(mark)));
    const label = fill(
      words.latestMarks,
      words.roads[name],
      latest.join(words.comma) || words.colours.none,
    );
    // The title is printed in the bottom right corner, and gives way to marks that come near it.
    const crowded = cells.some(({ col, row }) => row >= ROWS - 2 && col >= columns - TITLE_COLUMNS);
    return html`<div class="road-frame ${name}" title=${words.roads[name]}
        data-title=${crowded ? "" : words.roads[name]}>
      <div class="road" ref=${frame} role="img" aria-label=${label} tabindex="0">
        <div class="paper" style=${{ "--columns": columns }}>
          <svg viewBox="-10 -10 ${columns * 20} ${ROWS * 20}">
            ${ruling(name, columns)}
            ${cells.map(
              (cell) => html`<g key="${cell.col},${cell.row}" class="mark ${cell.mark}"
                  transform="translate(${cell.col * 20} ${cell.row * 20})">
                ${drawMark(name, cell)}
              </g>`,
            )}
          </svg>
        </div>
      </div>
    </div>`;
  }, [cells, words]);
}

/** @param {{ roads: Wire.Roads }} props */
export function Roads({ roads }) {
  return html`<div class="roads">
    ${
      /** @type {const} */ (["bead", "big", ...DERIVED]).map(
        (name) => html`<${Road} name=${name} cells=${roads[name]} />`,
      )
    }
  </div>`;
}

/** The winner's letter on its colour. @param {{ winner: Wire.Winner }} props */
export const Bead = ({ winner }) =>
  html`<span class="letter ${winner}" role="img" aria-label=${spotName(winner)}>${words.letters[winner]}</span>`;

/** @param {{ ask: Wire.Ask }} props */
export function AskRoad({ ask }) {
  return html`<div class="ask">
    ${
      /** @type {const} */ (["player", "banker"]).map((side) => {
        const marks = ask[side].map((colour) => words.colours[colour ?? "none"]).join(words.comma);
        const label = fill(words.askRoad, spotName(side), marks);
        return html`<div class="ask-side" role="img" aria-label=${label} title=${label}>
        <span class="caption">${words.ask}</span>
        <${Bead} winner=${side} />
        ${ask[side].map(
          (mark, index) => html`<svg viewBox="-10 -10 20 20" class="mark ${mark ?? "none"}">
            ${mark ? drawMark(DERIVED[index], { mark }) : html`<circle r="2" />`}
          </svg>`,
        )}
      </div>`;
      })
    }
  </div>`;
}

/** @param {{ counts: Wire.Counts }} props */
export function Counts({ counts }) {
  const hands = counts.player + counts.banker + counts.tie;
  return html`<ul class="counts">
    ${WINNERS.map(
      (winner) => html`<li class=${winner}>
        <${Bead} winner=${winner} /><b>${counts[winner]}</b>
        <span class="share">${percent(hands && counts[winner] / hands, 0)}</span>
      </li>`,
    )}
  </ul>`;
}
