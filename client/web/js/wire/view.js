// The table view: a snapshot, and the next event, give the next snapshot.
// It mirrors baccarat_protocol.wire.view, and one fixture tests both.

import { DECK } from "./hand.js";

const IDLE = { closes_at: null, opened_at: null, cards: [] };
const NO_COUNTS = { banker: 0, player: 0, tie: 0, banker_pair: 0, player_pair: 0, natural: 0 };
const NO_ASK = { banker: [null, null, null], player: [null, null, null] };
const NO_ROADS = {
  bead: [],
  big: [],
  big_eye: [],
  small: [],
  cockroach: [],
  ask: NO_ASK,
  good: [],
};

/** @param {Wire.Snapshot} view @param {Wire.Event} event @returns {Wire.Snapshot} */
export function apply(view, event) {
  return { ...view, seq: event.seq, ...changes(view, event) };
}

/** Every spot that a table has. @param {Wire.Rules} rules */
export const spotsOf = (rules) => ["player", "banker", "tie", ...rules.side_bets];

/** @param {Wire.Snapshot} view @param {Wire.Event} event @returns {Partial<Wire.Snapshot>} */
function changes(view, event) {
  switch (event.type) {
    case "card":
      return { cards: [...view.cards, event] };
    case "card_corrected": {
      const { correction } = event;
      const corrections = [...(view.corrections ?? []), correction];
      return { cards: view.cards.slice(0, correction.index), corrections };
    }
    case "squeeze":
      return { squeeze: event };
    case "betting_open": {
      const { round, closes_at, opened_at, hand, last_hand, spots } = event;
      const fresh = { cards: [], corrections: undefined };
      return { phase: "betting", round, closes_at, opened_at, hand, last_hand, spots, ...fresh };
    }
    case "betting_closed":
      return { phase: "dealing" };
    case "result":
      return {
        phase: "result",
        result: event,
        squeeze: undefined,
        roads: draw(view.roads, event),
        counts: count(view.counts, event),
        link: event.proof.link,
        position: event.proof.position + event.player_cards.length + event.banker_cards.length,
        seen: see(view.seen, [...event.player_cards, ...event.banker_cards]),
      };
    case "round_void":
      return { phase: "result", cards: [], squeeze: undefined };
    case "cut_wanted":
      return { cut_wanted: event };
    case "shoe_started": {
      const { shoe, rules, chips, paytable, commitment, head, link, burn } = event;
      const position = burn ? 1 + burn.leaves.length : 0;
      const seen = see(Array(DECK.length).fill(0), burn ? [burn.card] : []);
      const spots = spotsOf(rules);
      const { shoe_ordinal, wallet } = event;
      const contest = wallet === view.wallet ? view.contest : undefined;
      const terms = { rules, spots, chips, paytable, wallet, contest };
      const cut = { cut: event.cut ?? undefined, cut_wanted: undefined };
      return { shoe, shoe_ordinal, ...terms, ...cut, commitment, head, link, position, seen };
    }
    case "contest_started": {
      const { hands, chips, hidden_hands, at, after_round } = event;
      const start = { started_at: at, counted_to: after_round, played: 0 };
      return { contest: { number: event.contest, hands, chips, hidden_hands, ...start } };
    }
    case "contest_hand": {
      const counted = { counted_to: event.round, played: event.played };
      return { contest: view.contest && { ...view.contest, ...counted } };
    }
    case "contest_ended": {
      const end = { outcome: event.outcome, ended_at: event.at };
      return { contest: view.contest && { ...view.contest, ...end } };
    }
    case "roads_cleared":
      return { roads: NO_ROADS, counts: NO_COUNTS, hand: 0, last_hand: false };
    case "table_idle":
      return { phase: event.phase, ...IDLE };
    case "table_closed":
      return { phase: "paused", ...IDLE };
    default:
      return {};
  }
}

/** @param {Wire.Roads} before @param {Wire.Result} result */
function draw(before, { cells, ask, good = [] }) {
  const roads = { ...before, ask, good };
  for (const { road, ...cell } of cells) {
    if (!road) continue;
    const others = roads[road].filter(({ col, row }) => col !== cell.col || row !== cell.row);
    roads[road] = [...others, cell];
  }
  return roads;
}

/** @param {Wire.Counts} counts @param {Wire.Result} result */
function count(counts, result) {
  return {
    ...counts,
    [result.winner]: counts[result.winner] + 1,
    banker_pair: counts.banker_pair + Number(result.banker_pair),
    player_pair: counts.player_pair + Number(result.player_pair),
    natural: counts.natural + Number(result.natural),
  };
}

/** @param {number[]} seen @param {string[]} cards */
function see(seen, cards) {
  return seen.map((times, index) => times + cards.filter((card) => card === DECK[index]).length);
}
