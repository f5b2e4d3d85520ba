// A card that bends. What lies level, the back on the felt and the face above it, is drawn once and
// then only moved. A frame draws just the roll between them.

import { html, useLayoutEffect, useMemo, useRef } from "../../vendor/preact.js";
import { CoveredCard } from "../parts/card.js";
import { bend, endsOfRoll, seenAs, WIDEST_ROLL } from "./bend.js";
import { CardBack } from "./card-back.js";
import { print } from "./print.js";
import { drawRoll, sizeRoll } from "./roll.js";

// Finer pixels than these cost more and look no better on a moving card.
const MOST_DENSITY = 2;
const ON_THE_FELT = { turned: 0, at: 0, slope: -1, isFace: false };
const ON_TOP = { turned: Math.PI, at: 0, slope: 1, isFace: true };

/** @param {HTMLElement} card @param {import("./bender.js").Bender} bender */
function follow(card, bender) {
  const fold = /** @type {HTMLElement} */ (card.lastElementChild);
  const [roll, back, face] = fold.querySelectorAll("canvas");
  const shadow = /** @type {HTMLElement} */ (fold.firstElementChild);
  let density = 1;

  /** @param {boolean} arrived */
  function draw(arrived) {
    const { unit, shown } = bender;
    const shape = bend(shown);
    const place = (/** @type {typeof ON_TOP} */ stretch) => {
      const [a, b, c, d, centre] = seenAs(shape, stretch);
      return `matrix(${[a, b, c, d, centre * unit, 0]})`;
    };
    fold.style.transform = `rotate(${shape.angle}rad) translateX(${shape.axis * unit}px)`;
    const [from, to] = endsOfRoll(shape);
    shadow.style.transform = `matrix(${[Math.sqrt(shape.radius / WIDEST_ROLL), 0, 0, (to - from) / 100, 0, ((from + to) / 2) * unit]})`;
    back.style.transform = place(ON_THE_FELT);
    face.style.transform = place(ON_TOP);
    drawRoll({ roll, back, face }, shape, unit * density);
    if (arrived) card.dataset.pull = `${Math.round(Math.hypot(shown.dx, shown.dy))}`;
  }

  const sizes = new ResizeObserver(([{ contentRect }]) => {
    bender.unit = contentRect.width / 100 || 1;
    density = Math.min(MOST_DENSITY, devicePixelRatio);
    const scale = bender.unit * density;
    print(card.children[0], back, scale);
    print(card.children[1], face, scale);
    sizeRoll(roll, scale);
    for (const canvas of [roll, back, face]) {
      const [width, height] = [canvas.width / density, canvas.height / density];
      const top = canvas === roll ? 1 / density - height : -height / 2;
      canvas.style.cssText = `width: ${width}px; margin: ${top}px 0 0 ${-width / 2}px`;
      if (canvas === roll) canvas.style.transformOrigin = `50% ${-top}px`;
    }
    bender.draw = draw;
    draw(false);
  });
  sizes.observe(card);
  return () => sizes.disconnect();
}

/** @param {{ card: string, bender: import("./bender.js").Bender }} props */
export function PeelingCard({ card, bender }) {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => follow(/** @type {HTMLElement} */ (element.current), bender), [card]);
  // A busy table draws its page often, and must not take frames from the peel.
  return useMemo(
    () => html`<div class="peeling" ref=${element}>
      <${CardBack} /><${CoveredCard} card=${card} />
      <div class="fold">
        <div class="roll-shadow"></div>
        <canvas class="roll" />
        <div class="level"><canvas /><canvas /></div>
      </div>
    </div>`,
    [card],
  );
}
