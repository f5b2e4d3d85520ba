// One table as it is shown: its view, its pool, its odds, and the check of each hand.

import { place } from "../place.js";
import { LiveCheck } from "./live-check.js";
import { Pacer } from "./pacer.js";
import { apply } from "./view.js";

export class Feed {
  /** @type {Wire.Snapshot | null} */
  view = null;
  /** @type {Wire.Pool | null} */
  pool = null;
  /** @type {Wire.Odds | null} */
  odds = null;
  /** Why the table cannot be shown: an error code, or `table_closed`. @type {string | null} */
  barred = null;
  /** Whether the view is current, rather than left over from a lost connection. */
  live = false;
  /** Whether the newest card is still face down. */
  turning = false;
  check = new LiveCheck(
    (round) => this.#connection.insist("get_round", { ...place, round }),
    () => this.#changed(),
  );
  #pacer = new Pacer((beat) => this.#show(beat));
  #askingOdds = false;
  /** The link before the hand that `odds` are for. @type {string | undefined} */
  #oddsLink;
  #connection;
  #changed;

  /**
   * @param {import("./connection.js").Connection} connection
   * @param {(beat?: import("./pacer.js").Beat) => void} changed
   */
  constructor(connection, changed) {
    this.#connection = connection;
    this.#changed = changed;
  }

  async join() {
    const reply = await this.#connection.insist("join", place);
    if (reply.type === "snapshot") return this.receive(reply);
    if (reply.code !== "offline") this.barred = reply.code;
    this.#changed();
  }

  lost() {
    this.live = false;
    this.#changed();
  }

  /** @param {Wire.News} news */
  receive(news) {
    this.#pacer.add(news);
  }

  /** The pool, if it is this round's. */
  get staked() {
    return this.pool?.round === this.view?.round ? this.pool : null;
  }

  /** @param {import("./pacer.js").Beat} beat */
  #show(beat) {
    if (beat.type === "snapshot") {
      this.check.snapshot(this.view, beat);
      this.view = beat;
      this.pool = beat.pool ?? null;
      this.barred = null;
      this.live = true;
    } else if (beat.type === "pool") {
      this.pool = beat;
    } else if ("seq" in beat && this.view) {
      this.check.event(beat);
      this.view = apply(this.view, beat);
      if (beat.type === "table_closed") this.barred = beat.type;
    }
    this.turning = beat.type === "card";
    // After a shoe's last hand, the next one's odds wait for the shuffle.
    const shoeGoesOn = beat.type === "result" && !this.view?.last_hand;
    if (shoeGoesOn || beat.type === "snapshot" || beat.type === "betting_open") this.#askOdds();
    this.#changed(beat);
  }

  async #askOdds() {
    const link = this.view?.link;
    if (this.#askingOdds || link === this.#oddsLink) return;
    this.#askingOdds = true;
    const reply = await this.#connection.ask("get_odds", place);
    this.#askingOdds = false;
    if (reply.type === "odds") this.#oddsLink = link;
    this.odds = reply.type === "odds" ? reply : this.odds && { ...this.odds, live: null };
    this.#changed();
  }
}
