// What the dealer is told to do next, and why.

import { dealingWords } from "../words/dealing.js";
import { dollars, sum } from "../words/figures.js";
import { fill, lookUp, words } from "../words/language.js";
import {
  cardName,
  decisionInWords,
  resultInView,
  resultInWords,
  spotName,
} from "../words/phrases.js";
import { nextStep } from "./next-step.js";

/** @param {Wire.Decision} decision */
function reason(decision) {
  const { side, draws, total, against } = decision;
  const said = dealingWords();
  if (decision.reason === "natural") return total >= 8 ? decisionInWords(decision) : "";
  if (decision.reason === "total")
    return fill(draws ? said.drawsOn : said.standsOn, spotName(side), total);
  const third = lookUp(said.thirdCards, String(against), fill(said.thirdCard, against));
  return fill(draws ? said.drawsAgainst : said.standsAgainst, spotName(side), total, third);
}

/**
 * `side` gives the instruction its colour.
 * @param {import("./card-entry.js").CardEntry} entry @param {Wire.Snapshot} view @param {Wire.Pool | null} pool
 * @returns {{ what: string, why: string[], side?: string }}
 */
export function instruction(entry, view, pool) {
  const said = dealingWords();
  const { cards, correcting, stage } = entry;
  if (correcting !== null && cards[correcting]) {
    const why = correcting < cards.length - 1 ? said.laterWithdrawn : said.enterRightOne;
    const side = nextStep(cards).sides[correcting];
    return { what: fill(said.correcting, cardName(cards[correcting])), why: [why], side };
  }
  if (stage === "card" || stage === "confirm") {
    const { next, decisions, hand } = nextStep(cards);
    const why = decisions.map(reason).filter(Boolean);
    if (!next) {
      const result = /** @type {Wire.Result} */ (hand);
      return { what: resultInWords(result), why, side: result.winner };
    }
    const what = fill(said.cardTo[Math.min(2, Math.floor(cards.length / 2))], spotName(next));
    return { what, why: why.length ? why : [said.twoEach], side: next };
  }
  if (stage === "betting") {
    const staked = pool && !pool.hidden && fill(said.staked, dollars(sum(pool.totals)));
    return { what: said.takingBets, why: [staked || "", said.noCardsYet] };
  }
  if (stage !== "between") return { what: said.stages[stage][0], why: [said.stages[stage][1]] };
  const result = resultInView(view);
  if (result) return { what: resultInWords(result), why: [said.clearCards], side: result.winner };
  if (view.phase === "result") return { what: words.roundVoid, why: [said.clearCards] };
  if (view.position > 1) return { what: said.ready, why: [said.openWhenReady] };
  // A new game or new limits start a shoe here, while the real one is half dealt.
  return { what: said.freshShoe, why: [said.wholeShoe, said.openWhenReady] };
}
