// Goes to a round by its number.

import { html, useState } from "../../vendor/preact.js";
import { onAnswer } from "../parts/dialog.js";
import { linkTo, place } from "../place.js";
import { words } from "../words/language.js";
import { refusalInWords } from "../words/phrases.js";

/** The number in "1,204", "#87", "Round 87" or "８７". @param {string} text */
const numberIn = (text) =>
  text
    .normalize("NFKC")
    .replace(/[,\s]/g, "")
    .match(/^(?:round|局号)?#?(\d{1,15})$/i)?.[1];

/** @param {{ connection: import("./reading.js").Connection }} props */
export function RoundFinder({ connection }) {
  const [refusal, setRefusal] = useState(/** @type {{ code: string } | null} */ (null));
  /** @param {string} text */
  async function go(text) {
    const round = Number(numberIn(text));
    if (Number.isNaN(round)) return setRefusal({ code: "not_a_number" });
    const reply = await connection.ask("get_round", { ...place, round });
    setRefusal(reply.type === "error" ? reply : null);
    if (reply.type === "round") location.assign(linkTo("round", { round }));
  }
  return html`<form class="round-finder" onSubmit=${onAnswer(go)}>
    <input name="answer" required inputmode="numeric" autocomplete="off" maxlength="40"
      aria-label=${words.roundToFind} placeholder=${words.roundToFind} />
    <button class="button">${words.goToRound}</button>
    ${refusal && html`<p class="problem" role="alert">${refusal.code === "not_a_number" ? words.notARound : refusalInWords(refusal)}</p>`}
  </form>`;
}
