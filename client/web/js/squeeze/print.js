// What is drawn once for a card, so that a frame only has to move pixels. `scale` is the pixels in
// a hundredth of the card's width.

import { HALF_HEIGHT, HALF_WIDTH, MARGIN, WIDEST_ROLL } from "./bend.js";

const CORNER = 7;

/** @param {HTMLCanvasElement} canvas */
export const penOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** Its middle is on a corner of a pixel. @param {number} halfWidth @param {number} halfHeight */
export function newCanvas(halfWidth, halfHeight) {
  const canvas = /** @type {HTMLCanvasElement} */ (
    typeof document === "undefined" ? new OffscreenCanvas(1, 1) : document.createElement("canvas")
  );
  [canvas.width, canvas.height] = [2 * Math.ceil(halfWidth), 2 * Math.ceil(halfHeight)];
  return canvas;
}

/** A rounded rectangle with a shadow, and the pen at its middle.
 * @param {number} x @param {number} y @param {string} colour @param {number} scale */
function slab(x, y, colour, scale) {
  const canvas = newCanvas((x + MARGIN) * scale, (y + MARGIN) * scale);
  const [pen, corner] = [penOf(canvas), Math.min(x, CORNER)];
  pen.setTransform(scale, 0, 0, scale, canvas.width / 2, canvas.height / 2);
  pen.moveTo(0, -y);
  pen.arcTo(x, -y, x, 0, corner);
  pen.arcTo(x, y, 0, y, corner);
  pen.arcTo(-x, y, -x, 0, corner);
  pen.arcTo(-x, -y, 0, -y, corner);
  pen.fillStyle = colour;
  pen.shadowColor = "#000b";
  pen.shadowBlur = 0.75 * MARGIN * scale;
  pen.fill();
  pen.shadowColor = "#0000";
  return canvas;
}

/** @param {import("./trace.js").Mark[]} marks @param {number} scale */
export function printSide(marks, scale) {
  const canvas = slab(HALF_WIDTH, HALF_HEIGHT, "#fdfbf4", scale);
  const pen = penOf(canvas);
  for (const { d, matrix, fill, stroke, lineWidth } of marks) {
    const [path, [a, b, c, e, x, y]] = [new Path2D(d), matrix];
    pen.save();
    pen.transform(a, b, c, e, x, y);
    Object.assign(pen, { fillStyle: fill, strokeStyle: stroke, lineWidth });
    if (fill !== "none") pen.fill(path);
    if (stroke !== "none") pen.stroke(path);
    pen.restore();
  }
  return canvas;
}

/** What the widest roll casts on the felt, if it is as long as the card is wide.
 * @param {number} scale */
export const printShadow = (scale) => slab(WIDEST_ROLL / 2, HALF_WIDTH, "#000c", scale);
