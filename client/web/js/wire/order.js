// An owner's request, sent until its fate is known.

import { OFFLINE } from "./connection.js";

const RETRY_MS = 1000;
/** A second copy of these would count twice, but for its key. */
const KEYED = [
  "create_table",
  "update_table",
  "grant",
  "new_game",
  "open_betting",
  "enter_card",
  "new_shoe",
  "start_contest",
  "end_contest",
];

/** `crypto.randomUUID` is missing on plain HTTP. */
const freshKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * @template {keyof Wire.Replies} Type
 * @param {import("./connection.js").Connection} connection @param {Type} type @param {object} fields
 * @returns {Promise<Wire.Replies[Type] | Wire.Refusal>}
 */
export async function sendOrder(connection, type, fields) {
  if (!connection.live) return OFFLINE;
  const request = KEYED.includes(type) ? { ...fields, key: freshKey() } : fields;
  for (let lost = false; ; lost = true) {
    const reply = await connection.ask(type, request);
    // Once a reply is lost, a busy server's refusal says nothing about the first copy.
    const inDoubt = lost ? ["offline", "unavailable", "not_logged_in"] : ["offline"];
    if (reply.type !== "error" || !inDoubt.includes(reply.code)) return reply;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
