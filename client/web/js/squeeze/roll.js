// Draws the curved part of a bent card. It lies along its canvas's rows, which without a GPU
// are far quicker to fill than its columns.

import { seenAs, WIDEST_ROLL } from "./bend.js";
import { newCanvas, penOf } from "./print.js";

const HALF_LENGTH = 96;
const [BACK_STRIPS, FACE_STRIPS] = [2, 8];
/** From the outside of the roll to its top. @type {[number, string][]} */
const LIGHT = [
  [0, "#2a1c06b8"],
  [0.08, "#33240878"],
  [0.25, "#3a2a0a3c"],
  [0.5, "#3a2a0a10"],
  [0.6, "#fff0"],
  [0.78, "#ffffff24"],
  [1, "#fff0"],
];

/** Its last row lies past the axis, over the level parts, so that no seam shows.
 * @param {number} scale */
export const newRoll = (scale) => newCanvas(HALF_LENGTH * scale, (WIDEST_ROLL * scale) / 2 + 1);

/** @param {Record<"roll" | "back" | "face", HTMLCanvasElement>} canvases
 * @param {import("./bend.js").Bend} bend @param {number} scale */
export function drawRoll({ roll, back, face }, bend, scale) {
  const [pen, axis, radius] = [penOf(roll), roll.height - 1, bend.radius * scale];
  const rows = Math.round(radius);
  pen.clearRect(0, 0, roll.width, roll.height);
  if (!rows) return;

  for (const side of [back, face]) {
    const isFace = side === face;
    const strips = isFace ? FACE_STRIPS : BACK_STRIPS;
    // Strips are whole rows, counted from the axis, and so they meet exactly.
    const row = (/** @type {number} */ step) =>
      Math.round(rows * Math.sin((Math.PI / 2) * (step / strips)));
    const turnedAt = (/** @type {number} */ pixels) =>
      isFace ? Math.PI - Math.asin(pixels / rows) : Math.asin(pixels / rows);
    for (let step = 0; step < strips; step++) {
      const [inner, outer] = [row(step), row(step + 1)];
      if (inner === outer) continue;
      const turned = turnedAt(inner);
      const slope = (inner - outer) / (radius * (turnedAt(outer) - turned));
      const [a, b, c, d, centre] = seenAs(bend, { turned, at: -inner / scale, slope, isFace });
      pen.save();
      pen.beginPath();
      pen.rect(0, axis - outer, roll.width, outer - (inner || -1));
      pen.clip();
      pen.setTransform(b, a, d, c, roll.width / 2, axis + centre * scale);
      pen.drawImage(side, -side.width / 2, -side.height / 2);
      pen.restore();
    }
  }

  const light = pen.createLinearGradient(0, axis - rows, 0, axis);
  for (const stop of LIGHT) light.addColorStop(...stop);
  pen.fillStyle = light;
  pen.globalCompositeOperation = "source-atop";
  pen.fillRect(0, axis - rows, roll.width, rows);
  pen.globalCompositeOperation = "source-over";
}
