// Stacks of chips, seen from a player's chair.

import { html } from "../../vendor/preact.js";

const DENOMINATIONS = [50_000, 10_000, 2500, 500, 100];
const TALLEST = 6;
const RADIUS = 48;
const SQUASH = 0.7;
const THICKNESS = 10;

/** The largest chips that make an amount, from the bottom up. Odd cents are one silver piece.
 * @param {number} cents */
function chipsFor(cents) {
  const chips = [];
  let left = cents;
  for (const chip of DENOMINATIONS) {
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

/** @param {number} chip @param {number} level @param {boolean} top */
function drawChip(chip, level, top) {
  const turn = (level * 23 + 19) % 60;
  const inlays = [-60, 0, 60, 120].map((angle) => edge(angle + turn, angle + turn + 22)).join("");
  return html`<g class="chip chip-${chip / 100}" transform="translate(0 ${-level * THICKNESS})">
    <path d=${edge(0, 180)} />
    <path class="inlay" d=${inlays} />
    <path class="shade" d=${edge(0, 180)} />
    <g transform="scale(1 ${SQUASH})">
      <circle r=${RADIUS} />
      <circle class="inlays" r="42" pathLength="360" transform="rotate(${turn})" />
      ${top && html`<circle class="label" r="30" /><circle class="ring" r="33" />`}
    </g>
    ${top && html`<text y="10" class=${chip >= 10_000 ? "long" : ""}>${chip / 100 || "¢"}</text>`}
  </g>`;
}

/** A pile worth `cents`, or else of exactly `chips`. It grows upward from its box.
 * @param {{ cents?: number, chips?: number[] }} props */
export function Stack({ cents = 0, chips = chipsFor(cents) }) {
  return html`<svg class="stack" viewBox="-50 -36 100 84" aria-hidden="true">
    <ellipse class="shadow" cx="2" cy="14" rx="51" ry="36" />
    ${chips.map((chip, level) => drawChip(chip, level, level === chips.length - 1))}
  </svg>`;
}
