// Who won: the first three places, on their steps.

import { html } from "../../vendor/preact.js";
import { Name, nameInWords } from "../parts/names.js";
import { dollars } from "../words/figures.js";
import { fill, words } from "../words/language.js";
import { contestWords, outcomeInWords } from "./words.js";

const MOST_ON_A_STEP = 3;

/** @typedef {{ contest: Wire.Contest, leaders: Wire.Entrant[], total: number }} Props */

/** A tie may run on past the leaders that are known. @param {Props} props @param {number} rank */
function holdersOf({ leaders, total }, rank) {
  const people = leaders.filter((one) => one.rank === rank);
  const open = leaders.length < total && leaders[leaders.length - 1].rank === rank;
  return { people, more: open ? "+" : "" };
}

/** @param {Props} props */
function headline(props) {
  const said = contestWords();
  if (props.contest.outcome === "abandoned") return said.noWinner;
  const { people, more } = holdersOf(props, 1);
  const names = people.map((one) => nameInWords(one, props.leaders)).join(words.comma);
  const tooMany = people.length > MOST_ON_A_STEP;
  const who = tooMany ? fill(said.many, people.length + more) : names;
  return fill(people.length > 1 ? said.shareWin : said.wins, who);
}

/** @param {Props} props */
export function Podium(props) {
  const { contest, leaders } = props;
  /** @param {number} rank */
  function step(rank) {
    const { people, more } = holdersOf(props, rank);
    const named = people.slice(0, people.length > MOST_ON_A_STEP ? MOST_ON_A_STEP - 1 : undefined);
    const others = people.length - named.length;
    return (
      people.length > 0 &&
      html`<li class="step" data-rank=${rank}>
        ${named.map((one) => html`<${Name} person=${one} among=${leaders} />`)}
        ${others > 0 && html`<span>${fill(words.moreBackers, others + more)}</span>`}
        <div class="block"><b>${rank}</b><span>${dollars(people[0].chips)}</span></div>
      </li>`
    );
  }
  return html`<div class="podium">
    <h2>${headline(props)}</h2>
    <p>${outcomeInWords(contest)}</p>
    ${contest.outcome !== "abandoned" && html`<ol>${[1, 2, 3].map(step)}</ol>`}
  </div>`;
}
