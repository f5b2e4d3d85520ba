// What a page's own check has found. A failure is kept for the life of the page.

import { Mismatch } from "./claims.js";

/**
 * @typedef {{ round: number, fault: import("./claims.js").Fault }} Failure
 * @typedef {"sealed" | "checking" | "verified" | "entered" | "failed"} Mark
 */

export class Verdict {
  /** @type {Failure | null} */
  failure = null;

  /** Run a check, unless one has failed. Returns whether it passed.
   * @param {number} round @param {() => void} check */
  attempt(round, check) {
    if (this.failure) return false;
    try {
      check();
    } catch (error) {
      // A message too malformed to check proves nothing.
      this.failure = { round, fault: error instanceof Mismatch ? error.fault : "chain" };
    }
    return !this.failure;
  }
}
