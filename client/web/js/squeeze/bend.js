// The shape of a card that lies face down with one edge rolled back over it.
// Lengths are hundredths of the card's width, from its centre.

const [HALF_WIDTH, HALF_HEIGHT] = [50, 70];
const WIDEST_ROLL = 12;
// Seen from above, what is lifted looks this much larger for each unit of height.
const PERSPECTIVE = 0.0016;
const [BACK_STRIPS, FACE_STRIPS] = [1, 4];
const BEYOND = 180;

/** Whether each strip shows the face. The first lies on the felt, and the last is on top. */
export const STRIPS = Array.from(
  { length: BACK_STRIPS + FACE_STRIPS + 2 },
  (_, index) => index > BACK_STRIPS,
);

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

/** The card leaves the felt at `axis`, measured along the pull. Each strip begins `along` the card
 * from there, and is seen `from` one place `to` another, stretched by `slope` and `lift`.
 * @param {Wire.Fold} fold */
export function bend({ dx, dy }) {
  const [pull, angle] = [Math.hypot(dx, dy), Math.atan2(dy, dx)];
  const radius = Math.max(0.01, WIDEST_ROLL * Math.tanh(pull / (Math.PI * WIDEST_ROLL)));
  const roll = Math.PI * radius;
  /** @param {number} along */
  const seenAt = (along) =>
    along < 0 ? -along : along > roll ? along - roll : -radius * Math.sin(along / radius);
  const stops = [
    -BEYOND,
    ...Array.from({ length: BACK_STRIPS }, (_, index) => (roll / 2) * (index / BACK_STRIPS)),
    ...Array.from(
      { length: FACE_STRIPS + 1 },
      (_, index) => (roll / 2) * (1 + index / FACE_STRIPS),
    ),
    roll + BEYOND,
  ];
  const strips = STRIPS.map((_, index) => {
    const [along, end] = stops.slice(index);
    const [from, to] = [seenAt(along), seenAt(end)];
    const height = radius * (1 - Math.cos(Math.min(roll, Math.max(0, along)) / radius));
    return { along, from, to, slope: (to - from) / (end - along), lift: 1 + height * PERSPECTIVE };
  });
  return { angle, axis: (pull + roll) / 2 - reach(angle), roll, strips };
}
