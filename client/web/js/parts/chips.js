// Stacks of chips, seen from a player's chair.

import { html, useMemo } from "../../vendor/preact.js";

// $1, $5, $25, $100 and $500, and the same again in thousands, millions and billions.
const DENOMINATIONS = [1e9, 1e6, 1e3, 1].flatMap((scale) =>
  [50_000, 10_000, 2500, 500, 100].map((cents) => cents * scale),
);
/** The clay and the inlays of each denomination from $1 up. They repeat from $1M. */
const COLOURS = [
  ["#ece8dc", "#2563c9"],
  ["#cb2332", "#fbf8ef"],
  ["#1c9a52", "#fbf8ef"],
  ["#24262c", "#fbf8ef"],
  ["#7437b8", "#f6e3a9"],
  ["#e8b923", "#24262c"],
  ["#d9641e", "#fbf8ef"],
  ["#1596ad", "#fbf8ef"],
  ["#d4488f", "#fbf8ef"],
  ["#6b4226", "#f6e3a9"],
];
const SILVER = ["#aab1b8", "#fbf8ef"];
// A table's minimum may be a chip of its own, and must not look like the one below it.
const BLUE = ["#2563c9", "#fbf8ef"];
const TALLEST = 6;
const RADIUS = 48;
const SQUASH = 0.7;
const THICKNESS = 10;

/** The largest chips that make an amount, from the bottom up. Odd cents are one silver piece.
 * @param {number} cents @param {number[]} rack */
function chipsFor(cents, rack) {
  const chips = [];
  let left = cents;
  for (const chip of [...DENOMINATIONS, ...rack].sort((a, b) => b - a)) {
    for (; left >= chip && chips.length < TALLEST; left -= chip) chips.unshift(chip);
  }
  return left && chips.length < TALLEST ? [0, ...chips] : chips;
}

/** The part of a chip's edge between two angles, if it faces the player.
 * @param {number} from @param {number} to */
function edge(from, to) {
  if (from >= 180 || to <= 0) return "";
  const [start, end] = [Math.max(from, 0), Math.min(to, 180)].map((degrees) => {
    const angle = (degrees * Math.PI) / 180;
    return [RADIUS * Math.cos(angle), RADIUS * SQUASH * Math.sin(angle)];
  });
  const arc = `A${RADIUS} ${RADIUS * SQUASH} 0 0`;
  return `M${start}${arc} 1 ${end}v${THICKNESS}${arc} 0 ${start[0]} ${start[1] + THICKNESS}Z`;
}

/** @param {number} chip */
function coloursOf(chip) {
  if (!DENOMINATIONS.includes(chip)) return chip ? BLUE : SILVER;
  return COLOURS[DENOMINATIONS.filter((smaller) => smaller < chip).length % COLOURS.length];
}

const IN_FULL = new Intl.NumberFormat("en-US");
const SHORT = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 21 });

/** 25, 1.5K or 5M, and never rounded. @param {number} chip */
const faceValue = (chip) => (chip % 10_000 ? IN_FULL : SHORT).format(chip / 100);

/** @param {number} chip @param {number} level @param {boolean} top */
function drawChip(chip, level, top) {
  const turn = (level * 23 + 19) % 60;
  const inlays = [-60, 0, 60, 120].map((angle) => edge(angle + turn, angle + turn + 22)).join("");
  const [clay, inlay] = coloursOf(chip);
  const value = chip ? faceValue(chip) : "¢";
  return html`<g class="chip" style=${{ "--clay": clay, "--inlay": inlay }} transform="translate(0 ${-level * THICKNESS})">
    <path d=${edge(0, 180)} />
    <path class="inlay" d=${inlays} />
    <path class="shade" d=${edge(0, 180)} />
    <g transform="scale(1 ${SQUASH})">
      <circle r=${RADIUS} />
      <circle class="inlays" r="42" pathLength="360" transform="rotate(${turn})" />
      ${top && html`<circle class="label" r="30" /><circle class="ring" r="33" />`}
    </g>
    ${top && html`<text y="10" class=${value.length > 2 ? "long" : ""}>${value}</text>`}
  </g>`;
}

/** A pile worth `cents`, or else of exactly `chips`. It grows upward from its box.
 * `rack` is the table's own chips, which need not be the usual denominations.
 * @param {{ cents?: number, rack?: number[], chips?: number[] }} props */
export function Stack({ cents = 0, rack = [], chips = chipsFor(cents, rack) }) {
  return useMemo(
    () => html`<svg class="stack" viewBox="-50 -36 100 84" aria-hidden="true">
      <ellipse class="shadow" cx="2" cy="14" rx="51" ry="36" />
      ${chips.map((chip, level) => drawChip(chip, level, level === chips.length - 1))}
    </svg>`,
    [chips.join()],
  );
}
