// Sentences made from what the server said.

import { nameInWords } from "../parts/names.js";
import { isReal } from "../wire/hand.js";
import { dollars, limits, sum } from "./figures.js";
import { fill, lookUp, words } from "./language.js";

/** @param {string} spot */
export const spotName = (spot) => lookUp(words.spots, spot);

/** @param {string} card */
export const cardName = (card) =>
  fill(words.card, lookUp(words.ranks, card[0]), lookUp(words.suits, card[1]));

/** @param {{ shoe: number, shoe_ordinal?: number | null }} named */
export const shoeName = ({ shoe, shoe_ordinal }) => fill(words.shoeNumber, shoe_ordinal ?? shoe);

/** Nothing for a scripted shoe, which has no cut.
 * @param {Wire.Snapshot | Wire.ShoeStarted} shoe @param {import("../parts/names.js").Named[]} among */
export const cutInWords = ({ cut, rules }, among = []) =>
  rules.scripted || isReal(rules)
    ? ""
    : cut
      ? fill(words.cutBy, nameInWords(cut, among))
      : words.uncut;

/** @param {Wire.Snapshot | Wire.ShoeStarted} shoe */
export const cutExplained = ({ cut, rules }) =>
  rules.scripted ? "" : cut ? fill(words.cutBody, nameInWords(cut, [])) : words.uncutBody;

/** @param {Wire.Stakes} stakes */
export const stakesInWords = (stakes) =>
  Object.entries(stakes)
    .map(([spot, cents]) => `${spotName(spot)} ${dollars(cents)}`)
    .join(words.comma);

/** @param {Wire.Decision} decision */
export function decisionInWords({ side, draws, reason, total, against }) {
  const phrase = {
    natural: total >= 8 ? words.hasNatural : words.standsAgainstNatural,
    total: draws ? words.drawsOn : words.standsOn,
    third_card: draws ? words.drawsAgainst : words.standsAgainst,
  }[reason];
  return fill(phrase, spotName(side), total, against);
}

/** @param {Wire.Result} result */
export function resultInWords({ winner, player_total, banker_total }) {
  if (winner === "tie") return fill(words.tieAt, player_total);
  const totals = winner === "player" ? [player_total, banker_total] : [banker_total, player_total];
  return fill(words.wins, spotName(winner), ...totals);
}

/** The result of the round in view, once it has one. @param {Wire.Snapshot} view */
export const resultInView = ({ phase, result, round }) =>
  phase === "result" && result?.round === round ? result : null;

/** What the dealer would be saying. @param {Wire.Snapshot} view */
export function dealersCall(view) {
  const result = resultInView(view);
  const decision = view.cards[view.cards.length - 1]?.decision;
  if (view.cut_wanted?.ceremony) return words.cutting;
  if (result) return resultInWords(result);
  if (view.phase === "result") return words.roundVoid;
  if (view.phase === "paused" && view.contest?.outcome) return words.contestOver;
  if (view.phase === "dealing" && decision) return decisionInWords(decision);
  if (view.phase === "betting" && view.last_hand && view.rules.reshuffle === "cut_card") {
    return words.lastHandCall;
  }
  return view.phase === "waiting" && isReal(view.rules)
    ? words.awaitingDealer
    : words.calls[view.phase];
}

/** What has lately happened to the table itself. @param {import("../wire/feed.js").Feed} feed */
export function tableNews({ view, lately: { shuffle, restore } }) {
  const cause = lookUp(words.shoeEndedBy, shuffle?.reason ?? "", "");
  // Where every hand has a new shoe, that alone is no news.
  const newShoe = shuffle && (cause || view?.rules.reshuffle === "cut_card");
  const burn =
    shuffle?.burn &&
    fill(
      isReal(view?.rules) ? words.burnShown : words.burned,
      cardName(shuffle.burn.card),
      shuffle.burn.leaves.length,
    );
  return [
    restore && (restore.undone ? words.restoredAndUndone : words.restored),
    newShoe && sentences(cause, words.newShoe, burn),
  ].filter((news) => typeof news === "string");
}

