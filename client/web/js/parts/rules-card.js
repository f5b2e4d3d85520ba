// A table's rules, written out from the ones that it really plays by.

import { html } from "../../vendor/preact.js";
import { spotsOf } from "../wire/view.js";
import { limits, percent } from "../words/figures.js";
import { fill, lookUp, words } from "../words/language.js";
import { bankerTerms, paysInBrief, shoeInWords, spotName } from "../words/phrases.js";

/** @param {Record<string, number>} ways */
function waysInWords(ways) {
  const lines = Object.entries(ways).map(([way, odds]) => {
    const name = way.startsWith("by_")
      ? fill(words.byMargin, way.slice(3))
      : lookUp(words.ways, way);
    return `${name} (${odds ? `${odds}:1` : words.push.toLowerCase()})`.replaceAll(" ", "\u00a0");
  });
  return lines.length > 1 ? lines.join(words.comma) : "";
}

/** @param {{ shoe: Wire.Commitment, odds?: Wire.SpotOdds }} props */
export function RulesCard({ shoe: { rules, paytable }, odds }) {
  /** @param {string} spot */
  const notes = (spot) =>
    spot === "banker"
      ? bankerTerms(rules)
      : [lookUp(words.winsWhen, spot, ""), waysInWords(paytable[spot] ?? {})].filter(Boolean);
  return html`<div class="rules-card">
    ${rules.on_tie === "lose" && html`<p class="warning">${words.tiesLose}</p>`}
    <ul>
      <li>${shoeInWords(rules)}</li>
      <li>${fill(words.perSpot, limits(rules))}</li>
      ${rules.on_tie === "push" && html`<li>${words.tiesPush}</li>`}
      ${rules.side_bets_until_hand !== null && html`<li>${fill(words.sideBetsUntil, rules.side_bets_until_hand)}</li>`}
    </ul>
    <table class="ledger">
      <tr><th>${words.bet}</th><th>${words.pays}</th>${odds && html`<th>${words.houseEdge}</th>`}</tr>
      ${spotsOf(rules).map(
        (spot) => html`<tr>
          <th scope="row">${spotName(spot)}${notes(spot).map((note) => html`<small>${note}</small>`)}</th>
          <td>${paysInBrief(spot, rules, paytable)}</td>
          ${odds && html`<td>${odds[spot] && percent(odds[spot].house_edge, 2)}</td>`}
        </tr>`,
      )}
    </table>
    ${odds && html`<p class="aside">${words.edgeNote}</p>`}
  </div>`;
}
