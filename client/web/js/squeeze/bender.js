// Eases a card towards the latest fold, which may come only a few times a second.

import { stillness } from "../wire/pacer.js";

const FLAT = { dx: 0, dy: 0 };
const FRAME_MS = 16;

export class Bender {
  /** Pixels in a hundredth of the card's width. */
  unit = 1;
  shown = FLAT;
  /** @type {(arrived: boolean) => void} */
  draw = () => {};
  #wanted = FLAT;
  #easeMs = 0;
  #frame = 0;
  #lastFrame = 0;

  /** @param {Wire.Fold} fold @param {number} easeMs */
  pull(fold, easeMs) {
    [this.#wanted, this.#easeMs] = [fold, easeMs];
    if (this.#frame) return;
    this.#lastFrame = performance.now() - FRAME_MS;
    this.#frame = requestAnimationFrame((now) => this.#step(now));
  }

  /** @param {number} now */
  #step(now) {
    const [shown, wanted] = [this.shown, this.#wanted];
    const passed = Math.max(1, now - this.#lastFrame);
    const left = stillness.matches ? 0 : Math.exp(-passed / this.#easeMs);
    const [dx, dy] = [(shown.dx - wanted.dx) * left, (shown.dy - wanted.dy) * left];
    const arrived = Math.hypot(dx, dy) < 0.2;
    this.shown = arrived ? wanted : { dx: wanted.dx + dx, dy: wanted.dy + dy };
    this.#lastFrame = now;
    this.#frame = arrived ? 0 : requestAnimationFrame((next) => this.#step(next));
    this.draw(arrived);
  }
}
