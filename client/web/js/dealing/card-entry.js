// The dealer's steps. A card shows as soon as it is entered, and steps are sent one at a time, so
// that neither a slow line nor a fast barcode reader loses one.

import { place } from "../place.js";
import { sendOrder } from "../wire/order.js";
import { nextStep } from "./next-step.js";

/** @typedef {{ type: keyof Wire.Replies, round: number, index?: number, card?: string, burn?: string }} Step */

export class CardEntry {
  /** The rank whose suit is awaited. */
  rank = "";
  /** The index of the card that is being corrected. @type {number | null} */
  correcting = null;
  /** @type {"burn" | "misdeal" | null} */
  asking = null;
  /** @type {Wire.Refusal | null} */
  refusal = null;
  /** @type {Step[]} */
  #unanswered = [];
  #moment = "";
  #session;

  /** @param {import("../table/session.js").Session} session */
  constructor(session) {
    this.#session = session;
  }

  get #view() {
    return /** @type {Wire.Snapshot} */ (this.#session.feed.view);
  }

  /** The hand's cards, with those that are on their way. */
  get cards() {
    let cards = this.#view.cards.map(({ card }) => card);
    for (const { card, index, round } of this.#unanswered) {
      if (card && round === this.#view.round) cards = [...cards.slice(0, index), card];
    }
    return cards;
  }

  get isSending() {
    return this.#unanswered.length > 0;
  }

  get stage() {
    const { phase, contest } = this.#view;
    if (phase === "betting") return "betting";
    if (phase === "dealing")
      return this.correcting !== null || nextStep(this.cards).next ? "card" : "confirm";
    if (this.asking === "burn") return "burn";
    return phase === "paused" ? (contest?.outcome ? "over" : "paused") : "between";
  }

  get takesCards() {
    return this.stage === "card" || this.stage === "burn";
  }

  /** What was half done belongs to a moment that has passed, perhaps on another device. */
  follow() {
    const { round, phase } = this.#view;
    const moment = `${round} ${phase}`;
    if (moment !== this.#moment) {
      Object.assign(this, { rank: "", correcting: null, asking: null, refusal: null });
    }
    this.#moment = moment;
  }

  /** The one step that the stage leads to, if any. */
  goOn() {
    /** @type {Record<string, Step["type"]>} */
    const steps = { between: "open_betting", betting: "close_betting", confirm: "confirm_hand" };
    if (this.stage in steps && !this.isSending) this.#send({ type: steps[this.stage] });
  }

  /** @param {string} rank */
  chooseRank(rank) {
    if (this.takesCards) this.#set({ rank });
    else this.#set({ refusal: { type: "error", code: `no_card_${this.stage}`, message: "" } });
  }

  /** A second tap finds no rank, and so enters nothing. @param {string} suit */
  chooseSuit(suit) {
    if (!this.rank || !this.takesCards) return;
    const card = this.rank + suit;
    if (this.stage === "burn") return this.newShoe(card);
    this.#send({ type: "enter_card", index: this.correcting ?? this.cards.length, card });
  }

  /** @param {number | null} index */
  correct(index) {
    if (this.#view.phase === "dealing") this.#set({ correcting: index, rank: "" });
  }

  stepBack() {
    const index = this.correcting ?? this.cards.length;
    if (this.rank) this.#set({ rank: "" });
    else if (index > 0) this.correct(index - 1);
  }

  /** @param {CardEntry["asking"]} asking */
  ask(asking) {
    this.#set({ asking, rank: "", correcting: null });
  }

  /** @param {string} [burn] */
  newShoe(burn) {
    this.#send({ type: "new_shoe", burn });
  }

  voidHand() {
    this.#send({ type: "void_hand" });
  }

  /** @param {Partial<CardEntry>} changes */
  #set(changes) {
    Object.assign(this, { refusal: null }, changes);
    if (changes.refusal) this.#session.sound.play("refusal");
    this.#session.redraw();
  }

  /** After a refusal the later cards are dropped too, since their places would be wrong.
   * @param {Omit<Step, "round">} step */
  async #send(step) {
    const queue = this.#unanswered;
    const isFirst = queue.push({ ...step, round: this.#view.round }) === 1;
    this.ask(null);
    while (isFirst && queue.length) {
      const { type, ...fields } = queue[0];
      const reply = await sendOrder(this.#session.connection, type, {
        table: place.table,
        ...fields,
      });
      queue.splice(0, reply.type === "error" ? queue.length : 1);
      if (reply.type === "error") this.#set({ refusal: reply });
      else this.#session.redraw();
    }
  }
}
