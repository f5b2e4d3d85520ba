// One visit to a table: ties the connection, the player, the feed and the seat together.

import { Connection } from "../wire/connection.js";
import { Feed } from "../wire/feed.js";
import { Identity } from "../wire/identity.js";
import { profit } from "../words/figures.js";
import { fill, lookUp, words } from "../words/language.js";
import { cardName } from "../words/phrases.js";
import { Gestures } from "./gestures.js";
import { Seat } from "./seat.js";
import { Sound } from "./sound.js";

/** @typedef {"name" | "rules" | "history" | "players" | "invite" | "fairness"} Panel */

const NOTICE_MS = 4500;

export class Visit {
  identity = new Identity();
  sound = new Sound();
  /** @type {Panel | null} */
  panel = null;
  /** @type {{ text: string, kind?: string } | null} */
  notice = null;
  #noticeTimer = 0;
  #greeted = false;
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
    this.connection = new Connection({
      opened: () => this.#arrive(),
      lost: (kicked) => this.#lose(kicked),
      news: (news) => this.feed.receive(news),
    });
    this.feed = new Feed(this.connection, (beat) => this.#follow(beat));
    this.seat = new Seat(this.connection, this.feed, redraw, (text, kind) => this.tell(text, kind));
    this.gestures = new Gestures(this.seat, this.feed, redraw);
  }

  /** Sit down as a new player, or return the refusal. @param {string} name */
  async sit(name) {
    const refusal = await this.identity.register(this.connection, name);
    if (refusal) return refusal;
    await this.feed.join();
    this.open(null);
    return null;
  }

  /** @param {Panel | null} panel */
  open(panel) {
    this.panel = panel;
    this.#redraw();
  }

  toggleSound() {
    this.sound.toggle();
    this.#redraw();
  }

  /** A `lasting` notice stays until the player dismisses it or plays on.
   * @param {string | null} text @param {"refusal" | "lasting"} [kind] */
  tell(text, kind) {
    clearTimeout(this.#noticeTimer);
    this.notice = text ? { text, kind } : null;
    if (text && kind !== "lasting")
      this.#noticeTimer = setTimeout(() => this.tell(null), NOTICE_MS);
    if (kind === "refusal") this.sound.play("refusal");
    this.#redraw();
  }

  async #arrive() {
    const { identity } = this;
    const wasPlaying = Boolean(identity.player);
    await identity.resume(this.connection);
    if (this.connection.state !== "open") return;
    if (!identity.player && (wasPlaying || !this.#greeted)) this.open("name");
    else if (identity.dismissal && !this.#greeted) {
      this.tell(lookUp(words.dismissals, identity.dismissal), "lasting");
    }
    this.#greeted = true;
    await this.feed.join();
  }

  /** @param {boolean} kicked */
  #lose(kicked) {
    if (kicked) {
      this.identity.dismiss("kicked");
      this.open("name");
    }
    this.seat.lost();
    this.feed.lost();
  }

  /** @param {import("../wire/pacer.js").Beat} [beat] */
  #follow(beat) {
    if (beat) this.seat.follow(beat, this.identity.player?.player_id);
    if (beat?.type === "card") this.sound.play("card");
    if (beat?.type === "betting_open") this.sound.play("open");
    if (beat?.type === "betting_closed") this.gestures.cancel();
    if (beat?.type === "result" && this.notice?.kind !== "lasting") this.tell(null);
    if (beat?.type === "settled" && profit(beat) > 0) this.sound.play("win");
    if (beat?.type === "shoe_started" && beat.burn && this.notice?.kind !== "lasting") {
      this.tell(fill(words.newShoe, cardName(beat.burn.card), beat.burn.leaves.length));
    }
    this.#redraw();
  }
}
