// One road, with its cells as large as its frame allows. The server lays out every cell.

import { html, useLayoutEffect, useMemo, useRef, useState } from "../../vendor/preact.js";
import { fill, lookUp, words } from "../words/language.js";
import { spotName } from "../words/phrases.js";

const ROWS = 6;
// A cell's side, in the drawing's units.
const UNITS = 20;
// Cells shrink to fit the whole shoe, down to this many pixels. After that the road scrolls.
const SMALLEST_CELL = 6.5;
// A smaller cell has no room for a letter of SMALLEST_TEXT pixels.
const LETTERED_CELL = 18;
const SMALLEST_TEXT = 12;

/** One mark, about the origin. Without letters, a slash is a tie and two slashes are several.
 * @param {Wire.RoadName} road @param {Omit<Wire.Cell, "col" | "row">} cell */
export function drawMark(road, { mark, ties = 0, banker_pair, player_pair }, lettered = false) {
  if (road === "big_eye") return html`<circle class="ring thick" r="6.5" />`;
  if (road === "small") return html`<circle r="8" />`;
  if (road === "cockroach") return html`<path class="ring thick" d="M-6 6 6-6" />`;
  const letter = lettered && html`<text dy=".35em">${lookUp(words.letters, mark)}</text>`;
  const slashes = ties > 1 && !lettered ? "M-9 4 4-9M-4 9 9-4" : "M-7.5 7.5 7.5-7.5";
  return html`
    ${road === "bead" && html`<circle r="9" />${letter}`}
    ${road === "bead" && mark === "tie" && !lettered && html`<path class="ring cut" d="M-4 4 4-4" />`}
    ${road === "big" && mark !== "tie" && html`<circle class="ring" r="7.8" />${ties < 2 && letter}`}
    ${ties > 0 && html`<path class="tie ring slash" d=${slashes} />`}
    ${ties > 1 && lettered && html`<text class="tie ties" dy=".35em">${ties}</text>`}
    ${banker_pair && html`<circle class="banker pair" cx="-6.2" cy="-6.2" r="3" />`}
    ${player_pair && html`<circle class="player pair" cx="6.2" cy="6.2" r="3" />`}`;
}

/** The ruled lines, which fill the paper. Four derived marks share a square.
 * @param {Wire.RoadName} name @param {number} width @param {number} height */
function ruling(name, width, height) {
  const step = name === "bead" || name === "big" ? UNITS : 2 * UNITS;
  let path = "";
  for (let x = step; x < width - 1; x += step) path += `M${x - 10} -10v${height}`;
  for (let y = step; y < height - 1; y += step) path += `M-10 ${y - 10}h${width}`;
  return html`<path class="ruling" d=${path} />`;
}

/** How far along a width, from 0 to 1, a label must sit to lie in the widest gap between `taken`.
 * @param {number[]} taken @param {number} width */
function clearestPlace(taken, width) {
  const edges = [0, ...taken.filter((x) => x > 0 && x < width).sort((a, b) => a - b), width];
  const gaps = edges.slice(1).map((edge, at) => edge - edges[at]);
  const widest = Math.max(...gaps);
  return widest < width ? edges[gaps.indexOf(widest)] / (width - widest) : 1;
}

/** A `large` road scrolls rather than shrink. `labels` lie along its foot, clear of the marks.
 * @param {{ name: Wire.RoadName, cells: Wire.Cell[], large?: boolean, labels?: unknown }} props */
export function Road({ name, cells, large, labels }) {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  const road = () => /** @type {HTMLElement} */ (element.current);
  const [{ width, height, em }, setSize] = useState({ width: 0, height: 0, em: 0 });
  const [scrolled, setScrolled] = useState(0);
  useLayoutEffect(() => {
    function measure() {
      const { width, height, fontSize } = getComputedStyle(road());
      const pixels = (/** @type {string} */ length) => Number.parseFloat(length) || 0;
      setSize({ width: pixels(width), height: pixels(height), em: pixels(fontSize) });
    }
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(road());
    return () => observer.disconnect();
  }, []);

  // A spare column shows where the next streak will start.
  const columns = (name === "bead" ? 1 : 2) + Math.max(0, ...cells.map(({ col }) => col));
  const fitting = large ? LETTERED_CELL : SMALLEST_CELL;
  const cell = Math.min(height / ROWS, Math.max(fitting, width / columns)) || SMALLEST_CELL;
  const newest = cells[cells.length - 1]?.col ?? 0;
  useLayoutEffect(() => {
    road().scrollLeft = Math.min(columns * cell - width, newest * cell);
    setScrolled(road().scrollLeft);
  }, [columns, newest, cell, width]);

  const paper = useMemo(() => {
    const paperWidth = Math.max(width, columns * cell);
    const [across, down] = [paperWidth, height].map((pixels) => (pixels * UNITS) / cell);
    return html`<svg class="paper" width=${paperWidth} height=${height} viewBox="-10 -10 ${across} ${down}"
        style=${{ "--smallest-text": `${(SMALLEST_TEXT * UNITS) / cell}px` }}>
      ${ruling(name, across, down)}
      ${cells.map(
        (one) => html`<g key="${one.col},${one.row}" class="mark ${one.mark}"
            transform="translate(${one.col * UNITS} ${one.row * UNITS})">
          ${drawMark(name, one, cell >= LETTERED_CELL)}
        </g>`,
      )}
    </svg>`;
  }, [cells, words, width, height]);

  /** The count of the marks out of sight on one side, which scrolls to them.
   * @param {"earlier" | "later"} side @param {(centre: number) => boolean} isHidden */
  function more(side, isHidden) {
    const count =
      width && cells.filter(({ col }) => isHidden((col + 0.5) * cell - scrolled)).length;
    const turn = () => road().scrollBy((side === "earlier" ? -0.8 : 0.8) * width, 0);
    const label = fill(words.hiddenMarks[side], count);
    return (
      count > 0 &&
      html`<button class="more ${side}" aria-label=${label} title=${label} onClick=${turn}>${count}</button>`
    );
  }

  const title = words.roads[name];
  const latest = cells.slice(-8).map(({ mark }) => lookUp(words.colours, mark, spotName(mark)));
  const label = fill(words.latestMarks, title, latest.join(words.comma) || words.colours.none);
  // The title is printed in the bottom right corner, and gives way to marks that come near it.
  const titleWidth = 0.8 * em * Math.max(title.length, 5);
  const crowded = cells.some(
    ({ col, row }) =>
      (row + 1) * cell > height - 1.2 * em && (col + 1) * cell - scrolled > width - titleWidth,
  );
  const low = cells.filter(({ row }) => (row + 1) * cell > height - 2 * em);
  const along = clearestPlace(
    low.map(({ col }) => (col + 0.5) * cell - scrolled),
    width,
  );
  return html`<div class="road-frame ${name}" title=${title} data-title=${crowded || labels ? "" : title}>
    <div class="road" ref=${element} role="img" aria-label=${label} tabindex="0"
        onScroll=${() => setScrolled(road().scrollLeft)}>${paper}</div>
    ${labels && html`<div class="good-roads" style=${{ "--along": `${100 * along}%` }}><p>${labels}</p></div>`}
    ${more("earlier", (centre) => centre < 0)}
    ${more("later", (centre) => centre > width)}
  </div>`;
}
