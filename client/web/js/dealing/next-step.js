// What the drawing rules ask of the dealer, after the cards so far.

import { DECK, dealt, play } from "../wire/hand.js";

/**
 * `sides` has who got each card, and `next` who gets the coming one. `decisions` are those that
 * the cards so far settle, and `hand` is there once it is complete.
 * @param {string[]} cards
 */
export function nextStep(cards) {
  // Spare cards play the hand out. Nothing that depends on them is returned.
  const played = play([...cards, ...DECK]);
  const sides = dealt(played).map(({ side }) => side);
  /** @type {Wire.Side | undefined} */
  const next = sides[cards.length];
  const known = cards.length < 4 ? 0 : next === "player" ? 1 : 2;
  return {
    sides: sides.slice(0, cards.length),
    next,
    decisions: played.decisions.slice(0, known),
    hand: next ? null : played,
  };
}
