// The time left to bet, on the server's clock.

import { html, useEffect, useState } from "../../vendor/preact.js";
import { stillness } from "../wire/pacer.js";
import { fill, words } from "../words/language.js";

const URGENT_SECONDS = 5;
// In a longer window the ring moves too little to be worth drawing between seconds.
const LONGEST_SMOOTH_MS = 60_000;

/** The ring has room for three characters. @param {number} seconds */
function inBrief(seconds) {
  if (seconds < 1000) return seconds;
  const minutes = Math.ceil(seconds / 60);
  return minutes < 100 ? fill(words.minutes, minutes) : fill(words.hours, Math.round(minutes / 60));
}

/** @param {{ view: Wire.Snapshot, clock: { now(): number } }} props */
export function Countdown({ view: { phase, opened_at, closes_at }, clock }) {
  const running = phase === "betting" && opened_at !== null && closes_at !== null;
  const [ticks, tick] = useState(0);
  useEffect(() => {
    if (!running) return;
    const step = stillness.matches || closes_at - opened_at > LONGEST_SMOOTH_MS ? 1000 : 200;
    // Counted back from the deadline, so that the number changes on its second.
    const wait = Math.max(0, closes_at - clock.now()) % step || step;
    const timer = setTimeout(() => tick(ticks + 1), Math.ceil(wait));
    return () => clearTimeout(timer);
  }, [running, closes_at, ticks]);
  if (!running) return null;

  const whole = closes_at - opened_at;
  const left = Math.min(whole, Math.max(0, closes_at - clock.now()));
  const seconds = Math.ceil(left / 1000);
  return html`<div class="countdown ${seconds <= URGENT_SECONDS ? "urgent" : ""}" role="timer"
      aria-label=${fill(words.secondsLeft, seconds)}>
    <svg viewBox="-20 -20 40 40" aria-hidden="true">
      <circle class="track" r="18" />
      <circle class="left" r="18" pathLength="1" stroke-dasharray="${left / whole} 1" transform="rotate(-90)" />
      <text y="5.5" class=${seconds > 99 ? "long" : ""}>${inBrief(seconds)}</text>
    </svg>
  </div>`;
}
