// A player's balance over their hands.

import { html } from "../../vendor/preact.js";
import { Plot } from "../parts/plot.js";
import { date, dollars, profit, timeOfDay } from "../words/figures.js";
import { fill } from "../words/language.js";
import { menuWords } from "./words.js";

/** @param {{ played: Wire.PlayedHand[] }} props newest first */
export function BalancePlot({ played }) {
  const hands = [...played].reverse();
  const [first, last] = [hands[0], played[0]];
  const start = first.settled.balance - profit(first.settled);
  const balances = [start, ...hands.map(({ settled }) => settled.balance)];
  const [low, high] = [Math.min(...balances), Math.max(...balances)];
  const when = date(first.at) === date(last.at) ? timeOfDay : date;
  const figures = [start, last.settled.balance, low, high].map(dollars);
  return html`<${Plot} lines=${[{ cents: balances }]} label=${fill(menuWords().plotInWords, ...figures)}
    from=${when(first.at)} to=${when(last.at)} />`;
}
