// Checks a table as the page shows it, across reconnections.

import { isInPlay, ProofChecker } from "./checker.js";
import { Verdict } from "./verdict.js";

export class LiveCheck extends Verdict {
  /** How many hands have been proved. */
  verified = 0;
  #checker = new ProofChecker();
  #round = 0;
  /** The last view of each round that ended while the line was down. @type {Set<Wire.Snapshot>} */
  #missed = new Set();
  #fetchRound;
  #changed;

  /**
   * @param {(round: number) => Promise<Wire.RoundRecord | Wire.Refusal>} fetchRound
   * @param {() => void} changed
   */
  constructor(fetchRound, changed) {
    super();
    this.#fetchRound = fetchRound;
    this.#changed = changed;
  }

  /** @returns {import("./verdict.js").Mark} */
  get mark() {
    if (this.failure) return "failed";
    if (this.#checker.isReal) return "entered";
    if (this.#checker.awaitsProof || this.#missed.size) return "checking";
    return this.#checker.vouches ? "verified" : "sealed";
  }

  get pin() {
    return this.#checker.handPin;
  }

  /** @param {Wire.Event} event */
  event(event) {
    if ("round" in event) this.#round = event.round;
    this.#step(this.#round, () => this.#checker.check(event));
  }

  /** @param {Wire.Snapshot | null} before @param {Wire.Snapshot} after */
  snapshot(before, after) {
    this.#round = after.round;
    const cutOff = before && isInPlay(before) ? before : null;
    const hasItsResult = cutOff && cutOff.round === after.result?.round;
    const goesOn = isInPlay(after) && cutOff?.round === after.round;
    this.#step(hasItsResult ? cutOff.round : after.round, () => this.#checker.pin(after));
    if (cutOff && !hasItsResult && !goesOn) this.#missed.add(cutOff);
    for (const view of this.#missed) this.#catchUp(view);
  }

  /** @param {number} round @param {() => void} check */
  #step(round, check) {
    const before = this.#checker.proved?.result.round;
    if (this.attempt(round, check) && this.#checker.proved?.result.round !== before) {
      this.verified += 1;
    }
  }

  /** Otherwise a server could swap a round's cards unchecked, just by dropping the line.
   * @param {Wire.Snapshot} view */
  async #catchUp(view) {
    const record = await this.#fetchRound(view.round);
    if ((record.type === "error" && record.code === "offline") || !this.#missed.delete(view))
      return;
    // A store that was restored from a backup has a void round, or none.
    const outcome = record.type === "round" ? record.outcome : null;
    if (outcome?.type === "result") {
      const passed = this.attempt(view.round, () => {
        const checker = new ProofChecker();
        checker.pin(view);
        checker.check(outcome);
      });
      if (passed && !outcome.entered_by) this.verified += 1;
    }
    this.#changed();
  }
}
