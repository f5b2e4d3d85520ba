// Draws a bent card on a canvas. It needs no page, so that a worker can run it.

import { bend, endsOfRoll, HALF_WIDTH, seenAs, WIDEST_ROLL } from "./bend.js";
import { Bender } from "./bender.js";
import { penOf, printShadow, printSide } from "./print.js";
import { drawRoll, newRoll } from "./roll.js";

/** From the card's centre to the canvas's edges, which is as far as a hand pulls it. */
export const [HALF_ACROSS, HALF_DOWN] = [115, 125];
const BEYOND = 250;
const ON_TOP = { turned: Math.PI, at: 0, slope: 1, isFace: true };

/** @typedef {import("./trace.js").Mark[]} Marks */
/** @typedef {{ canvas: HTMLCanvasElement, back: Marks, face: Marks }} Card */
/** @typedef {{ scale: number } | { fold: Wire.Fold, easeMs: number }} Order */

/** Returns the function that takes its orders.
 * @param {Card} card @param {(fold: Wire.Fold) => void} onRest */
export function paint(card, onRest) {
  /** @type {ReturnType<typeof prepare> | null} */
  let draw = null;
  const bender = new Bender((fold) => draw?.(fold), onRest);
  return (/** @type {Order} */ order) => {
    if ("fold" in order) return bender.pull(order.fold, order.easeMs);
    draw = prepare(card, order.scale);
    draw(bender.shown);
  };
}

/** @param {Card} card @param {number} scale */
function prepare({ canvas, ...marks }, scale) {
  const [x, y] = [Math.ceil(HALF_ACROSS * scale), Math.ceil(HALF_DOWN * scale)];
  [canvas.width, canvas.height] = [2 * x, 2 * y];
  const [back, face] = [printSide(marks.back, scale), printSide(marks.face, scale)];
  const [pen, shadow, roll] = [penOf(canvas), printShadow(scale), newRoll(scale)];
  const centred = (/** @type {HTMLCanvasElement} */ image) =>
    pen.drawImage(image, -image.width / 2, -image.height / 2);

  return (/** @type {Wire.Fold} */ fold) => {
    const shape = bend(fold);
    const [cos, sin, axis] = [Math.cos(shape.angle), Math.sin(shape.angle), shape.axis * scale];
    /** Measures from the axis, along the pull and across it. @param {number[]} matrix */
    function fromAxis(...[a, b, c, d, e, f]) {
      pen.setTransform(cos, sin, -sin, cos, x + axis * cos, y + axis * sin);
      pen.transform(a, b, c, d, e, f);
    }
    pen.resetTransform();
    pen.clearRect(0, 0, canvas.width, canvas.height);

    const [from, to] = endsOfRoll(shape);
    const [width, length] = [shape.radius / WIDEST_ROLL, (to - from) / (2 * HALF_WIDTH)];
    fromAxis(width, 0, 0, length, -0.55 * WIDEST_ROLL * width * scale, ((from + to) / 2) * scale);
    centred(shadow);

    pen.save();
    fromAxis(scale, 0, 0, scale, 0, 0);
    pen.beginPath();
    pen.rect(0, -BEYOND, BEYOND, 2 * BEYOND);
    pen.clip();
    pen.setTransform(1, 0, 0, 1, x, y);
    centred(back);
    const [a, b, c, d, centre] = seenAs(shape, ON_TOP);
    fromAxis(a, b, c, d, centre * scale, 0);
    centred(face);
    pen.restore();

    drawRoll({ roll, back, face }, shape, scale);
    fromAxis(0, 1, 1, 0, 1 - roll.height / 2, 0);
    centred(roll);
  };
}
