// The exact odds of the next hand, which the server counts from the cards seen so far.

import { html } from "../../vendor/preact.js";
import { percent } from "../words/figures.js";
import { words } from "../words/language.js";
import { spotName } from "../words/phrases.js";
import { WINNERS } from "./roads.js";

/** @param {{ odds: Wire.Odds | null }} props */
export function LiveOdds({ odds }) {
  const live = odds?.live;
  if (!live) return null;
  return html`<section class="live-odds">
    <h2>${words.liveOdds}</h2>
    <table>
      <tr><td></td>${WINNERS.map((spot) => html`<th scope="col" class=${spot}>${spotName(spot)}</th>`)}</tr>
      <tr>
        <th scope="row">${words.chance}</th>
        ${WINNERS.map((spot) => html`<td>${percent(live[spot].probability, 2)}</td>`)}
      </tr>
      <tr>
        <th scope="row">${words.houseEdge}</th>
        ${WINNERS.map((spot) => html`<td>${percent(live[spot].house_edge, 2)}</td>`)}
      </tr>
    </table>
  </section>`;
}
