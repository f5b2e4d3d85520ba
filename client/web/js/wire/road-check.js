// Holds the roads and the counts to the hands that were announced.
// It repeats baccarat_protocol.wire.road_check.

import { demand, same } from "./claims.js";
import { Scoreboard } from "./scoreboard.js";

/** @typedef {import("./scoreboard.js").Outcome} Outcome */

/** One board, from when the roads were cleared. */
export class RoadCheck {
  /** @type {Outcome[]} */
  #outcomes = [];
  #board = new Scoreboard();
  #naturals = 0;
  /** @type {Wire.Result | null} */
  #latest = null;

  /** @param {Wire.Result} result */
  add(result) {
    demand(result.hand === this.#outcomes.push(result), "roads");
    demand(sameCells(this.#board.add(result), result.cells), "roads");
    demand(sameAsk(this.#board.ask, result.ask), "roads");
    this.#naturals += Number(result.natural);
    this.#latest = result;
  }

  /** Go on from a snapshot, whose bead plate gives the hands that were not seen.
   * @param {Wire.Snapshot} view */
  pin({ roads, counts, result }) {
    const outcomes = roads.bead.flatMap(({ mark, player_pair = false, banker_pair = false }) =>
      mark === "player" || mark === "banker" || mark === "tie"
        ? { winner: mark, player_pair, banker_pair }
        : [],
    );
    const board = new Scoreboard();
    for (const outcome of outcomes) board.add(outcome);
    for (const [name, cells] of Object.entries(board.roads)) {
      demand(sameCells(cells, roads[/** @type {keyof Scoreboard["roads"]} */ (name)]), "roads");
    }
    demand(sameAsk(board.ask, roads.ask), "roads");
    for (const side of /** @type {const} */ (["player", "banker", "tie"])) {
      demand(counts[side] === outcomes.filter(({ winner }) => winner === side).length, "roads");
    }
    for (const pair of /** @type {const} */ (["player_pair", "banker_pair"])) {
      demand(counts[pair] === outcomes.filter((outcome) => outcome[pair]).length, "roads");
    }
    const latest = outcomes.length ? result : null;
    demand(!outcomes.length || (latest && this.#agrees(outcomes, counts.natural, latest)), "roads");
    this.#outcomes = outcomes;
    this.#board = board;
    this.#naturals = counts.natural;
    this.#latest = latest;
  }

  /** @param {Outcome[]} outcomes @param {number} naturals @param {Wire.Result} latest */
  #agrees(outcomes, naturals, latest) {
    const { hand, round, shoe } = latest;
    if (hand !== outcomes.length || !sameOutcome(latest, outcomes[hand - 1])) return false;
    if (!this.#latest) return true;
    // This is negative at a server that lags.
    const missed = hand - this.#latest.hand;
    // The roads were cleared or the numbers jumped, which happens only between shoes.
    // But a shoe of real cards goes on after a void round, which has no hand.
    const mayHaveVoids = latest.entered_by && shoe === this.#latest.shoe;
    if (missed !== round - this.#latest.round && !mayHaveVoids) return shoe !== this.#latest.shoe;
    const kept = this.#outcomes.slice(0, hand).every((old, at) => sameOutcome(old, outcomes[at]));
    const [gained, seen] = [naturals - this.#naturals, Number(latest.natural)];
    if (missed > 0) return kept && gained >= seen && gained - seen < missed;
    return kept && missed <= gained && gained <= 0;
  }
}

/** Compares only what `known` picks out, since a newer server may add fields.
 * @template T @param {(value: T) => unknown} known @returns {(one: T, other: T) => boolean} */
const sameIn = (known) => (one, other) => same(known(one), known(other));

const sameAsk = sameIn((/** @type {Wire.Ask} */ ask) => [ask.banker, ask.player]);

const sameOutcome = sameIn((/** @type {Outcome} */ { winner, player_pair, banker_pair }) => [
  winner,
  player_pair,
  banker_pair,
]);

const sameCells = sameIn((/** @type {Wire.Cell[]} */ cells) =>
  cells.map(({ road, col, row, mark, ties, player_pair = false, banker_pair = false }) => [
    [road, col, row],
    [mark, ties, player_pair, banker_pair],
  ]),
);
