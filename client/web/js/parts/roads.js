// The five roads, the good roads' labels, the ask road and the counts.

import { html } from "../../vendor/preact.js";
import { percent } from "../words/figures.js";
import { fill, lookUp, words } from "../words/language.js";
import { spotName } from "../words/phrases.js";
import { drawMark, Road } from "./road.js";

const DERIVED = /** @type {const} */ (["big_eye", "small", "cockroach"]);
export const WINNERS = /** @type {const} */ (["player", "banker", "tie"]);

/** Those of a shoe `inPlay` have their good roads labelled.
 * @param {{ roads: Wire.Roads, inPlay?: boolean, large?: boolean, onTap?: () => void }} props */
export function Roads({ roads, inPlay, large, onTap }) {
  const labels = inPlay && goodLabelsOf(roads);
  /** @param {MouseEvent | KeyboardEvent} event */
  function tap(event) {
    const onButton = event.target instanceof HTMLButtonElement;
    if (!onTap || onButton || ("key" in event && event.key !== "Enter")) return;
    event.preventDefault();
    onTap();
  }
  return html`<div class="roads" onClick=${tap} onKeyDown=${tap}>
    ${
      /** @type {const} */ (["bead", "big", ...DERIVED]).map(
        (name) =>
          html`<${Road} name=${name} cells=${roads[name]} large=${large} labels=${name === "big" && labels} />`,
      )
    }
  </div>`;
}

/** A dragon is named for its side. @param {string} name @param {string} streak */
export const goodRoadName = (name, streak) =>
  lookUp(words.goodRoads, name === "dragon" ? streak : name);

/** `streak` is the side that won last. @param {{ good: string[], streak: string }} props */
export const GoodLabels = ({ good, streak }) =>
  good.map(
    (name) =>
      html`<b key=${name} class="good ${name === "dragon" ? streak : ""}">${goodRoadName(name, streak)}</b>`,
  );

/** @param {Wire.Roads} roads */
export const goodLabelsOf = ({ good, big }) =>
  good.length > 0 && html`<${GoodLabels} good=${good} streak=${big[big.length - 1].mark} />`;

/** The winner's letter on its colour. @param {{ winner: Wire.Winner }} props */
export const Bead = ({ winner }) =>
  html`<span class="letter ${winner}" role="img" aria-label=${spotName(winner)}>${words.letters[winner]}</span>`;

/** @param {{ ask: Wire.Ask }} props */
export function AskRoad({ ask }) {
  return html`<div class="ask">
    ${
      /** @type {const} */ (["player", "banker"]).map((side) => {
        const marks = ask[side].map((colour) => words.colours[colour ?? "none"]).join(words.comma);
        const label = fill(words.askRoad, spotName(side), marks);
        return html`<div class="ask-side" role="img" aria-label=${label} title=${label}>
        <span class="caption">${words.ask}</span>
        <${Bead} winner=${side} />
        ${ask[side].map(
          (mark, index) => html`<svg viewBox="-10 -10 20 20" class="mark ${mark ?? "none"}">
            ${mark ? drawMark(DERIVED[index], { mark }) : html`<circle r="2" />`}
          </svg>`,
        )}
      </div>`;
      })
    }
  </div>`;
}

/** @param {{ counts: Wire.Counts }} props */
export function Counts({ counts }) {
  const hands = counts.player + counts.banker + counts.tie;
  return html`<ul class="counts">
    ${WINNERS.map(
      (winner) => html`<li class=${winner}>
        <${Bead} winner=${winner} /><b>${counts[winner]}</b>
        <span class="share">${percent(hands && counts[winner] / hands, 0)}</span>
      </li>`,
    )}
  </ul>`;
}