/** The latest correction of real cards, until the hand is over. @param {Wire.Snapshot} view */
export const correctionNews = ({ phase, corrections = [] }) =>
  corrections
    .slice(phase === "dealing" ? -1 : corrections.length)
    .map(({ withdrawn, card }) => fill(words.corrected, cardName(withdrawn[0]), cardName(card)));

/** Those that there are, as one paragraph. @param {...unknown} parts */
export const sentences = (...parts) => parts.filter(Boolean).join(words.sentenceGap);

/** @param {Wire.Settled} settled */
export function settlementInWords(settled) {
  const staked = sum(settled.stakes);
  const commission = settled.payouts.reduce((total, payout) => total + payout.commission, 0);
  const gain = settled.returned - staked;
  if (settled.void) return fill(words.refunded, dollars(staked));
  const taken = commission ? ` · ${fill(words.commissionTaken, dollars(commission))}` : "";
  if (gain) return fill(gain > 0 ? words.youWon : words.youLost, dollars(Math.abs(gain))) + taken;
  const lost = settled.payouts.reduce(
    (total, one) => total + Math.max(0, one.stake - one.returned),
    0,
  );
  return fill(lost ? words.youBrokeEven : words.cameBack, dollars(lost || staked)) + taken;
}

/** The server's message is English, so a page shows it only where its own words ask for it.
 * @param {{ code: string, message?: string }} refusal @param {Wire.Rules} [rules] */
export function refusalInWords({ code, message = code }, rules) {
  const phrase = lookUp({ ...words.barred, ...words.refusals }, code, words.refusedOtherwise);
  return fill(phrase, rules ? limits(rules) : "", message, code);
}

/** @param {Wire.Refusal} refusal of a request that carried a name */
export const nameProblem = (refusal) =>
  refusal.code === "bad_message" ? fill(words.badName, refusal.message) : refusalInWords(refusal);

/** What a spot pays, in a few characters.
 * @param {string} spot @param {Wire.Rules} rules @param {Wire.Paytable} paytable */
export function paysInBrief(spot, rules, paytable) {
  if (spot === "tie") return `${rules.tie_pays}:1`;
  if (spot === "banker") return `${(100 - rules.commission_percent) / 100}:1`;
  const odds = Object.values(paytable[spot] ?? { win: 1 }).filter(Boolean);
  return odds.length > 1 ? `${Math.min(...odds)}–${Math.max(...odds)}:1` : `${odds[0]}:1`;
}

/** How Banker's payout differs from even money. @param {Wire.Rules} rules */
export function bankerTerms(rules) {
  const commission = rules.commission_step > 1 ? words.commissionRounded : words.commission;
  return [
    rules.commission_percent
      ? fill(commission, rules.commission_percent, dollars(rules.commission_step))
      : words.noCommission,
    rules.banker_six_pays_half && words.sixPaysHalf,
    rules.banker_three_card_seven_pushes && words.sevenPushes,
  ].filter((term) => typeof term === "string");
}

/** @param {Wire.Rules} rules */
export function shoeInWords(rules) {
  const shoe = fill(words.shoes[rules.reshuffle], rules.decks);
  return rules.scripted ? words.scriptedShoe : isReal(rules) ? fill(words.realShoe, shoe) : shoe;
}

/** A rule set in a few short phrases. That ties lose is left to the caller, to be said loudly.
 * @param {Wire.Rules} rules */
export const termsInBrief = (rules) =>
  [
    shoeInWords(rules),
    ...bankerTerms(rules),
    fill(words.tiePays, rules.tie_pays),
    rules.on_tie === "push" && words.tiesPushBrief,
    rules.side_bets.length > 0 && fill(words.sideBetCount, rules.side_bets.length),
  ].filter(Boolean);

/** @param {Wire.RoundVoid} outcome */
export const voidInWords = ({ reason = "" }) => lookUp(words.roundVoidBy, reason, words.roundVoid);

/** @param {string | undefined} purse @param {Wire.Rules} rules @param {string} atTheHouse */
export const balanceName = (purse, rules, atTheHouse) =>
  purse ? (rules.scripted ? words.practiceBalance : words.tableChips) : atTheHouse;
