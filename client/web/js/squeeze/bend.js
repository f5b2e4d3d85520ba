// The shape of a card that lies face down with one edge rolled back over it.
// Lengths are hundredths of the card's width, from its centre.

export const [HALF_WIDTH, HALF_HEIGHT] = [50, 70];
export const WIDEST_ROLL = 12;
// Seen from above, what is lifted looks this much larger for each unit of height.
const PERSPECTIVE = 0.0016;
/** The room around a card for its shadow. */
export const MARGIN = 10;

/** From the card's centre to its furthest point against a pull. @param {number} angle */
const reach = (angle) =>
  HALF_WIDTH * Math.abs(Math.cos(angle)) + HALF_HEIGHT * Math.abs(Math.sin(angle));

/** The share of the card, along the pull, that its edge has crossed. @param {Wire.Fold} fold */
export const progress = ({ dx, dy }) => Math.hypot(dx, dy) / (2 * reach(Math.atan2(dy, dx)));

/** A hand is never quite straight, so a pull near an edge's own direction is drawn towards it.
 * @param {number} dx @param {number} dy @returns {Wire.Fold} */
export function steadied(dx, dy) {
  const [length, drawn] = [Math.min(299, Math.hypot(dx, dy)), Math.atan2(dy, dx)];
  const angle = drawn - 0.22 * Math.sin(4 * drawn);
  return { dx: Math.round(length * Math.cos(angle)), dy: Math.round(length * Math.sin(angle)) };
}

/** The card leaves the felt on a line across the pull, at `axis` along it, and goes half way round
 * a roll. @param {Wire.Fold} fold */
export function bend({ dx, dy }) {
  const [pull, angle] = [Math.hypot(dx, dy), Math.atan2(dy, dx)];
  const radius = WIDEST_ROLL * Math.tanh(pull / (Math.PI * WIDEST_ROLL));
  const lifted = pull ? (pull + Math.PI * radius) / 2 : -MARGIN;
  return { angle, radius, axis: lifted - reach(angle) };
}

/** @typedef {ReturnType<typeof bend>} Bend */

/** The first five terms of the matrix that takes a stretch of the paper to where it is seen, measured from the axis. The
 * stretch begins when the paper has `turned` so far round the roll, and is seen there `at` that
 * place, and from there on at `slope` times its length. The face is on the far side of the paper,
 * so it is mirrored.
 * @param {Bend} bend @param {{ turned: number, at: number, slope: number, isFace: boolean }} stretch */
export function seenAs({ angle, radius, axis }, { turned, at, slope, isFace }) {
  const [cos, sin, mirror] = [Math.cos(angle), Math.sin(angle), isFace ? -1 : 1];
  const lift = 1 + radius * (1 - Math.cos(turned)) * PERSPECTIVE;
  const centre = at + slope * (axis - turned * radius);
  return [-slope * cos * mirror, -lift * sin * mirror, -slope * sin, lift * cos, centre];
}

/** Where the roll begins and ends, across the pull. @param {Bend} bend */
export function endsOfRoll({ angle, radius, axis }) {
  const [cos, sin, at] = [Math.cos(angle), Math.sin(angle), axis - radius];
  /** Where the roll's line crosses two opposite edges. @param {number[]} line */
  const crossings = (...[half, start, slope]) =>
    [(-half - start) / (slope || 1e-9), (half - start) / (slope || 1e-9)].sort((a, b) => a - b);
  const [x, y] = [crossings(HALF_WIDTH, at * cos, -sin), crossings(HALF_HEIGHT, at * sin, cos)];
  const [from, to] = [Math.max(x[0], y[0]), Math.min(x[1], y[1])];
  return from < to ? [from, to] : [0, 0];
}
