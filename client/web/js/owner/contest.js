// The panel's contest tab: starting one, letting people in, and stopping it.

import { html, useState } from "../../vendor/preact.js";
import { Again } from "../contest/again.js";
import { contestWords, outcomeInWords } from "../contest/words.js";
import { nameInWords } from "../parts/names.js";
import { linkTo } from "../place.js";
import { dollars } from "../words/figures.js";
import { fill } from "../words/language.js";
import { Amount, AskingRow, Row } from "./controls.js";

/** @typedef {import("./panel.js").SectionProps} Props */

const USUAL_HANDS = 20;
const USUAL_HIDDEN_HANDS = 3;
const MOST_HANDS = 1000;

/** @param {Props} props */
export function Contest(props) {
  const { session, details, order } = props;
  const [said, contest] = [contestWords(), session.feed.view?.contest];
  /** @type {Props["order"]} */
  async function orderAndShut(type, fields) {
    const done = await order(type, fields);
    if (done) session.open(null);
    return done;
  }
  if (contest && !contest.outcome)
    return html`<${Running} ...${props} contest=${contest} stop=${orderAndShut} />`;
  if (details.contest_ordered)
    return html`<section><${Row} label=${said.aboutToStart}>
      <button class="button" onClick=${() => order("end_contest")}>${said.callOff}</button>
    <//></section>`;
  return html`
    ${
      contest &&
      html`<section>
        <p><a href=${linkTo("contest", { round: contest.number })}>${outcomeInWords(contest)}</a></p>
        <div class="choices"><${Again} contest=${contest} order=${orderAndShut} /></div>
      </section>`
    }
    <${Terms} details=${details} last=${contest} order=${orderAndShut} />`;
}

/** @param {Pick<Props, "details" | "order"> & { last?: Wire.Contest }} props */
function Terms({ details: { settings }, last, order }) {
  const said = contestWords();
  const [hands, setHands] = useState(String(last?.hands ?? USUAL_HANDS));
  const [hidden, setHidden] = useState(String(last?.hidden_hands ?? USUAL_HIDDEN_HANDS));
  const [chips, setChips] = useState(last?.chips ?? settings.starting_balance);
  /** @param {Event} event */
  function start(event) {
    event.preventDefault();
    order("start_contest", { hands: Number(hands), chips, hidden_hands: Number(hidden) });
  }
  /** @param {string} label @param {string} value @param {(typed: string) => void} set @param {number} least */
  const count = (label, value, set, least) =>
    html`<label>${label}<input type="number" inputmode="numeric" required min=${least} max=${MOST_HANDS} value=${value}
      onInput=${(/** @type {{ currentTarget: HTMLInputElement }} */ event) => set(event.currentTarget.value)} /></label>`;
  return html`<section><form onSubmit=${start}>
    <p class="aside">${said.about}</p>
    <div class="amounts">
      ${count(said.hands, hands, setHands, 1)}
      <${Amount} label=${said.chipsEach} cents=${chips} least=${settings.min_bet} step=${1} onChange=${setChips} />
      ${count(said.hiddenHands, hidden, setHidden, 0)}
    </div>
    <p class="aside">${said.hiddenHint}</p>
    <button class="button ${last ? "" : "primary"}">${said.startContest}</button>
  </form></section>`;
}

/** @param {Props & { contest: Wire.Contest, stop: Props["order"] }} props */
function Running({ details: { people }, order, contest, stop }) {
  const said = contestWords();
  const watchers = people.filter(
    ({ present, chips, banned }) => present && !banned && chips === null,
  );
  return html`
    <section><p><b>${outcomeInWords(contest)}</b></p></section>
    ${
      watchers.length > 0 &&
      html`<section>
        <h2>${said.notEntered}</h2>
        ${watchers.map(
          (
            one,
          ) => html`<${Row} key=${one.player_id} label=${nameInWords(one, people)} hint=${fill(said.letInHint, dollars(contest.chips))}>
            <button class="button" onClick=${() => order("add_entrant", { player_id: one.player_id })}>${said.letIn}</button>
          <//>`,
        )}
      </section>`
    }
    <section>
      <${AskingRow} label=${said.endNow} hint=${said.endHint} action=${said.end} question=${said.endQuestion} act=${() => stop("end_contest")} />
      <${AskingRow} label=${said.abandon} hint=${said.abandonHint} action=${said.abandon} question=${said.abandonQuestion}
        act=${() => stop("end_contest", { abandon: true })} />
    </section>`;
}
