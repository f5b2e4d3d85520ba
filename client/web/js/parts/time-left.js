// A bar that runs out at a deadline. With reduced motion it takes a step each second.

import { html, useLayoutEffect, useRef } from "../../vendor/preact.js";
import { stillness } from "../wire/pacer.js";

/** @param {{ deadline: number, clock: { now(): number } }} props */
export function TimeLeft({ deadline, clock }) {
  const bar = useRef(/** @type {HTMLElement | null} */ (null));
  const since = useRef(clock.now()).current;
  useLayoutEffect(() => {
    const duration = Math.max(1, deadline - since);
    const easing = stillness.matches ? `steps(${Math.ceil(duration / 1000)})` : "linear";
    const running = bar.current?.animate(
      { transform: ["scaleX(1)", "scaleX(0)"] },
      { duration, easing, delay: since - clock.now(), fill: "forwards" },
    );
    return () => running?.cancel();
  }, [deadline]);
  return html`<div class="time-left" ref=${bar}></div>`;
}
