// A contest as CSV: one row for each entrant, best first, with their dollars after each hand.

import { amount, text } from "../menu/csv.js";
import { fill } from "../words/language.js";
import { contestWords } from "./words.js";

/** @param {Wire.ContestResult} result with every row */
export function contestAsCsv({ contest, rounds, rows }) {
  const said = contestWords();
  const hands = rounds.map((_, index) => fill(said.hand, index + 1));
  const lines = rows.map(({ rank, name, player_id, chips, by_hand }) => [
    rank,
    text(name),
    text(`#${player_id}`),
    ...[chips, chips - contest.chips, contest.chips, ...by_hand].map(amount),
  ]);
  const heading = [said.place, said.name, said.id, said.chips, said.net, said.start, ...hands];
  return [heading, ...lines, ""].join("\r\n");
}
