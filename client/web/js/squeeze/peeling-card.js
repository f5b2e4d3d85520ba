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
  #card = null;
  /** The styles of each strip's parts, outermost first. @type {CSSStyleDeclaration[][]} */
  #parts = [];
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
    if (arrived)
      this.#card?.setAttribute("data-pull", `${Math.round(Math.hypot(wanted.dx, wanted.dy))}`);
    this.#frame = arrived ? 0 : requestAnimationFrame(() => this.#step());
    this.draw();
  }

  /** @param {HTMLElement} card */
  attach(card) {
    this.#card = card;
    this.#parts = [...card.children].map((strip) =>
      [strip, ...strip.querySelectorAll(".pane, .leaf, .shade")].map(
        (part) => /** @type {HTMLElement} */ (part).style,
      ),
    );
  }

  /** Only transforms change, so a frame needs no layout. */
  draw() {
    const { unit } = this;
    const { angle, axis, roll, strips } = bend(this.#shown);
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    this.#parts.forEach(([strip, pane, leaf, shade], index) => {
      const { along, from, to, slope, lift } = strips[index];
      // Where the paper turns over, the back must not show past the face.
      const isLastOfBack = !STRIPS[index] && STRIPS[index + 1] && roll * unit > 8 * SEAM;
      const left = (axis + Math.min(from, to)) * unit + (isLastOfBack ? SEAM : -SEAM / 2);
      const right = (axis + Math.max(from, to)) * unit + SEAM / 2;
      // The face is on the far side of the paper, so it is mirrored.
      const side = STRIPS[index] ? -1 : 1;
      const centre = (axis + from - slope * (along - axis)) * unit - right;
      const [run, start] = [(-2 * roll) / SHADE, axis * unit];
      strip.transform = matrix(cos, sin, -sin * lift, cos * lift, left * cos, left * sin);
      pane.transform = matrix(1, 0, 0, 1, right - left, 0);
      leaf.transform = matrix(-slope * cos * side, -sin * side, -slope * sin, cos, centre, 0);
      shade.transform = matrix(
        run * cos * side,
        run * sin,
        -sin * side,
        cos,
        start * cos * side,
        start * sin,
      );
    });
  }
}

/** @param {number[]} terms */
const matrix = (...terms) => `matrix(${terms.map((term) => Math.round(term * 1e4) / 1e4)})`;

/** @param {{ card: string, bender: Bender }} props */
export function PeelingCard({ card, bender }) {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const own = /** @type {HTMLElement} */ (element.current);
    const sizes = new ResizeObserver(([{ contentRect }]) => {
      bender.unit = contentRect.width / 100 || 1;
      bender.draw();
    });
    bender.attach(own);
    sizes.observe(own);
    return () => sizes.disconnect();
  }, [bender]);
  return html`<div class="peeling" ref=${element}>
    ${STRIPS.map(
      (
        isFace,
      ) => html`<div class="strip"><div class="pane"><div class="leaf ${isFace ? "face" : ""}">
        ${isFace ? html`<${CoveredCard} card=${card} />` : html`<div class="pattern"></div>`}
        <div class="shade"></div>
      </div></div></div>`,
    )}
  </div>`;
}
