// Reads a table's history as whole rounds.

import { place } from "../place.js";

/**
 * @typedef {import("../wire/connection.js").Connection} Connection
 * @typedef {Wire.Result | Wire.RoundVoid} Outcome
 * @typedef {{ outcome: Outcome, shoe: Wire.ShoeStarted, ended?: Wire.ShoeEnded,
 *   settled?: Wire.Settled }} PastHand
 */

const MOST_SHOES_REMEMBERED = 100;
/** By the number of a shoe. @type {Map<number, Wire.ShoeStarted>} */
const shoes = new Map();

/** @param {Wire.HistoryEvent} event */
const isOutcome = (event) => event.type === "result" || event.type === "round_void";

/** The first page that has a round in it: a host may end any number of shoes between two rounds.
 * @param {Connection} connection @param {object} request */
async function readPage(connection, request) {
  for (let cursor; ; ) {
    const page = await connection.insist("get_history", { ...place, ...request, ...cursor });
    if (page.type === "error") return null;
    if (!page.cursor || page.events.some(isOutcome)) return page;
    cursor = /** @type {object} */ ({ cursor: page.cursor, round: undefined });
  }
}

/** The start of the shoe that dealt a round.
 * @param {Connection} connection @param {{ round: number, shoe: number }} outcome */
export async function readShoeOf(connection, { round, shoe }) {
  if (!shoes.has(shoe)) {
    const record = await connection.insist("get_round", { ...place, round });
    // Once a round's bets are archived it has no record, though its shoe may still be in the history.
    const started =
      record.type === "round"
        ? record.shoe_started
        : (await readShoeUpTo(connection, round))?.started;
    if (shoes.size >= MOST_SHOES_REMEMBERED) shoes.clear();
    if (started?.shoe === shoe) shoes.set(shoe, started);
  }
  return shoes.get(shoe);
}

/** A round's shoe: its start, and the results before that round's. Null if they could not be read.
 * @param {Connection} connection @param {number} round */
export async function readShoeUpTo(connection, round) {
  /** @type {Wire.Result[]} */
  const earlier = [];
  for (let start = /** @type {object} */ ({ round }); ; ) {
    const page = await connection.insist("get_history", { ...place, ...start, backwards: true });
    if (page.type === "error") return null;
    const own = page.events.findIndex((event) => isOutcome(event) && event.round === round);
    for (const event of page.events.slice(own + 1)) {
      if (event.type === "shoe_started") return { started: event, earlier };
      if (event.type === "result") earlier.unshift(event);
    }
    if (!page.cursor) return { earlier };
    start = { cursor: page.cursor };
  }
}

/**
 * The hands from `round` backwards, or from the newest. With `own`, the player's settlements too.
 * @param {Connection} connection @param {{ round?: number, limit: number, own: boolean }} request
 * @returns {Promise<import("./paged-list.js").Page<PastHand> | null>}
 */
export async function readHands(connection, request) {
  const page = await readPage(connection, { ...request, backwards: true });
  if (!page) return null;
  const starts = page.events.filter((event) => event.type === "shoe_started");
  const items = [];
  for (const [index, outcome] of page.events.entries()) {
    if (!isOutcome(outcome)) continue;
    const shoe =
      starts.find(({ shoe }) => shoe === outcome.shoe) ?? (await readShoeOf(connection, outcome));
    if (!shoe) return null;
    const next = page.events[index - 1];
    const ended = next?.type === "shoe_ended" ? next : undefined;
    const settled = page.settled?.find(({ round }) => round === outcome.round);
    items.push({ number: outcome.round, outcome, shoe, ended, settled });
  }
  return { items, more: page.cursor !== null && !items.some(({ number }) => number === 1) };
}

/** The finished round just before or after one. Numbers jump after a restore, and rounds get archived.
 * @param {Connection} connection @param {number} round @param {-1 | 1} step */
export async function readNeighbour(connection, round, step) {
  const page = await readPage(connection, { round: round + step, backwards: step < 0, limit: 3 });
  return page?.events.find(isOutcome)?.round;
}
