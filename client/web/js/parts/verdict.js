// What the browser's own check of the shoe has found: a quiet mark, or a loud failure.

import { html } from "../../vendor/preact.js";
import { fill, words } from "../words/language.js";
import { Icon } from "./icon.js";

/** @param {{ mark: import("../wire/verdict.js").Mark }} props */
export function VerifiedMark({ mark }) {
  const label = {
    sealed: words.committed,
    checking: words.checking,
    verified: words.verified,
    entered: words.entered,
    failed: words.notVerified,
  }[mark];
  const icon = { checking: "sealed", entered: "players" }[/** @type {string} */ (mark)] ?? mark;
  return html`<span class="verdict ${mark}"><${Icon} name=${icon} />${label}</span>`;
}

/** @param {{ failure: import("../wire/verdict.js").Failure | null }} props */
export const FailureBanner = ({ failure }) =>
  failure &&
  html`<p class="banner failure" role="alert">
    <b>${fill(words.failureTitle, failure.round)}</b> ${words.faults[failure.fault]}
  </p>`;

/** @param {{ pin: string | null }} props */
export const HandPin = ({ pin }) =>
  pin &&
  html`<dl class="hashes hand-pin">
    <dt>${fill(words.pin, pin.split("-")[0])}</dt><dd>${pin}</dd>
    <dt>${words.pinUse}</dt><dd>baccarat verify FILE --pin ${pin}</dd>
  </dl>`;
