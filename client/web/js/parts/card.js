// A playing card. Suits are paths, because phones draw the characters as emoji. So are the courts,
// because squeeze/trace.js reads only paths.

import { html } from "../../vendor/preact.js";
import { cardName } from "../words/phrases.js";

/** Each is about 20 units across, centred on the origin. @type {Record<string, string>} */
const SUITS = {
  H: "M0 10C-3 5-10 1-10-4.5-10-11-1.5-12 0-5 1.5-12 10-11 10-4.5 10 1 3 5 0 10Z",
  D: "M0-11Q3.5-5 8.5 0 3.5 5 0 11-3.5 5-8.5 0-3.5-5 0-11Z",
  S: "M0-11C3-6 9.5-2.5 9.5 2.5 9.5 7.5 3 8.5 .8 4Q1 8.5 4 11H-4Q-1 8.5-.8 4C-3 8.5-9.5 7.5-9.5 2.5-9.5-2.5-3-6 0-11Z",
  C: "M2.7-2A4.9 4.9 0 1 0-2.7-2 4.9 4.9 0 1 0-.9 4Q-1 8.5-4 11H4Q1 8.5 .9 4A4.9 4.9 0 1 0 2.7-2Z",
};

/** @param {number[]} rows */
const columns = (...rows) => rows.flatMap((y) => [-15, 15].map((x) => [x, y]));
/** @param {number[]} rows */
const middle = (...rows) => rows.map((y) => [0, y]);

/** @type {Record<string, number[][]>} */
const PIPS = {
  2: middle(-38, 38),
  3: middle(-38, 0, 38),
  4: columns(-38, 38),
  5: [...columns(-38, 38), ...middle(0)],
  6: columns(-38, 0, 38),
  7: [...columns(-38, 0, 38), ...middle(-19)],
  8: [...columns(-38, 0, 38), ...middle(-19, 19)],
  9: [...columns(-40, -13.5, 13.5, 40), ...middle(0)],
  T: [...columns(-40, -13.5, 13.5, 40), ...middle(-27, 27)],
};

/** @type {Record<string, { hair: string, hat: string, beard?: string }>} */
const COURTS = {
  K: {
    hair: "M-10-37Q-16-22-11-18H11Q16-22 10-37Z",
    hat: "M-10-36-14-50-6-44 0-52 6-44 14-50 10-36Z",
    beard: "M-8-28Q-7-16 0-12 7-16 8-28 4-23 0-25.5-4-23-8-28Z",
  },
  Q: {
    hair: "M-9-39Q-18-24-15-13H15Q18-24 9-39Z",
    hat: "M-9-37-12-46-6-42.5-4-49 0-44 4-49 6-42.5 12-46 9-37Q0-40-9-37Z",
  },
  J: {
    hair: "M-10-38Q-15-26-11-23H11Q15-26 10-38Z",
    hat: "M-11-36Q-17-46-4-47 8-48 11-44 14-51 20-51 18-42 11-36Z",
  },
};

/** @param {string} suit @param {number} x @param {number} y @param {number} size */
const pip = (suit, x, y, size) =>
  html`<path d=${SUITS[suit]} transform="translate(${x} ${y}) scale(${size})" />`;

/** @param {unknown} half */
const bothWays = (half) => html`<g>${half}</g><g transform="rotate(180)">${half}</g>`;

/** @param {string} rank @param {string} suit */
function face(rank, suit) {
  if (rank === "A") return pip(suit, 0, 0, 2.3);
  if (rank in PIPS) {
    const size = PIPS[rank].length > 8 ? 0.88 : 1;
    return PIPS[rank].map(([x, y]) => pip(suit, x, y, y > 0 ? -size : size));
  }
  const { hair, hat, beard } = COURTS[rank];
  return html`<path class="frame" d="M-23-55H23q2 0 2 2V53q0 2-2 2H-23q-2 0-2-2V-53q0-2 2-2Z" />
    ${bothWays(html`
      <path class="hair" d=${hair} />
      <path d="M-25 0V-7Q-22-17-8-20H8Q22-17 25-7V0Z" />
      <path class="vest" d="M-10-20H10L5 0H-5Z" />
      <path class="braid" d="M-10-20-5 0M10-20 5 0M-19-14-15 0M19-14 15 0M-7-10H7M-25 0H25" />
      <path class="skin" d="M-8-30a8 10.5 0 0 0 16 0a8 10.5 0 0 0-16 0Z" />
      <path class="features" d="M-5.5-32h3M2.5-32h3M0-31v3.5M-2-24.5h4" />
      ${beard && html`<path class="hair" d=${beard} />`}
      <path class="hat" d=${hat} />`)}`;
}

/** The face as a squeezer sees it. The indices are covered, and the pips have the room that they
 * have on a real card, so that an edge shows its own before any of the middle ones.
 * @param {{ card: string }} props */
export function CoveredCard({ card }) {
  const [rank, suit] = card;
  const pips = (rank === "A" ? [[0, 0]] : PIPS[rank])?.map(([x, y]) =>
    pip(suit, x * 1.8, y * 1.15, (y > 0 ? -1 : 1) * (rank === "A" ? 1.5 : 1.15)),
  );
  return html`<svg class="card ${ink(card)}" viewBox="-50 -70 100 140" aria-hidden="true">
    ${pips ?? html`<g transform="scale(1.35 1.05)">${face(rank, suit)}</g>`}
  </svg>`;
}

/** @param {string} card */
const ink = (card) => ("HD".includes(card[1]) ? "red-suit" : "black-suit");
/** @param {string} rank */
export const rankName = (rank) => rank.replace("T", "10");

/** @param {{ card: string }} props */
export function Card({ card }) {
  const [rank, suit] = card;
  return html`<svg class="card ${ink(card)}" viewBox="-50 -70 100 140" role="img"
      aria-label=${cardName(card)} data-card=${card}>
    ${face(rank, suit)}
    ${bothWays(html`<text x="-37" y="-43" textLength=${rank === "T" ? 23 : undefined}
      lengthAdjust="spacingAndGlyphs">${rankName(card[0])}</text>
      ${pip(suit, -37, -30, 0.72)}`)}
  </svg>`;
}

/** A suit's sign in its colour, after any text. @param {{ suit: string, children?: unknown }} props */
export const Suit = ({ suit, children }) =>
  html`<span class=${ink(` ${suit}`)}>${children}<svg viewBox="-11 -11 22 22"><path d=${SUITS[suit]} /></svg></span>`;

/** A card small enough for a line of text. @param {{ card: string }} props */
export function SmallCard({ card }) {
  return html`<span class="small-card ${ink(card)}" role="img" aria-label=${cardName(card)}>
    ${rankName(card[0])}<svg viewBox="-11 -11 22 22"><path d=${SUITS[card[1]]} /></svg>
  </span>`;
}
