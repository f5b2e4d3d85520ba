// Everything that the table page knows: the connection, the player, the feed and the seat.

import { recall, remember } from "../memory.js";
import { place } from "../place.js";
import { cameBackToList } from "../record/bookmarks.js";
import { Connection } from "../wire/connection.js";
import { Feed } from "../wire/feed.js";
import { isReal } from "../wire/hand.js";
import { Identity } from "../wire/identity.js";
import { profit } from "../words/figures.js";
import { Cutter } from "./cutter.js";
import { Gestures } from "./gestures.js";
import { Seat } from "./seat.js";
import { Sound } from "./sound.js";

/** @typedef {"name" | "rules" | "history" | "players" | "invite" | "fairness" | "menu" | "owner" | "more" | "roads" | "tables"} Panel */

const REFUSAL_MS = 4500;
/** These hold nothing half done, so they make way for a card that the table is waiting on.
 * @type {(Panel | null)[]} */
const ONLY_READ = ["rules", "history", "players", "fairness", "more", "roads", "tables"];

export class Session {
  identity = new Identity();
  sound = new Sound();
  /** @type {Panel | null} */
  panel = cameBackToList ? "history" : null;
  /** Why the player's latest act did nothing. @type {import("./seat.js").Refusal | null} */
  refusal = null;
  /** @type {Cutter} */
  cutter = new Cutter(this, place.table);
  #refusalTimer = 0;
  #askedForName = false;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
    this.connection = new Connection({
      opened: () => this.#join(),
      changed: () => this.showRefusal(null),
      lost: (kicked) => this.#lose(kicked),
      news: (news) => {
        this.identity.follow(news);
        this.feed.receive(news);
      },
    });
    this.feed = new Feed(this.connection, (beat) => this.#follow(beat));
    this.feed.takesTurns = true;
    this.feed.onArrival = (news) => this.cutter.hear(news);
    this.seat = new Seat(this);
    this.gestures = new Gestures(this.seat, this.feed, redraw);
    this.#leaveByLinks();
    // Someone who has just started this table wants its invite first.
    if (recall("started", "sessionStorage") === place.table) this.panel = "owner";
    remember("started", null, "sessionStorage");
  }

  get isOwner() {
    const { player, otherPlayer } = this.identity;
    return Boolean(player && !otherPlayer && this.feed.view?.owner === player.player_id);
  }

  /** Whether this player enters the real cards. */
  get isDealer() {
    const { player, otherPlayer } = this.identity;
    return Boolean(player && !otherPlayer && this.dealerId === player.player_id);
  }

  /** The dealer's screen gives way to a podium, and to the cut when the server takes over dealing. */
  get showsDealerScreen() {
    return this.isDealer && !this.feed.showsPodium && !this.feed.view?.cut_wanted;
  }

  /** Who enters the cards, if they are real. */
  get dealerId() {
    const { view } = this.feed;
    return isReal(view?.rules) && (view?.dealer_id ?? view?.owner);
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
    this.redraw();
  }

  toggleSound() {
    this.sound.toggle();
    this.redraw();
  }

  /** It goes after a moment, or sooner if the line or the round moves on.
   * @param {Session["refusal"]} refusal */
  showRefusal(refusal) {
    clearTimeout(this.#refusalTimer);
    this.refusal = refusal;
    if (refusal) {
      this.#refusalTimer = setTimeout(() => this.showRefusal(null), REFUSAL_MS);
      this.sound.play("refusal");
    }
    this.redraw();
  }

  /** The server keeps a seat through a reload, but nobody should wait for a player who walked off. */
  #leaveByLinks() {
    let onLink = false;
    addEventListener("click", ({ target }) => {
      onLink = target instanceof Element && target.closest("a") !== null;
    });
    const leave = () => this.connection.ask("leave", { table: place.table });
    addEventListener("pagehide", () => onLink && leave());
    // The page of tables side by side says so before it drops this frame.
    addEventListener("walkaway", leave);
    addEventListener("pageshow", ({ persisted }) => persisted && this.feed.join());
  }

  async #join() {
    const { identity, connection, feed } = this;
    const wasPlaying = Boolean(identity.player);
    const join = () => {
      if (!identity.isKnown && (wasPlaying || !this.#askedForName)) {
        this.open("name");
        this.#askedForName = true;
      }
      return feed.join();
    };
    // A seat that is on the screen must not get a spectator's snapshot while its login is put off.
    if (!feed.view) await identity.resumeAnd(connection, join);
    else if (await identity.resume(connection)) await join();
  }

  /** @param {boolean} kicked */
  #lose(kicked) {
    if (kicked) {
      this.identity.dismiss("kicked");
      this.open("name");
    }
    this.gestures.cancel();
    this.seat.lost();
    this.feed.lost();
  }

  /** @param {import("../wire/pacer.js").Beat} [beat] */
  #follow(beat) {
    if (beat) this.seat.follow(beat);
    this.feed.pacer.hurried = this.isDealer;
    if (this.panel === "owner" && this.feed.view && !this.isOwner) this.panel = null;
    if ((beat?.type === "card" && !this.feed.view?.squeeze) || beat?.type === "cut_made")
      this.sound.play("card");
    if (beat?.type === "cut_wanted" && this.cutter.isDue) this.sound.play("open");
    if (beat?.type === "squeeze") {
      const mine = beat.turn && beat.turn.player_id === this.identity.player?.player_id;
      if (mine && ONLY_READ.includes(this.panel)) this.panel = null;
      if (mine || !beat.turn) this.sound.play(mine ? "open" : "card");
    }
    if (beat?.type === "betting_open") this.sound.play("open");
    if (beat?.type === "betting_closed") {
      this.gestures.cancel();
      if (this.identity.player) this.identity.dismissal = null;
    }
    if (beat?.type === "result" || beat?.type === "betting_open") this.showRefusal(null);
    if (beat?.type === "settled" && profit(beat) > 0) this.sound.play("win");
    this.redraw();
  }
}
