// The labels of the good roads, which the server finds.

import { html } from "../../vendor/preact.js";
import { lookUp, words } from "../words/language.js";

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
