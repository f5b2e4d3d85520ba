// What became of a player's bets and balance while the line was down.

import { profit, sum } from "../words/figures.js";
import { same } from "./slip.js";

/**
 * @typedef {{ round: number, unanswered: Wire.Stakes | null, funds: number, lastSettled: number }} Before
 *   The seat as the line dropped. `funds` is the balance with the stakes that had been accepted.
 * @typedef {{ changeLost: boolean, missed: Wire.Settled[], otherChange: number }} Absence
 *   `otherChange` is what moved the balance besides these bets, such as a grant.
 */

/** A snapshot has no more than this many. */
const SETTLEMENTS_SENT = 2;

/** @param {Before} before @param {Wire.Snapshot} snapshot @returns {Absence} */
export function whatHappened(before, { round, phase, balance = 0, stakes = {}, settlements = [] }) {
  const played = settlements.find((one) => one.round === before.round)?.stakes;
  const standing = played ?? (round === before.round ? stakes : {});
  // Until its round closes, a change could still arrive.
  const stillOpen = round === before.round && phase === "betting";
  const tooOldToTell = settlements[0]?.round > before.round;
  const differs = before.unanswered !== null && !same(standing, before.unanswered);

  const missed = settlements.filter((one) => one.round > before.lastSettled);
  const won = missed.reduce((total, one) => total + profit(one), 0);
  // After a restore or a new game, or with more missed than were sent, the sum would mislead.
  const knowsEveryBet = before.lastSettled
    ? settlements.some((one) => one.round === before.lastSettled)
    : missed.length < SETTLEMENTS_SENT;
  const otherChange = knowsEveryBet ? balance + sum(stakes) - before.funds - won : 0;
  return { changeLost: differs && !stillOpen && !tooOldToTell, missed, otherChange };
}
