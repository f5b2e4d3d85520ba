// A player's balance over their hands.

import { html } from "../../vendor/preact.js";
import { date, dollars, profit, timeOfDay } from "../words/figures.js";
import { fill } from "../words/language.js";
import { menuWords } from "./words.js";

/** The drawing stretches to its frame, so its labels are outside it.
 * @param {{ played: Wire.PlayedHand[] }} props newest first */
export function BalancePlot({ played }) {
  const hands = [...played].reverse();
  const [first, last] = [hands[0], played[0]];
  const start = first.settled.balance - profit(first.settled);
  const balances = [start, ...hands.map(({ settled }) => settled.balance)];
  const [low, high] = [Math.min(...balances), Math.max(...balances)];
  /** @param {number} cents */
  const y = (cents) => (high > low ? (100 * (high - cents)) / (high - low) : 50).toFixed(2);
  const line = balances.map((cents, x) => `${x} ${y(cents)}`).join("L");
  const when = date(first.at) === date(last.at) ? timeOfDay : date;
  const figures = [start, last.settled.balance, low, high].map(dollars);
  return html`<figure class="plot">
    <div class="scale aside"><span>${dollars(high)}</span><span>${high > low && dollars(low)}</span></div>
    <svg viewBox="0 -6 ${hands.length} 112" preserveAspectRatio="none" role="img"
        aria-label=${fill(menuWords().plotInWords, ...figures)}>
      <path class="rule" d="M0 0H${hands.length}M0 100H${hands.length}" />
      <path class="area" d="M${line}V${y(start)}H0Z" />
      <path class="start" d="M0 ${y(start)}H${hands.length}" />
      <path class="line" d="M${line}" />
    </svg>
    <figcaption class="aside"><span>${when(first.at)}</span><span>${when(last.at)}</span></figcaption>
  </figure>`;
}
