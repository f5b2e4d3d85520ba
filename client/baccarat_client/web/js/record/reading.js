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
    if (shoes.size >= MOST_SHOES_REMEMBERED) shoes.clear();
    if (record.type === "round") shoes.set(shoe, record.shoe_started);
  }
  return shoes.get(shoe);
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
