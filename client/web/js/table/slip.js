// Editing one round's bet, with no I/O. terminal/slip.py is the same, on the same test vectors.

import { sum } from "../words/figures.js";

const UNDO_DEPTH = 100;
const USUAL_CHIP = 500;

/**
 * @typedef {{ rules: Wire.Rules, spots: string[], balance: number }} Terms
 * @typedef {{ rev: number, stakes: Wire.Stakes }} Bet
 * @typedef {{ code: string, stakes: Wire.Stakes, spot?: string }} Refusal
 *   An error code or `spot_closed`, the stakes that were wanted, and the spot at fault.
 * @typedef {(stakes: Wire.Stakes) => Wire.Stakes} Edit
 * @typedef {{ edit: Edit, before: Wire.Stakes, after: Wire.Stakes }} Step
 */

/** @param {Wire.Stakes} one @param {Wire.Stakes} other */
export const same = (one, other) =>
  Object.keys({ ...one, ...other }).every((spot) => one[spot] === other[spot]);

/** @param {Wire.Stakes} stakes @param {(spot: string) => number} amount */
const restake = (stakes, amount) =>
  Object.fromEntries(
    Object.keys(stakes).flatMap((spot) => (amount(spot) > 0 ? [[spot, amount(spot)]] : [])),
  );

/**
 * The chip that a tap bets: the one chosen, else the usual one, and never more than the player has.
 * @param {number[]} chips @param {Wire.Rules} rules @param {number} funds
 * @param {number | null} [chosen]
 */
export function chipInHand(chips, rules, funds, chosen) {
  const most = Math.min(funds, chosen ?? Math.max(USUAL_CHIP, rules.min_bet));
  return Math.max(chips[0], ...chips.filter((chip) => chip <= most));
}

/**
 * One bet is on its way at a time, and later edits wait behind it. They are kept as edits, so they
 * can be made again on whatever a refusal or another tab leaves. Each returns a Refusal or null.
 */
export class Slip {
  /** The stakes that the server has acknowledged. @type {Wire.Stakes} */
  accepted = {};
  /** The bet that has no answer yet. @type {Bet | null} */
  sent = null;

  #rev = 0;
  /** Unacknowledged steps, oldest first. `sent` covers the first `#covered`. @type {Step[]} */
  #waiting = [];
  #covered = 0;
  #singly = false;
  /** @type {Step[]} */
  #undoable = [];
  #terms;

  /** @param {() => Terms} terms */
  constructor(terms) {
    this.#terms = terms;
  }

  /** The stakes as the player last put them, acknowledged or not. */
  get stakes() {
    return this.#waiting[this.#waiting.length - 1]?.after ?? this.accepted;
  }

  get pending() {
    return this.#waiting.length > 0;
  }

  /** The most that the round's stakes can come to. */
  get funds() {
    return this.#terms().balance + sum(this.accepted);
  }

  get canUndo() {
    return this.#undoable.length > 0;
  }

  /** A first chip below the table's minimum is made up to it.
   * @param {string} spot @param {number} chip */
  add(spot, chip) {
    const least = this.#terms().rules.min_bet;
    return this.#make((now) => ({ ...now, [spot]: Math.max((now[spot] ?? 0) + chip, least) }));
  }

