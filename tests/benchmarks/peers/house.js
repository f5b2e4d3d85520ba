// The Node peers' game: logins, the checks on a bet, and Redis. Each framework only carries it.
import { createHash, randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { Redis } from "ioredis";

export const settings = JSON.parse(process.argv[2]);
// Auto-pipelining would hold a batch back until the acks before it had been written.
export const redis = new Redis(settings.redis, { enableAutoPipelining: !settings.batched });

for (const [name, numberOfKeys] of Object.entries({ player_login: 3, player_read: 4, bet_place: 4, bets_place: 4 })) {
  const lua = readFileSync(new URL(`${name}.lua`, import.meta.url), "utf8");
  redis.defineCommand(name, { numberOfKeys, lua });
}

const spots = new Set(settings.spots);

export const keys = (table, round) => [`table:${table}`, `positions:${table}:${round}`, "accounts", "ledger"];
export const refusal = (code) => ["error", { code, message: code }];

/** The player who gave this name or token, or undefined for a spectator. */
export async function login({ name, token }) {
  if (name === undefined && token === undefined) return undefined;
  const newcomer = token === undefined ? [name, settings.starting_balance] : [];
  token ??= randomBytes(24).toString("base64url");
  const hash = createHash("sha256").update(token).digest("hex");
  const id = await redis.player_login("tokens", "names", "accounts", hash, ...newcomer);
  if (id === null) throw new Error("bad_token");
  return { player_id: id, token };
}

export async function snapshot(player) {
  const view = settings.snapshot;
  if (!player) return view;
  const [balance, balance_version, rev, stakes] = await redis.player_read(keys(view.table, view.round), player.player_id);
  return { ...view, rev, stakes: JSON.parse(stakes), balance, balance_version };
}

/** The total staked, or the code that refuses the bet before it reaches Redis. */
export function check(player, joined, bet) {
  const { table, round, rev, stakes } = bet ?? {};
  if (!Number.isSafeInteger(round) || !Number.isInteger(rev) || rev < 1 || rev >= 2 ** 31) return "bad_message";
  if (typeof stakes !== "object" || stakes === null) return "bad_message";
  if (!player) return "not_logged_in";
  if (table !== joined) return "not_joined";
  let total = 0;
  for (const spot in stakes) {
    const stake = stakes[spot];
    if (!spots.has(spot) || !Number.isInteger(stake) || stake % 100) return "bad_stake";
    if (stake < settings.min_bet || stake > settings.max_bet) return "bad_stake";
    total += stake;
  }
  return total;
}

export function accepted({ table, round, rev, stakes }, balance, balance_version) {
  return { table, round, rev, stakes, balance, balance_version };
}

/** The reply's type and body, once the bet is on disk. */
export async function placeBet(player, joined, bet) {
  const total = check(player, joined, bet);
  if (typeof total === "string") return refusal(total);
  const { table, round, rev, stakes } = bet;
  const answer = await redis.bet_place(keys(table, round), player.player_id, round, rev, total, JSON.stringify(stakes));
  return typeof answer === "string" ? refusal(answer) : ["bet_ok", accepted(bet, answer[0], answer[1])];
}

/** Tell the benchmark that we listen, and do as its lines say: collect garbage, or broadcast. */
export async function obey(broadcast) {
  console.log("ready");
  for await (const line of createInterface({ input: process.stdin })) {
    if (line === "collect") {
      globalThis.gc({ type: "major", execution: "sync", flavor: "last-resort" });
      console.log("collected");
    } else {
      const { type, ...event } = JSON.parse(line);
      broadcast(type, event);
    }
  }
  process.exit();
}
