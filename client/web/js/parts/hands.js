// The two hands, each with its total beneath it.

import { html } from "../../vendor/preact.js";
import { fill, words } from "../words/language.js";
import { resultInView, spotName } from "../words/phrases.js";
import { Card } from "./card.js";

/** @typedef {{ cards: string[], total?: number, won?: boolean, lost?: boolean }} Held */

/** @param {Wire.Result} result @param {Wire.Side} side @returns {Held} */
export const heldInResult = (result, side) => ({
  cards: result[`${side}_cards`],
  total: result[`${side}_total`],
  won: result.winner === side,
  lost: result.winner !== side && result.winner !== "tie",
});

/** A card that is still turning is not yet in its hand's total.
 * @param {Wire.Snapshot} view @param {boolean} turning @param {Wire.Side} side @returns {Held} */
export function heldInView(view, turning, side) {
  const result = resultInView(view);
  if (result) return heldInResult(result, side);
  const faceUp = turning ? view.cards.slice(0, -1) : view.cards;
  return {
    cards: view.cards.filter((dealt) => dealt.side === side).map(({ card }) => card),
    total: faceUp.filter((dealt) => dealt.side === side).pop()?.total,
  };
}

/** @param {{ held: (side: Wire.Side) => Held, children?: unknown }} props */
export function Hands({ held, children }) {
  return html`<div class="hands">
    <${Hand} side="player" ...${held("player")} />
    <div class="between">${children}</div>
    <${Hand} side="banker" ...${held("banker")} />
  </div>`;
}

/** @param {Held & { side: Wire.Side }} props */
function Hand({ side, cards, total, won, lost }) {
  return html`<div class="hand ${side} ${won ? "won" : ""} ${lost ? "lost" : ""}" role="group"
      aria-label=${spotName(side)}>
    <div class="cards">
      ${[0, 1, 2].map(
        (slot) => html`<div class="slot">
          ${
            cards[slot] &&
            html`<div class="dealt" key=${cards[slot]}>
            <${Card} card=${cards[slot]} /><div class="back"></div>
          </div>`
          }
        </div>`,
      )}
    </div>
    <div class="score">
      <span class="side-name">${spotName(side)}</span>
      <span class="total" title=${fill(words.totalOf, spotName(side))}>${total}</span>
    </div>
  </div>`;
}
