// The back of a card: a gold lattice and rosette on red. It is all paths, which trace.js reads.

import { html } from "../../vendor/preact.js";

const [COLUMNS, ROWS, ACROSS, DOWN] = [8, 8, 10, 15];
const [RED, DARK, GOLD] = ["#96182a", "#6f0f1c", "#e6c983"];

/** @param {number} x @param {number} y @param {number} corner */
const frame = (x, y, corner) =>
  `M${corner - x} ${-y}H${x - corner}Q${x} ${-y} ${x} ${corner - y}V${y - corner}Q${x} ${y} ${x - corner} ${y}` +
  `H${corner - x}Q${-x} ${y} ${-x} ${y - corner}V${corner - y}Q${-x} ${-y} ${corner - x} ${-y}Z`;

/** @param {number} r */
const circle = (r) => `M${-r} 0a${r} ${r} 0 0 0 ${2 * r} 0a${r} ${r} 0 0 0 ${-2 * r} 0Z`;

/** One in each cell of the lattice. @param {number} share of the cell */
function diamonds(share) {
  const [x, y] = [(ACROSS * share) / 2, (DOWN * share) / 2];
  return Array.from({ length: COLUMNS * ROWS }, (_, cell) => {
    const left = ((cell % COLUMNS) + (1 - COLUMNS) / 2) * ACROSS - x;
    const middle = (Math.floor(cell / COLUMNS) + (1 - ROWS) / 2) * DOWN;
    return `M${left} ${middle}l${x} ${-y} ${x} ${y} ${-x} ${y}Z`;
  }).join("");
}

/** @param {number} count @param {number} length @param {number} spread in radians */
function petals(count, length, spread) {
  /** @param {number} angle @param {number} r */
  const at = (angle, r) =>
    `${(r * Math.sin(angle)).toFixed(2)} ${(r * Math.cos(angle)).toFixed(2)}`;
  return Array.from({ length: count }, (_, petal) => {
    const angle = (2 * Math.PI * petal) / count;
    const side = (/** @type {number} */ turn) => at(angle + turn, 0.72 * length);
    return `M0 0Q${side(spread)} ${at(angle, length)}Q${side(-spread)} 0 0Z`;
  }).join("");
}

/** Each path, its fill, and the width of its gold line. @type {[string, string, number][]} */
const PATHS = [
  [frame(45, 65, 4), DARK, 0],
  [frame(42.4, 62.4, 2.5), DARK, 0.9],
  [frame(40, 60, 0), RED, 0.35],
  [diamonds(1), "#85131f", 0.3],
  [diamonds(0.2), GOLD, 0],
  [circle(23), DARK, 1.1],
  [circle(20.6), RED, 0.35],
  [petals(16, 19.5, 0.5), DARK, 0.35],
  [petals(8, 12.5, 0.42), GOLD, 0],
  [circle(2.8), RED, 0.6],
];

export const CardBack =
  () => html`<svg class="card-back" viewBox="-50 -70 100 140" aria-hidden="true">
  ${PATHS.map(([d, fill, line]) => html`<path d=${d} fill=${fill} stroke=${line ? GOLD : "none"} stroke-width=${line} />`)}
</svg>`;
