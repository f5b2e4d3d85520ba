// Eases a card towards the latest fold, which may come only a few times a second.

const FLAT = { dx: 0, dy: 0 };
const FRAME_MS = 16;

export class Bender {
  shown = FLAT;
  #wanted = FLAT;
  #easeMs = 0;
  #frame = 0;
  #lastFrame = 0;
  #draw;
  #onRest;

  /** @param {(fold: Wire.Fold) => void} draw @param {(fold: Wire.Fold) => void} onRest */
  constructor(draw, onRest) {
    this.#draw = draw;
    this.#onRest = onRest;
  }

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
    const left = Math.exp(-Math.max(1, now - this.#lastFrame) / this.#easeMs);
    const [dx, dy] = [(shown.dx - wanted.dx) * left, (shown.dy - wanted.dy) * left];
    const arrived = Math.hypot(dx, dy) < 0.2;
    this.shown = arrived ? wanted : { dx: wanted.dx + dx, dy: wanted.dy + dy };
    this.#lastFrame = now;
    this.#frame = arrived ? 0 : requestAnimationFrame((next) => this.#step(next));
    this.#draw(this.shown);
    if (arrived) this.#onRest(wanted);
  }
}
