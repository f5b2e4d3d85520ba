// A card that bends. It is cut into strips, which each frame moves without drawing the page again.

import { html, useLayoutEffect, useRef } from "../../vendor/preact.js";
import { CoveredCard } from "../parts/card.js";
import { stillness } from "../wire/pacer.js";
import { bend, STRIPS } from "./bend.js";

// The width of the shading in squeeze.css.
const SHADE = 100;
// Neighbouring strips overlap by this many pixels, or the felt would show between them.
const SEAM = 0.8;
const FLAT = { dx: 0, dy: 0 };

/** Eases the card towards the latest fold, which may come only a few times a second. */
export class Bender {
  /** @type {HTMLElement | null} */
  card = null;
  /** Pixels in a hundredth of the card's width. */
  unit = 1;
  #shown = FLAT;
  #wanted = FLAT;
  #easeMs = 0;
  #frame = 0;
  #lastFrame = 0;

  /** @param {Wire.Fold} fold @param {number} easeMs */
  pull(fold, easeMs) {
    [this.#wanted, this.#easeMs] = [fold, easeMs];
    if (this.#frame) return;
    this.#lastFrame = performance.now();
    this.#frame = requestAnimationFrame(() => this.#step());
  }

  #step() {
    const [now, shown, wanted] = [performance.now(), this.#shown, this.#wanted];
    const left = stillness.matches ? 0 : Math.exp((this.#lastFrame - now) / this.#easeMs);
    const [dx, dy] = [(shown.dx - wanted.dx) * left, (shown.dy - wanted.dy) * left];
    const arrived = Math.hypot(dx, dy) < 0.2;
    this.#shown = arrived ? wanted : { dx: wanted.dx + dx, dy: wanted.dy + dy };
    this.#lastFrame = now;
    this.#frame = arrived ? 0 : requestAnimationFrame(() => this.#step());
    this.draw();
  }

  draw() {
    const { card, unit } = this;
    if (!card) return;
    const { angle, axis, roll, strips } = bend(this.#shown);
    card.dataset.pull = String(Math.round(Math.hypot(this.#shown.dx, this.#shown.dy)));
    const fold = `rotate(${angle}rad) translateX(${axis * unit}px)`;
    strips.forEach(({ along, from, to, slope, lift }, index) => {
      const strip = /** @type {HTMLElement} */ (card.children[index]);
      const leaf = /** @type {HTMLElement} */ (strip.firstElementChild);
      const shade = /** @type {HTMLElement} */ (leaf.querySelector(".shade"));
      const left = Math.min(from, to) * unit - SEAM / 2;
      strip.style.width = `${Math.abs(to - from) * unit + SEAM}px`;
      // The face is on the far side of the paper, so it is mirrored.
      const side = STRIPS[index] ? "scaleX(-1)" : "";
      strip.style.transform = `${fold} translateX(${left}px) scaleY(${lift})`;
      leaf.style.transform = `translateX(${from * unit - left}px) scaleX(${-slope})
        translateX(${(along - axis) * unit}px) rotate(${-angle}rad) ${side}`;
      shade.style.transform = `${side} ${fold} scaleX(${(-2 * roll) / SHADE})`;
    });
  }
}

/** @param {{ card: string, bender: Bender }} props */
export function PeelingCard({ card, bender }) {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const own = /** @type {HTMLElement} */ (element.current);
    const sizes = new ResizeObserver(([{ contentRect }]) => {
      bender.unit = contentRect.width / 100 || 1;
      bender.draw();
    });
    bender.card = own;
    sizes.observe(own);
    return () => sizes.disconnect();
  }, [bender]);
  return html`<div class="peeling" ref=${element}>
    ${STRIPS.map(
      (isFace) => html`<div class="strip"><div class="leaf ${isFace ? "face" : ""}">
        ${isFace ? html`<${CoveredCard} card=${card} />` : html`<div class="pattern"></div>`}
        <div class="shade"></div>
      </div></div>`,
    )}
  </div>`;
}
