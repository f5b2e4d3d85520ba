// Reads a drawing of a card out of the page, as plain data that a worker can print.

/** @typedef {{ d: string, matrix: number[], fill: string, stroke: string, lineWidth: number }} Mark */

/** @param {Element} group @returns {Mark[]} */
export const trace = (group, outer = new DOMMatrix()) =>
  Array.from(group.children).flatMap((part) => {
    const own = /** @type {SVGGraphicsElement} */ (part).transform.baseVal.consolidate();
    const whole = own ? outer.multiply(own.matrix) : outer;
    const d = part.getAttribute("d");
    if (!d) return trace(part, whole);
    const { color, fill, stroke, strokeWidth } = getComputedStyle(part);
    return {
      d,
      matrix: [whole.a, whole.b, whole.c, whole.d, whole.e, whole.f],
      fill: fill.replace(/currentcolor/i, color),
      stroke,
      lineWidth: Number.parseFloat(strokeWidth),
    };
  });
