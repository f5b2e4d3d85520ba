// The player's turns to cut the shoe, and what the table then did with each cut.
// It hears news as it arrives, ahead of the show, because the table does not wait for that.

import { bytesToHex } from "../../vendor/hashes.js";
import { recall, remember, watchOtherTabs } from "../memory.js";
import { same } from "../wire/claims.js";
import { apply } from "../wire/view.js";

/** @typedef {"uncut" | "other_cut" | "unplayed" | "unseen"} Fate */

// How long before the table stops waiting the page cuts by itself, and if the card is in hand.
const MARGIN_MS = 3000;
const MARGIN_IN_HAND_MS = 1200;
// The table's news of another tab's cut can overtake that tab's own.
const WORD_FROM_TABS_MS = 1000;
const CUTS_KEPT = 8;

export class Cutter {
  /** The latest cut that came to nothing. @type {{ shoe: number, fate: Fate } | null} */
  unused = null;
  /** When the page will cut by itself, on the server's clock. */
  cutsAt = 0;
  /** @type {Wire.Snapshot | null} */
  #view = null;
  /** @type {Wire.CutWanted | null} */
  #turn = null;
  #isJudged = true;
  /** The latest cuts made by any tab of this browser, each a turn's name and its entropy.
   * @type {string[]} */
  #made = [];
  /** The table as it started a shoe with this player's cut. @type {Wire.Snapshot | null} */
  #usedIn = null;
  /** A cut in the player's name that no tab of this browser has made. */
  #unknownCut = "";
  /** Only the player can say so: a server that forged a cut would claim it too. */
  #hasOtherDevice = false;
  #doubt = 0;
  #timer = 0;
  #key;
  #session;

  /** @param {import("./session.js").Session} session @param {string} table */
  constructor(session, table) {
    this.#session = session;
    this.#key = `cut.${table}`;
    this.#note(recall(this.#key));
    watchOtherTabs(this.#key, (made) => this.#note(made));
  }

  /** Whether the table is waiting for a cut that this browser has yet to make. */
  get isDue() {
    return !this.#isJudged && !this.#entropy;
  }

  /** @param {Wire.News} news */
  hear(news) {
    if (news.type === "snapshot") this.#view = news;
    else if (this.#view && "seq" in news) this.#view = apply(this.#view, news);
    const view = this.#view;
    if (!view || !["snapshot", "cut_wanted", "shoe_started"].includes(news.type)) return;
    this.#review(view);
    const wanted = view.cut_wanted;
    if (!wanted || wanted.player_id !== this.#session.identity.player?.player_id) return;
    if (nameOf(wanted) !== nameOf(this.#turn)) [this.#turn, this.#isJudged] = [wanted, false];
    // An open panel would hide the card. A cut made before a reload or a drop is sent again.
    const byHand = wanted.ceremony && this.isDue && !this.#session.panel;
    if (byHand) this.#cutAt(wanted.closes_at - MARGIN_MS);
    else this.cut();
  }

  /** The player has the card in hand, so wait for as long as is safe. @param {number} place */
  hold(place) {
    if (this.#turn) this.#cutAt(this.#turn.closes_at - MARGIN_IN_HAND_MS, place);
  }

  /** @param {number} [place] from 0 at the front of the shoe to 1 at the back */
  cut(place) {
    const turn = this.#turn;
    clearTimeout(this.#timer);
    if (!turn || this.#isJudged) return;
    if (!this.#entropy) {
      const bytes = crypto.getRandomValues(new Uint8Array(32));
      if (place !== undefined) bytes[0] = Math.round(255 * place);
      const made = nameOf(turn) + bytesToHex(bytes);
      this.#note(made);
      remember(this.#key, made);
    }
    // Only the shoe's start says what became of it, so the reply is not looked at.
    const { table, shoe } = turn;
    this.#session.connection.insist("cut", { table, shoe, entropy: this.#entropy });
    this.#session.redraw();
  }

  /** Close the warning. With `hasOtherDevice`, cuts from elsewhere raise no more on this page. */
  dismiss(hasOtherDevice = false) {
    this.#hasOtherDevice ||= hasOtherDevice;
    this.unused = null;
    this.#session.redraw();
  }

  get #entropy() {
    const name = nameOf(this.#turn);
    return this.#made.find((made) => made.startsWith(name))?.slice(name.length);
  }

  /** @param {string | null} made */
  #note(made) {
    if (made) this.#made = [...this.#made, made].slice(-CUTS_KEPT);
    if (made && made === this.#unknownCut) {
      clearTimeout(this.#doubt);
      if (this.unused?.fate === "other_cut") this.dismiss();
    }
  }

  /** @param {number} time @param {number} [place] */
  #cutAt(time, place) {
    clearTimeout(this.#timer);
    this.cutsAt = time;
    this.#timer = setTimeout(() => this.cut(place), time - this.#session.connection.now());
  }

  /** Views are compared, not events, so that dropping the line hides nothing.
   * @param {Wire.Snapshot} view */
  #review(view) {
    const [turn, usedIn] = [this.#turn, this.#usedIn];
    if (usedIn && view.shoe > usedIn.shoe) {
      this.#usedIn = null;
      if (wasDropped(usedIn, view)) this.#warn(usedIn.shoe, "unplayed");
    }
    if (!turn || this.#isJudged) return;
    if (view.shoe < turn.shoe && nameOf(view.cut_wanted ?? turn) === nameOf(turn)) return;
    this.#isJudged = true;
    const { cut } = view;
    if (view.shoe !== turn.shoe) this.#warn(turn.shoe, "unseen");
    else if (!cut) this.#warn(turn.shoe, "uncut");
    else this.#confirm(view, nameOf({ shoe: view.shoe, ...cut }) + cut.entropy);
  }

  /** @param {Wire.Snapshot} view @param {string} made */
  #confirm(view, made) {
    this.#usedIn = view;
    if (this.#made.includes(made) || this.#hasOtherDevice) return;
    this.#unknownCut = made;
    this.#doubt = setTimeout(() => this.#warn(view.shoe, "other_cut"), WORD_FROM_TABS_MS);
  }

  /** @param {number} shoe @param {Fate} fate */
  #warn(shoe, fate) {
    this.unused = { shoe, fate };
    this.#session.sound.play("refusal");
    this.#session.redraw();
  }
}

/** Entropy is sent again only for the same shoe and house seed.
 * @param {{ shoe: number, seed_hash: string } | null} turn */
const nameOf = (turn) => `${turn?.shoe} ${turn?.seed_hash} `;

/** New rules or a new game end a shoe too, for a reason that everyone can see.
 * @param {Wire.Snapshot} start @param {Wire.Snapshot} later */
const wasDropped = (start, later) =>
  (later.result?.shoe ?? 0) < start.shoe &&
  same([start.rules, start.wallet], [later.rules, later.wallet]);
