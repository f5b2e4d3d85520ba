// The player's own side of the table: stakes, balance, Deal, and what became of them.

import { place } from "../place.js";
import { sum } from "../words/figures.js";
import { fill, words } from "../words/language.js";
import { refusalInWords, settlementInWords, stakesInWords } from "../words/phrases.js";

const UNDO_DEPTH = 100;

/** @param {Wire.Stakes} one @param {Wire.Stakes} other */
const same = (one, other) =>
  Object.keys({ ...one, ...other }).every((spot) => one[spot] === other[spot]);

export class Seat {
  /** The stakes that the server has acknowledged. @type {Wire.Stakes} */
  accepted = {};
  ready = false;
  net = 0;
  /** The latest settlement here. @type {Wire.Settled | null} */
  settled = null;
  /** Whether its chips have left the felt for the player's stacks. */
  collected = true;
  /** The chips of the latest refusal, on their way back. @type {{ rev: number, stakes: Wire.Stakes } | null} */
  bounced = null;

  #round = 0;
  #acceptedRev = 0;
  #sentRev = 0;
  /** Positions sent and not yet answered, oldest first. @type {Wire.Stakes[]} */
  #unanswered = [];
  /** @type {Wire.Stakes[]} */
  #earlier = [];
  /** @type {Map<string | undefined, { cents: number, version: number }>} */
  #purses = new Map();
  #readyOnRail = false;
  #seated = false;
  #away = false;
  #connection;
  #feed;
  #changed;
  #tell;

  /**
   * @param {import("../wire/connection.js").Connection} connection
   * @param {import("../wire/feed.js").Feed} feed
   * @param {() => void} changed
   * @param {(text: string | null, kind?: "refusal" | "lasting") => void} tell
   */
  constructor(connection, feed, changed, tell) {
    this.#connection = connection;
    this.#feed = feed;
    this.#changed = changed;
    this.#tell = tell;
  }

  /** The stakes as the player last put them, acknowledged or not. */
  get stakes() {
    return this.#unanswered.at(-1) ?? this.accepted;
  }

  get balance() {
    return this.#purses.get(this.#feed.view?.purse)?.cents ?? 0;
  }

  get canBet() {
    return this.#seated && this.#feed.live && this.#feed.view?.phase === "betting";
  }

  get canUndo() {
    return this.canBet && this.#earlier.length > 0;
  }

  get hasBet() {
    return this.canBet && sum(this.stakes) > 0;
  }

