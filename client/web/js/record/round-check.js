// Checks a past round all the way from its shoe's commitment.

import { place, roundInAddress } from "../place.js";
import { ProofChecker } from "../wire/checker.js";
import { demand, linkBefore, same } from "../wire/claims.js";
import { Verdict } from "../wire/verdict.js";
import { readShoeUpTo } from "./reading.js";

export class RoundCheck extends Verdict {
  /** @type {string | null} */
  pin = null;
  #holds = false;
  /** @type {"verified" | "entered"} */
  #markIfHolds = "verified";
  /** The parts of the record on show that the mark speaks for. @type {unknown[] | null} */
  #claims = null;
  #connection;
  #changed;

  /** @param {import("../wire/connection.js").Connection} connection @param {() => void} changed */
  constructor(connection, changed) {
    super();
    this.#connection = connection;
    this.#changed = changed;
  }

  /** @returns {import("../wire/verdict.js").Mark} */
  get mark() {
    return this.failure ? "failed" : this.#holds ? this.#markIfHolds : "checking";
  }

  /** Call this with every record that goes on show. @param {Wire.RoundRecord} record */
  async take({ outcome, shoe_started, shoe_ended, link }) {
    const claims = [outcome, shoe_started, shoe_ended, link];
    if (this.#holds && same(claims, this.#claims)) return;
    this.#holds = false;
    this.#claims = claims;
    if (outcome?.type !== "result") return;
    this.#markIfHolds = outcome.entered_by ? "entered" : "verified";
    const earlier = (await readShoeUpTo(this.#connection, outcome.round))?.earlier;
    if (!earlier || this.#claims !== claims) return;
    this.#holds = this.attempt(roundInAddress, () => {
      demand(shoe_started.table === place.table && outcome.round === roundInAddress, "replaced");
      const checker = new ProofChecker();
      for (const event of [shoe_started, ...earlier, outcome]) checker.check(event);
      demand(outcome.entered_by || linkBefore(outcome) === link, "chain");
      if (shoe_ended) checker.checkSeed(shoe_ended);
      this.pin ??= checker.handPin;
      demand(this.pin === checker.handPin, "replaced");
    });
    this.#changed();
  }
}
