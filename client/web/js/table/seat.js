// The player's own side of the table: stakes, balance, Deal, and what became of them.

import { place } from "../place.js";
import { sum } from "../words/figures.js";
import { whatHappened } from "./absence.js";
import { Slip, same } from "./slip.js";

/** @typedef {{ code: string, message?: string, stakes?: Wire.Stakes }} Refusal */

/** The round that takes bets now, or else the next that will. @param {Wire.Snapshot | null} view */
const nextWindow = (view) => (view ? view.round + Number(view.phase !== "betting") : 0);

export class Seat {
  ready = false;
  net = 0;
  /** The latest settlement here. @type {Wire.Settled | null} */
  settled = null;
  /** Whether its chips have left the felt for the player's stacks. */
  collected = true;
  /** The chips of the latest refusal, on their way back. @type {{ count: number, stakes: Wire.Stakes }} */
  bounced = { count: 0, stakes: {} };

  #round = 0;
  #slip = this.#newSlip();
  /** Deal was pressed, and waits for the bet before it. */
  #dealWanted = false;
  /** @type {Map<string | undefined, { cents: number, version: number }>} */
  #purses = new Map();
  /** Whom the latest snapshot was for. @type {string | null} */
  #playerId = null;
  #away = false;
  /** @type {(import("./absence.js").Absence & { nextWindow: number }) | null} */
  #absence = null;
  /** @type {{ notice: Wire.Balance, nextWindow: number } | null} */
  #grant = null;
  #session;

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** The stakes as the player last put them, acknowledged or not. */
  get stakes() {
    return this.#slip.stakes;
  }

  get accepted() {
    return this.#slip.accepted;
  }

  get balance() {
    return this.#purses.get(this.#view?.purse)?.cents ?? 0;
  }

  /** The most that this round's stakes can come to. */
  get funds() {
    return this.#slip.funds;
  }

  get seated() {
    return this.#playerId === this.#session.identity.player?.player_id;
  }

  get canBet() {
    return this.seated && this.#session.feed.live && this.#view?.phase === "betting";
  }

  get canUndo() {
    return this.canBet && this.#slip.canUndo;
  }

  get hasBet() {
    return this.canBet && sum(this.stakes) > 0;
  }

  get canRebet() {
    const repeat = this.#slip.repeatable(this.settled?.stakes ?? {});
    return this.canBet && sum(repeat) > 0 && !same(repeat, this.stakes);
  }

  get broke() {
    const least = this.#view?.rules.min_bet ?? 0;
    return this.seated && this.funds < least && this.collected;
  }

  /** Seated at a contest, without having been let into it. */
  get onlyWatches() {
    const { leaderboard, place } = this.#session.feed;
    return this.broke && Boolean(leaderboard) && !place;
  }

  /** It is news until the player plays on, or betting next closes. */
  get absence() {
    const current =
      this.seated && !this.#away && this.#absence?.nextWindow === nextWindow(this.#view);
    return current ? this.#absence : null;
  }

  /** The host's latest grant, for at least one whole betting window. */
  get grant() {
    const grant = this.seated ? this.#grant : null;
    return grant && nextWindow(this.#view) <= grant.nextWindow + 1 ? grant.notice : null;
  }

  get #view() {
    return this.#session.feed.view;
  }

  /** @param {string} spot @param {number} cents */
  add(spot, cents) {
    this.#edit((slip) => slip.add(spot, cents));
  }

  /** @param {string} from @param {string} to */
  move(from, to) {
    if (from !== to) this.#edit((slip) => slip.move(from, to));
  }

  /** @param {string} spot */
  takeBack(spot) {
    if (this.stakes[spot]) this.#edit((slip) => slip.takeBack(spot));
  }

  clear() {
    if (this.hasBet) this.#edit((slip) => slip.clear());
  }

  double() {
    if (this.hasBet) this.#edit((slip) => slip.double());
  }

  rebet() {
    if (this.canRebet) this.#edit((slip) => slip.rebet(this.settled?.stakes ?? {}));
  }

  undo() {
    if (this.canUndo) this.#edit((slip) => slip.undo());
  }

