// A card that bends. A worker paints it if there is one ready, and otherwise the page does.

import { html, useLayoutEffect, useMemo, useRef } from "../../vendor/preact.js";
import { CoveredCard } from "../parts/card.js";
import { stillness } from "../wire/pacer.js";
import { CardBack } from "./card-back.js";
import { HALF_ACROSS, HALF_DOWN, paint } from "./painter.js";
import { trace } from "./trace.js";

// Finer pixels than these cost more and look no better on a moving card.
const MOST_DENSITY = 2;

/** @type {Worker | null} */
let readyWorker = null;
if ("OffscreenCanvas" in window) {
  const worker = new Worker(SQUEEZE_WORKER);
  worker.onmessage = () => {
    readyWorker = worker;
  };
}

/** @type {typeof paint} */
function paintAnywhere(card, onRest) {
  const worker = readyWorker;
  if (!worker) return paint(card, onRest);
  const canvas = card.canvas.transferControlToOffscreen();
  worker.onmessage = ({ data }) => onRest(data);
  worker.postMessage({ ...card, canvas }, [canvas]);
  return (order) => worker.postMessage(order);
}

/** What a finger, or news of one, bends a card through. */
export class Peel {
  /** Pixels in a hundredth of the card's width. */
  unit = 1;
  /** @type {ReturnType<typeof paint>} */
  #order = () => {};

  /** @param {Wire.Fold} fold @param {number} easeMs */
  pull(fold, easeMs) {
    this.#order({ fold, easeMs: stillness.matches ? 0 : easeMs });
  }

  /** Returns the function that lets go. @param {HTMLElement} card */
  take(card) {
    const [back, face] = Array.from(card.querySelectorAll("svg"), (svg) => trace(svg));
    const canvas = /** @type {HTMLCanvasElement} */ (card.lastElementChild);
    this.#order = paintAnywhere({ canvas, back, face }, ({ dx, dy }) => {
      card.dataset.pull = `${Math.round(Math.hypot(dx, dy))}`;
    });
    const sizes = new ResizeObserver(([{ contentRect }]) => {
      this.unit = contentRect.width / 100 || 1;
      const density = Math.min(MOST_DENSITY, devicePixelRatio);
      const scale = this.unit * density;
      // Whole pixels of the canvas, or the browser would blur it.
      const [x, y] = [HALF_ACROSS, HALF_DOWN].map((half) => Math.ceil(half * scale) / density);
      canvas.style.cssText = `width: ${2 * x}px; height: ${2 * y}px; margin: ${-y}px ${-x}px`;
      this.#order({ scale });
    });
    sizes.observe(card);
    return () => sizes.disconnect();
  }
}

/** @param {{ card: string, peel: Peel }} props */
export function PeelingCard({ card, peel }) {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => peel.take(/** @type {HTMLElement} */ (element.current)), [card]);
  // A canvas can be given to a worker only once, so another card gets another.
  return useMemo(
    () => html`<div class="peeling" key=${card} ref=${element}>
      <${CardBack} /><${CoveredCard} card=${card} /><canvas />
    </div>`,
    [card],
  );
}
