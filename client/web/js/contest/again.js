// What an owner does once a contest is over.

import { html } from "../../vendor/preact.js";
import { contestWords } from "./words.js";

/** @param {{ contest: Wire.Contest, order: (type: "start_contest" | "new_game", fields?: object) => unknown }} props */
export function Again({ contest: { hands, chips, hidden_hands }, order }) {
  const said = contestWords();
  return html`
    <button class="button primary" onClick=${() => order("start_contest", { hands, chips, hidden_hands })}>${said.playAgain}</button>
    <button class="button" onClick=${() => order("new_game")}>${said.ordinaryPlay}</button>`;
}