  async deal() {
    if (!this.canBet || this.ready) return;
    this.#absence = null;
    this.#dealWanted = this.#slip.pending;
    if (this.#dealWanted) return;
    const round = this.#round;
    const reply = await this.#session.connection.ask("ready", { table: place.table, round });
    if (reply.type === "ok") this.ready = round === this.#round;
    else if (reply.code !== "betting_closed") this.#refuse(reply);
    this.#session.redraw();
  }

  async rebuy() {
    const reply = await this.#session.connection.ask("rebuy", { table: place.table });
    if (reply.type === "ok") this.#count(reply);
    else this.#refuse(reply);
    this.#session.redraw();
  }

  lost() {
    this.#away = true;
    this.#dealWanted = false;
  }

  /** @param {import("../wire/pacer.js").Beat} beat */
  follow(beat) {
    switch (beat.type) {
      case "snapshot":
        return this.#resume(beat);
      case "betting_open":
        return this.#startRound(beat.round);
      case "position":
        this.#count(beat);
        if (beat.round !== this.#round || beat.round === this.settled?.round) return;
        this.#accept(this.#slip, beat.rev, beat.stakes);
        return this.#send();
      case "deal_pressed":
        if (beat.round === this.#round) this.ready = true;
        return;
      case "balance":
        if (beat.reason === "grant" && beat.purse === this.#view?.purse)
          this.#grant = { notice: beat, nextWindow: nextWindow(this.#view) };
        return this.#count(beat);
      case "settled":
        // A snapshot may have brought this one already.
        if (beat.round <= (this.settled?.round ?? 0)) return;
        this.settled = beat;
        this.collected = false;
        this.#slip = this.#newSlip();
        return;
      case "collecting":
        this.collected = true;
        return;
      case "collected":
        this.net = beat.settled.net;
        return this.#count(beat.settled);
    }
  }

  #newSlip() {
    return new Slip(() => {
      const { rules, spots } = /** @type {Wire.Snapshot} */ (this.#view);
      return { rules, spots, balance: this.balance };
    });
  }

  /** @param {(slip: Slip) => Refusal | null} edit */
  #edit(edit) {
    if (!this.canBet)
      return this.#refuse({ code: this.#session.feed.live ? "betting_closed" : "offline" });
    if (this.onlyWatches) return this.#refuse({ code: "not_entered" });
    this.#absence = null;
    this.#dealWanted = false;
    this.#session.showRefusal(null);
    this.#refuse(edit(this.#slip));
    this.#send();
  }

  /** Send the slip's edits, one bet at a time. A slip whose round is over still gets its answers. */
  async #send(slip = this.#slip, round = this.#round, bet = slip.nextBet()) {
    if (!bet) return this.#dealWanted ? this.deal() : undefined;
    const reply = await this.#session.connection.ask("bet", { table: place.table, round, ...bet });
    if (reply.type === "bet_ok") this.#count(reply);
    // With the line down its fate is unknown, so it stays unanswered until the next snapshot.
    else if (reply.code === "offline") return;
    if (reply.rev && reply.stakes) this.#accept(slip, reply.rev, reply.stakes);
    else if (reply.type === "error") this.#refuse(slip.refuse(bet, reply.code));
    this.#send(slip, round);
    this.#session.redraw();
  }

  /** @param {Slip} slip @param {number} rev @param {Wire.Stakes} stakes */
  #accept(slip, rev, stakes) {
    const before = this.accepted;
    this.#refuse(slip.accept(rev, stakes));
    if (this.accepted !== before) this.ready = false;
  }

  /** @param {Wire.Money} money */
  #count({ balance, balance_version, purse }) {
    if (balance === undefined || balance_version === undefined) return;
    if (balance_version > (this.#purses.get(purse)?.version ?? -1)) {
      this.#purses.set(purse, { cents: balance, version: balance_version });
    }
  }

  /** A refusal also takes back a waiting Deal, which was for the bet as wanted.
   * @param {Refusal | null} refusal */
  #refuse(refusal) {
    if (!refusal) return;
    const extra = Object.entries(refusal.stakes ?? {}).map(([spot, cents]) => [
      spot,
      cents - (this.stakes[spot] ?? 0),
    ]);
    this.bounced = { count: this.bounced.count + 1, stakes: Object.fromEntries(extra) };
    this.#dealWanted = false;
    this.#session.showRefusal(refusal);
  }

  /** @param {number} round */
  #startRound(round) {
    this.#round = round;
    this.#slip = this.#newSlip();
    this.bounced.stakes = {};
    this.ready = this.#dealWanted = false;
  }

  /** @param {Wire.Snapshot} snapshot */
  #resume(snapshot) {
    const { round, phase, rev, stakes = {}, settlements = [] } = snapshot;
    const samePlayer = this.seated && rev !== undefined;
    const stillOpen = samePlayer && round === this.#round && phase === "betting";
    if (!samePlayer) this.#absence = this.#grant = null;
    else if (this.#away) this.#noteAbsence(snapshot);
    if (!stillOpen) this.#startRound(round);
    this.#playerId = rev === undefined ? null : (this.#session.identity.player?.player_id ?? null);
    this.#away = false;
    // A store restored from a backup has older versions, and is right all the same.
    this.#purses.clear();
    this.#count(snapshot);
    this.#accept(this.#slip, rev ?? 0, stakes);
    this.ready = snapshot.ready ?? false;
    this.net = snapshot.net ?? 0;
    this.settled = settlements[settlements.length - 1] ?? null;
    this.collected = true;
    // Sent again unchanged, a bet is taken once, even if its first copy is still on the way.
    this.#send(this.#slip, round, this.#slip.sent ?? this.#slip.nextBet());
  }

  /** @param {Wire.Snapshot} snapshot */
  #noteAbsence(snapshot) {
    const before = {
      round: this.#round,
      unanswered: this.#slip.pending ? this.stakes : null,
      funds: this.funds,
      lastSettled: this.settled?.round ?? 0,
    };
    this.#absence = { ...whatHappened(before, snapshot), nextWindow: nextWindow(snapshot) };
  }
}