  /** @param {string} from @param {string} to */
  move(from, to) {
    return this.#make(({ [from]: cents, ...rest }) =>
      cents ? { ...rest, [to]: (rest[to] ?? 0) + cents } : rest,
    );
  }

  /** @param {string} spot */
  takeBack(spot) {
    return this.#make((now) => restake(now, (each) => (each === spot ? 0 : now[each])));
  }

  clear() {
    return this.#make(() => ({}));
  }

  double() {
    return this.#make((now) => restake(now, (spot) => 2 * now[spot]));
  }

  /** An earlier round's stakes, on the spots that are still open. @param {Wire.Stakes} earlier */
  repeatable(earlier) {
    return restake(earlier, (spot) => (this.#terms().spots.includes(spot) ? earlier[spot] : 0));
  }

  /** @param {Wire.Stakes} earlier */
  rebet(earlier) {
    const stakes = this.repeatable(earlier);
    return sum(stakes) ? this.#make(() => stakes) : null;
  }

  /** Reverse the last edit made here, and leave what another tab has added since. */
  undo() {
    const last = this.#undoable.pop();
    if (!last) return null;
    /** @type {Edit} */
    const edit = (now) =>
      restake(
        { ...now, ...last.before },
        (spot) => (now[spot] ?? 0) - (last.after[spot] ?? 0) + (last.before[spot] ?? 0),
      );
    const refusal = this.#queue({ edit, before: {}, after: {} });
    if (refusal) this.#undoable = [];
    return refusal;
  }

  /** The bet to send now, if any. Answer it with `accept` or `refuse`. */
  nextBet() {
    if (this.sent) return null;
    if (same(this.stakes, this.accepted)) {
      this.#waiting = [];
      this.#singly = false;
      return null;
    }
    this.#covered = this.#singly ? 1 : this.#waiting.length;
    // With the very next rev, the server refuses a bet that would overwrite one not seen here.
    this.sent = { rev: this.#rev + 1, stakes: this.#waiting[this.#covered - 1].after };
    return this.sent;
  }

  /** The server's position, from a snapshot, `bet_ok`, `position` or `stale_bet`.
   * @param {number} rev @param {Wire.Stakes} stakes @returns {Refusal | null} */
  accept(rev, stakes) {
    if (rev <= this.#rev) return null;
    const { sent, accepted } = this;
    const ours = sent?.rev === rev && same(sent.stakes, stakes);
    // An overtaken bet may have been played, so its edits must not be made twice.
    const overtaken = sent !== null && rev > sent.rev;
    if (ours || overtaken) this.#waiting.splice(0, this.#covered);
    const reduced = Object.keys(accepted).some((spot) => (stakes[spot] ?? 0) < accepted[spot]);
    if (!ours && (reduced || rev > this.#rev + 1)) this.#undoable = [];
    this.#rev = rev;
    this.accepted = stakes;
    this.sent = null;
    const refusal = this.#remake();
    return overtaken ? { code: "stale_bet", stakes: sent.stakes } : refusal;
  }

  /** The server refused `bet`. Of several edits in it, each gets a try of its own.
   * @param {Bet} bet @param {string} code @returns {Refusal | null} */
  refuse(bet, code) {
    if (bet !== this.sent) return null;
    this.sent = null;
    const closed = code === "betting_closed";
    if (this.#covered > 1 && !closed) {
      this.#singly = true;
      return null;
    }
    for (const step of this.#waiting.splice(0, closed ? Infinity : 1)) step.after = step.before;
    this.#remake();
    return { code, stakes: bet.stakes };
  }

  /** @param {Edit} edit */
  #make(edit) {
    const step = { edit, before: {}, after: {} };
    const refusal = this.#queue(step);
    if (!same(step.before, step.after)) {
      this.#undoable = [...this.#undoable, step].slice(-UNDO_DEPTH);
    }
    return refusal;
  }

  #remake() {
    const refusals = this.#waiting.splice(0).map((step) => this.#queue(step));
    this.#undoable = this.#undoable.filter((step) => !same(step.before, step.after));
    return refusals.find(Boolean) ?? null;
  }

  /** A refused step changes nothing, and so neither does undoing it. @param {Step} step */
  #queue(step) {
    step.before = step.after = this.stakes;
    const wanted = step.edit(step.before);
    if (same(wanted, step.before)) return null;
    const refusal = this.#check(wanted);
    if (refusal) return refusal;
    step.after = wanted;
    this.#waiting.push(step);
    return null;
  }

  /** @param {Wire.Stakes} stakes @returns {Refusal | null} */
  #check(stakes) {
    const { rules, spots } = this.#terms();
    for (const [spot, cents] of Object.entries(stakes)) {
      if (!spots.includes(spot)) return { code: "spot_closed", stakes, spot };
      if (cents < rules.min_bet || cents > rules.max_bet)
        return { code: "bad_stake", stakes, spot };
    }
    return sum(stakes) > this.funds ? { code: "insufficient_funds", stakes } : null;
  }
}
