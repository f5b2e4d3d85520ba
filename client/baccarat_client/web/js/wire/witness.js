// Holds the table to what it promised. The view's link is pinned before each round takes bets.

import { commitmentFault, handFault, shoeFault, shownFault } from "./proof.js";

/** @param {Wire.Snapshot} view */
const inPlay = ({ phase }) => phase === "betting" || phase === "dealing";

export class Witness {
  verified = 0;
  /** The first failure. It stays for the life of the page.
   * @type {{ round: number, fault: import("./proof.js").Fault } | null} */
  failure = null;

  /** @param {Wire.Snapshot} view as it was before @param {Wire.Event} event */
  event(view, event) {
    if (event.type === "shoe_started") {
      this.#note(view.round, inPlay(view) ? "replaced" : shoeFault(event));
    } else if (event.type === "result") {
      this.#hand(view.round, handFault(view, event) ?? shownFault(view.cards, event));
    }
  }

  /**
   * A snapshot must not release the table from a link pinned earlier, or dropping the line would
   * be a way to change cards. So a round that ended unseen is fetched, and checked all the same.
   * @param {Wire.Snapshot | null} before
   * @param {Wire.Snapshot} after
   * @param {(round: number) => Promise<Wire.RoundRecord | Wire.Refusal>} fetchRound
   */
  async snapshot(before, after, fetchRound) {
    this.#note(after.round, commitmentFault(after));
    if (!before || !inPlay(before)) return;
    if (after.round === before.round && inPlay(after)) {
      const same = after.link === before.link && after.commitment === before.commitment;
      return this.#note(after.round, same ? null : "replaced");
    }
    const record = await fetchRound(before.round);
    if (record.type === "round" && record.outcome?.type === "result") {
      this.#hand(before.round, handFault(before, record.outcome));
    }
  }

  /** @param {number} round @param {import("./proof.js").Fault | null} fault */
  #hand(round, fault) {
    this.#note(round, fault);
    if (!fault) this.verified += 1;
  }

  /** @param {number} round @param {import("./proof.js").Fault | null} fault */
  #note(round, fault) {
    if (fault) this.failure ??= { round, fault };
  }
}
