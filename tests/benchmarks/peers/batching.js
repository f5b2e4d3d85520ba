// This project's batching, for Colyseus: one call in flight, and the next sent before the acks.
import { pack, unpack } from "msgpackr";
import { accepted, check, keys, redis, refusal } from "./house.js";

const LARGEST_BATCH = 1000;
const waiting = [];
let busy = false;

export function queueBet(client, joined, bet) {
  const total = check(client.auth, joined, bet);
  if (typeof total === "string") return client.send(...refusal(total));
  waiting.push({ client, bet, total });
  if (!busy) {
    busy = true;
    setImmediate(sendBatch);
  }
}

function sendBatch() {
  busy = waiting.length > 0;
  if (!busy) return;
  const { table, round } = waiting[0].bet;
  const other = waiting.findIndex(({ bet }) => bet.table !== table || bet.round !== round);
  const batch = waiting.splice(0, Math.min(other < 0 ? waiting.length : other, LARGEST_BATCH));
  const fields = [];
  for (const { client, bet, total } of batch) {
    fields.push(client.auth.player_id, bet.rev, total, JSON.stringify(bet.stakes));
  }
  redis.bets_placeBuffer(keys(table, round), round, pack(fields)).then((reply) => {
    sendBatch();
    acknowledge(batch, unpack(reply));
  });
}

function acknowledge(batch, answers) {
  batch.forEach(({ client, bet }, i) => {
    const balance = answers[2 * i];
    if (typeof balance === "string") client.send(...refusal(balance));
    else client.send("bet_ok", accepted(bet, balance, answers[2 * i + 1]));
  });
}
