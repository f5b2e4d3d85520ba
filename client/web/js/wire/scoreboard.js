// Lays out the five roads, to check the server's. It repeats baccarat_protocol.game.roads.

/** @typedef {Pick<Wire.Result, "winner" | "player_pair" | "banker_pair">} Outcome */

const ROWS = 6;
const DERIVED_ROADS = /** @type {const} */ (["big_eye", "small", "cockroach"]);

/** Lays out one road's streaks, bending those that run out of room into tails. */
class Streaks {
  /** @type {Wire.Cell[]} */
  cells = [];
  /** @type {number[]} */
  lengths = [];
  #start = -1;
  #turned = false;

  /** @returns {Wire.Cell | undefined} */
  get newest() {
    return this.cells[this.cells.length - 1];
  }

  /** @param {Wire.Cell["mark"]} mark @returns {Wire.Cell} */
  add(mark) {
    const { newest } = this;
    const cell = { col: this.#start + 1, row: 0, mark };
    if (newest?.mark === mark) {
      this.#turned ||= newest.row === ROWS - 1 || this.#taken(newest.col, newest.row + 1);
      cell.col = this.#turned ? newest.col + 1 : newest.col;
      cell.row = this.#turned ? newest.row : newest.row + 1;
      this.lengths[this.lengths.length - 1] += 1;
    } else {
      while (this.#taken(cell.col, 0)) cell.col += 1;
      this.#start = cell.col;
      this.#turned = false;
      this.lengths.push(1);
    }
    this.cells.push(cell);
    return cell;
  }

  /** @param {number} col @param {number} row */
  #taken(col, row) {
    return this.cells.some((cell) => cell.col === col && cell.row === row);
  }
}

export class Scoreboard {
  /** @type {Wire.Cell[]} */
  #bead = [];
  #big = new Streaks();
  /** @type {Wire.Cell | null} */
  #leadingTies = null;
  #derived = DERIVED_ROADS.map(() => new Streaks());

  /** Record a hand, and return the cells to draw for it. @param {Outcome} outcome */
  add(outcome) {
    const { winner, player_pair, banker_pair } = outcome;
    const [col, row] = [Math.floor(this.#bead.length / ROWS), this.#bead.length % ROWS];
    const bead = { col, row, mark: winner, player_pair, banker_pair };
    this.#bead.push(bead);
    const colours = winner === "tie" ? [] : this.#coloursAfter(winner);
    /** @type {Wire.Cell[]} */
    const cells = [
      { ...bead, road: "bead" },
      { ...this.#markBigRoad(outcome), road: "big" },
    ];
    for (const [index, colour] of colours.entries()) {
      if (colour) cells.push({ ...this.#derived[index].add(colour), road: DERIVED_ROADS[index] });
    }
    return cells;
  }

  get ask() {
    return { banker: this.#coloursAfter("banker"), player: this.#coloursAfter("player") };
  }

  /** Each road's cells. */
  get roads() {
    const big = this.#leadingTies ? [this.#leadingTies] : this.#big.cells;
    const [big_eye, small, cockroach] = this.#derived.map(({ cells }) => cells);
    return { bead: this.#bead, big, big_eye, small, cockroach };
  }

  /** @param {Outcome} outcome */
  #markBigRoad({ winner, player_pair, banker_pair }) {
    let cell = this.#big.newest ?? this.#leadingTies;
    if (winner === "tie") {
      cell ??= this.#leadingTies = { col: 0, row: 0, mark: winner };
      cell.ties = (cell.ties ?? 0) + 1;
    } else {
      cell = Object.assign(this.#big.add(winner), { ties: 0 }, this.#leadingTies, { mark: winner });
      this.#leadingTies = null;
    }
    cell.player_pair ||= player_pair;
    cell.banker_pair ||= banker_pair;
    return cell;
  }

  /** The derived marks for a win, each compared with one, two and three streaks earlier.
   * @param {Wire.Side} side */
  #coloursAfter(side) {
    const { lengths, newest } = this.#big;
    const streak = newest?.mark === side ? lengths.length - 1 : lengths.length;
    const depth = lengths[streak] ?? 0;
    return [1, 2, 3].map((back) => {
      if (depth === 0 && streak > back) {
        return lengths[streak - 1] === lengths[streak - 1 - back] ? "red" : "blue";
      }
      if (depth > 0 && streak >= back) return lengths[streak - back] === depth ? "blue" : "red";
      return null;
    });
  }
}
