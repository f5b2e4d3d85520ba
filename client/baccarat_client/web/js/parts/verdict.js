// What the browser's own check of the shoe has found: a quiet mark, or a loud failure.

import { html } from "../../vendor/preact.js";
import { fill, words } from "../words/language.js";
import { Icon } from "./icon.js";

/** @typedef {import("../wire/witness.js").Witness} Witness */

/** @param {{ witness: Witness }} props */
export function VerifiedMark({ witness: { failure, verified } }) {
  const state = failure ? "failed" : verified ? "verified" : "sealed";
  const label = { failed: words.notVerified, verified: words.verified, sealed: words.committed };
  return html`<span class="verdict ${state}"><${Icon} name=${state} />${label[state]}</span>`;
}

/** @param {{ failure: Witness["failure"] }} props */
export const FailureBanner = ({ failure }) =>
  failure &&
  html`<p class="banner failure" role="alert">
    <b>${fill(words.failureTitle, failure.round)}</b> ${words.faults[failure.fault]}
  </p>`;
