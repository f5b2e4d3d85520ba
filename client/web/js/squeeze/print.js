// Copies one side of a card onto a canvas, with its shadow, so that a frame only has to move pixels.

import { HALF_HEIGHT, HALF_WIDTH, MARGIN } from "./bend.js";

const CORNER = 7;

/** @param {HTMLCanvasElement} canvas */
export const penOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** `scale` is the canvas's pixels in a hundredth of the card's width.
 * @param {Element} svg @param {HTMLCanvasElement} canvas @param {number} scale */
export function print(svg, canvas, scale) {
  const [x, y] = [HALF_WIDTH, HALF_HEIGHT];
  canvas.width = 2 * Math.ceil((x + MARGIN) * scale);
  canvas.height = 2 * Math.ceil((y + MARGIN) * scale);
  const pen = penOf(canvas);
  pen.setTransform(scale, 0, 0, scale, canvas.width / 2, canvas.height / 2);
  pen.moveTo(0, -y);
  pen.arcTo(x, -y, x, 0, CORNER);
  pen.arcTo(x, y, 0, y, CORNER);
  pen.arcTo(-x, y, -x, 0, CORNER);
  pen.arcTo(-x, -y, 0, -y, CORNER);
  pen.fillStyle = "#fdfbf4";
  pen.shadowColor = "#000b";
  pen.shadowBlur = 0.75 * MARGIN * scale;
  pen.fill();
  pen.shadowColor = "#0000";
  copy(svg, pen);
}

/** @param {Element} group @param {CanvasRenderingContext2D} pen */
function copy(group, pen) {
  for (const part of /** @type {Iterable<SVGGraphicsElement>} */ (
    /** @type {unknown} */ (group.children)
  )) {
    pen.save();
    const matrix = part.transform.baseVal.consolidate()?.matrix;
    if (matrix) pen.transform(matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f);
    if (part.hasAttribute("d")) copyPath(part, pen);
    else copy(part, pen);
    pen.restore();
  }
}

/** @param {Element} part @param {CanvasRenderingContext2D} pen */
function copyPath(part, pen) {
  const path = new Path2D(part.getAttribute("d") ?? "");
  const { color, fill, stroke, strokeWidth } = getComputedStyle(part);
  pen.fillStyle = fill.replace(/currentcolor/i, color);
  pen.strokeStyle = stroke;
  pen.lineWidth = Number.parseFloat(strokeWidth);
  if (fill !== "none") pen.fill(path);
  if (stroke !== "none") pen.stroke(path);
}