  get canRebet() {
    return this.canBet && sum(this.#repeat) > 0 && !same(this.#repeat, this.stakes);
  }

  get broke() {
    const least = this.#feed.view?.rules.min_bet ?? 0;
    return this.#seated && this.balance < least && !sum(this.stakes) && this.collected;
  }

  /** The last round's stakes, on the spots that are still open. */
  get #repeat() {
    const stakes = Object.entries(this.settled?.stakes ?? {});
    return Object.fromEntries(stakes.filter(([spot]) => this.#feed.view?.spots.includes(spot)));
  }

  /** @param {string} spot @param {number} cents */
  add(spot, cents) {
    this.#change({ ...this.stakes, [spot]: (this.stakes[spot] ?? 0) + cents });
  }

  /** @param {string} from @param {string} to */
  move(from, to) {
    const { [from]: cents, ...rest } = this.stakes;
    if (cents) this.#change({ ...rest, [to]: (rest[to] ?? 0) + cents });
  }

  /** @param {string} spot */
  takeBack(spot) {
    const { [spot]: cents, ...rest } = this.stakes;
    if (cents) this.#change(rest);
  }

  clear() {
    if (this.hasBet) this.#change({});
  }

  double() {
    const doubled = Object.entries(this.stakes).map(([spot, cents]) => [spot, 2 * cents]);
    if (this.hasBet) this.#change(Object.fromEntries(doubled));
  }

  rebet() {
    if (this.canRebet) this.#change(this.#repeat);
  }

  undo() {
    if (this.canUndo) this.#send(this.#earlier.pop() ?? {});
  }

  async deal() {
    if (!this.canBet || this.ready) return;
    const round = this.#round;
    this.#tell(null);
    const reply = await this.#connection.ask("ready", { table: place.table, round });
    if (reply.type === "ok") this.ready = round === this.#round;
    else if (reply.code !== "betting_closed") this.#refuse(reply);
    this.#changed();
  }

  async rebuy() {
    const reply = await this.#connection.ask("rebuy", { table: place.table });
    if (reply.type === "ok") this.#count(reply);
    else this.#refuse(reply);
    this.#changed();
  }

  lost() {
    this.#away = true;
  }

  /** @param {import("../wire/pacer.js").Beat} beat @param {string} [playerId] */
  follow(beat, playerId) {
    switch (beat.type) {
      case "snapshot":
        return this.#resume(beat);
      case "betting_open":
        return this.#startRound(beat.round);
      case "position":
        return this.#accept(beat);
      case "balance":
        return this.#count(beat);
      case "settled":
        // A snapshot may have brought this one already.
        if (beat.round <= (this.settled?.round ?? 0)) return;
        this.settled = beat;
        this.collected = false;
        this.accepted = {};
        this.#acceptedRev = Infinity;
        return;
      case "collecting":
        this.collected = true;
        return;
      case "collected":
        this.net = beat.settled.net;
        return this.#count(beat.settled);
      case "pool": {
        // Only the rail tells of a Deal pressed in another tab. It lags, so follow its changes.
        const ready = this.#feed.staked?.rail.find((one) => one.player_id === playerId)?.ready;
        if (ready !== undefined && ready !== this.#readyOnRail)
          this.ready = this.#readyOnRail = ready;
      }
    }
  }

  /** @param {Wire.Stakes} stakes */
  #change(stakes) {
    if (same(stakes, this.stakes)) return;
    if (!this.canBet) return this.#refuse({ code: this.#feed.live ? "betting_closed" : "offline" });
    if (Object.keys(stakes).some((spot) => !this.#feed.view?.spots.includes(spot))) {
      return this.#refuse({ code: "spot_closed" });
    }
    this.#earlier = [...this.#earlier.slice(1 - UNDO_DEPTH), this.stakes];
    this.#send(stakes, this.stakes);
  }

  /** @param {Wire.Stakes} stakes @param {Wire.Stakes} [undoStep] */
  async #send(stakes, undoStep) {
    const [round, rev] = [this.#round, ++this.#sentRev];
    this.#unanswered.push(stakes);
    this.#tell(null);
    const reply = await this.#connection.ask("bet", { table: place.table, round, rev, stakes });
    // With the line down its fate is unknown, so it stays unanswered until the next snapshot.
    if (reply.type === "error" && reply.code === "offline") return;
    this.#unanswered = this.#unanswered.filter((sent) => sent !== stakes);
    if (reply.type !== "error") this.#accept(reply);
    else {
      this.#refuse(reply);
      if (round === this.#round) this.#bounce(rev, stakes, reply);
      if (this.#earlier.at(-1) === undoStep) this.#earlier.pop();
    }
    this.#changed();
  }

  /** @param {number} rev @param {Wire.Stakes} stakes @param {Wire.Refusal} refusal */
  #bounce(rev, stakes, refusal) {
    if (refusal.rev && refusal.stakes) {
      this.#accept({
        type: "position",
        round: this.#round,
        rev: refusal.rev,
        stakes: refusal.stakes,
      });
    }
    const extra = Object.entries(stakes).map(([spot, cents]) => [
      spot,
      cents - (this.stakes[spot] ?? 0),
    ]);
    this.bounced = { rev, stakes: Object.fromEntries(extra) };
  }

  /** @param {Wire.Position} position */
  #accept(position) {
    this.#count(position);
    if (position.round !== this.#round || position.rev <= this.#acceptedRev) return;
    this.accepted = position.stakes;
    this.#acceptedRev = position.rev;
    this.#sentRev = Math.max(this.#sentRev, position.rev);
    this.ready = false;
  }

  /** @param {Wire.Money} money */
  #count({ balance, balance_version, purse }) {
    if (balance === undefined || balance_version === undefined) return;
    if (balance_version > (this.#purses.get(purse)?.version ?? -1)) {
      this.#purses.set(purse, { cents: balance, version: balance_version });
    }
  }

  /** @param {{ code: string, message?: string }} refusal */
  #refuse(refusal) {
    this.#tell(refusalInWords(refusal, this.#feed.view?.rules), "refusal");
  }

  /** @param {number} round */
  #startRound(round) {
    this.#round = round;
    this.#acceptedRev = this.#sentRev = 0;
    this.accepted = {};
    this.#unanswered = [];
    this.#earlier = [];
    this.bounced = null;
    this.ready = this.#readyOnRail = false;
  }

  /** @param {Wire.Snapshot} snapshot */
  #resume(snapshot) {
    const seated = snapshot.rev !== undefined;
    const news = this.#seated && seated ? this.#whatHappened(snapshot) : [];
    if (news.length) this.#tell([words.backAgain, ...news].join(" "), "lasting");
    const sentRev = snapshot.round === this.#round ? this.#sentRev : 0;
    this.#startRound(snapshot.round);
    this.#seated = seated;
    this.#away = false;
    this.accepted = snapshot.stakes ?? {};
    this.#acceptedRev = snapshot.rev ?? 0;
    this.#sentRev = Math.max(sentRev, this.#acceptedRev);
    this.ready = this.#readyOnRail = snapshot.ready ?? false;
    this.net = snapshot.net ?? 0;
    this.settled = snapshot.settlements?.at(-1) ?? null;
    this.collected = true;
    // A store restored from a backup has older versions, and is right all the same.
    this.#purses.clear();
    this.#count(snapshot);
  }

  /** What a returning player needs to know about their bets. @param {Wire.Snapshot} snapshot */
  #whatHappened({ round, stakes = {}, settlements = [] }) {
    const missed = settlements.filter((one) => one.round > (this.settled?.round ?? 0));
    const played = missed.find((one) => one.round === this.#round)?.stakes;
    const standing = played ?? (round === this.#round ? stakes : {});
    return [
      this.#away && this.#unanswered.length > 0 && !same(standing, this.stakes) && words.changeLost,
      ...missed.slice(-3).map((one) => fill(words.whileAway, one.round, settlementInWords(one))),
      this.#away && sum(stakes) > 0 && fill(words.betsStand, stakesInWords(stakes)),
    ].filter(Boolean);
  }
}
