// A player's own part of a round: each bet as the server saw it, and the payout's arithmetic.

import { html } from "../../vendor/preact.js";
import { dollars, signed, timeOfDay, trend } from "../words/figures.js";
import { fill, words } from "../words/language.js";
import {
  balanceName,
  refusalInWords,
  settlementInWords,
  spotName,
  stakesInWords,
} from "../words/phrases.js";

/** @param {{ record: Wire.RoundRecord }} props */
export function OwnBets({ record: { bets, settled, shoe_started } }) {
  if (!bets.length && !settled) return html`<p class="aside">${words.noBets}</p>`;
  /** @param {string} code @param {string | null} [closed] */
  const why = (code, closed) =>
    closed
      ? fill(words.spotWasClosed, spotName(closed))
      : refusalInWords({ code }, shoe_started.rules);
  return html`<table class="ledger bets">
      <tr><th>${words.bet}</th><th>${words.serverTime}</th><th>${words.balanceAfter}</th></tr>
      ${bets.map(
        ({ at, stakes, balance, refused, closed_spot }) => html`<tr>
          <th scope="row">
            ${stakesInWords(stakes) || words.takenBack}
            <small class=${refused ? "down" : "up"}>
              ${refused ? `${words.refused} · ${why(refused, closed_spot)}` : words.accepted}
            </small>
          </th>
          <td>${timeOfDay(at, true)}</td>
          <td>${dollars(balance)}</td>
        </tr>`,
      )}
    </table>
    ${settled && html`<${Arithmetic} settled=${settled} rules=${shoe_started.rules} />`}`;
}

/** @param {{ settled: Wire.Settled, rules: Wire.Rules }} props */
function Arithmetic({ settled, rules }) {
  const headings = [words.payout, words.stake, words.won, words.commissionColumn, words.returned];
  return html`<table class="ledger payouts">
      <tr>${headings.map((heading) => html`<th>${heading}</th>`)}</tr>
      ${settled.payouts.map(({ spot, stake, returned, commission }) => {
        const won = returned + commission - stake;
        return html`<tr>
          <th scope="row">${spotName(spot)}</th>
          <td>${dollars(stake)}</td>
          <td class=${trend(won)}>${signed(won)}</td>
          <td>${signed(-commission)}</td>
          <td>= ${dollars(returned)}</td>
        </tr>`;
      })}
    </table>
    <p class="bottom-line">
      <b>${settlementInWords(settled)}</b>
      <span>${balanceName(settled.purse, rules, words.balanceAfter)} <b>${dollars(settled.balance)}</b></span>
    </p>`;
}
