// Holds the table to what it promised: each hand must follow from the link that was pinned when
// its round opened, whatever the server has said since.

import { commitmentFault, handFault, shoeFault, shownFault } from "./proof.js";

/**
 * @typedef {import("./proof.js").Fault} Fault
 * @typedef {import("./proof.js").Pin & { round: number }} RoundPin
 */

export class Witness {
  verified = 0;
  /** The first failure, kept for the life of the page. @type {{ round: number, fault: Fault } | null} */
  failure = null;
  /** @type {RoundPin | null} */
  #pin = null;
  /** The pin of a round that ended while the line was down. @type {RoundPin | null} */
  #unseen = null;

  /** @param {Wire.Snapshot} view as it was before @param {Wire.Event} event */
  event(view, event) {
    if (event.type === "shoe_started") this.#note(view.round, shoeFault(event));
    if (event.type === "betting_open") this.#pinRound(event.round, view);
    if (event.type === "result") {
      const pin = this.#pin?.round === event.round ? this.#pin : null;
      this.#hand(
        event.round,
        pin ? (handFault(pin, event) ?? shownFault(view.cards, event)) : "chain",
      );
      this.#pin = null;
    }
  }

  /**
   * A snapshot releases no pin, or dropping the line would be a way to change cards. A round that
   * ended unseen is fetched, and checked all the same.
   * @param {Wire.Snapshot | null} before
   * @param {Wire.Snapshot} after
   * @param {(round: number) => Promise<Wire.RoundRecord | Wire.Refusal>} fetchRound
   */
  async snapshot(before, after, fetchRound) {
    const replaced = before?.shoe === after.shoe && before.commitment !== after.commitment;
    this.#note(after.round, replaced ? "replaced" : commitmentFault(after));
    const inPlay = after.phase === "betting" || after.phase === "dealing";
    if (this.#pin && !(inPlay && after.round === this.#pin.round)) {
      this.#unseen = this.#pin;
      this.#pin = null;
    }
    if (inPlay) this.#pinRound(after.round, after);

    const unseen = this.#unseen;
    if (!unseen) return;
    const record = await fetchRound(unseen.round);
    if (this.#unseen !== unseen || (record.type === "error" && record.code === "offline")) return;
    this.#unseen = null;
    if (record.type === "round" && record.outcome?.type === "result") {
      this.#hand(unseen.round, handFault(unseen, record.outcome));
    }
  }

  /** @param {number} round @param {Wire.Snapshot} view */
  #pinRound(round, { link, position }) {
    if (this.#pin?.round !== round) this.#pin = { round, link, position };
  }

  /** @param {number} round @param {Fault | null} fault */
  #hand(round, fault) {
    this.#note(round, fault);
    if (!fault) this.verified += 1;
  }

  /** @param {number} round @param {Fault | null} fault */
  #note(round, fault) {
    if (fault) this.failure ??= { round, fault };
  }
}
