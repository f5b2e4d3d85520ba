// The drawing rules, and all that follows from a hand's cards. It repeats baccarat_protocol.game.

export const RANKS = "A23456789TJQK";
const BANKER_DRAWS_AGAINST = [
  ...Array(3).fill("0123456789"),
  "012345679",
  "234567",
  "4567",
  "67",
  "",
];

export const DECK = [..."CDHS"].flatMap((suit) => [...RANKS].map((rank) => rank + suit));

/** Whether a person enters the cards, which nothing can prove. @param {Wire.Rules} [rules] */
export const isReal = (rules) => rules?.dealer === "owner";

/** How many cards are burned unseen after the one that is shown. @param {string} card */
export const burnCount = (card) => Math.min(RANKS.indexOf(card[0]) + 1, 10);

/** @param {string[]} cards */
export const total = (cards) => cards.reduce((sum, card) => sum + burnCount(card), 0) % 10;

/**
 * A hand's cards in the order that they left the shoe.
 * @param {Pick<Wire.Result, "player_cards" | "banker_cards">} hand
 */
export function dealt(hand) {
  return [0, 1, 2].flatMap((index) =>
    /** @type {const} */ (["player", "banker"])
      .map((side) => ({ side, card: hand[`${side}_cards`][index] }))
      .filter(({ card }) => card),
  );
}

/** One hand from the front of `cards`, as its `result` must give it. Throws if they run out.
 * @param {string[]} cards */
export function play(cards) {
  const [player, banker, rest] = [[cards[0], cards[2]], [cards[1], cards[3]], cards.slice(4, 6)];
  const natural = Math.max(total(player), total(banker)) >= 8;
  /** @type {Wire.Decision[]} */
  const decisions = [];
  for (const [side, held] of /** @type {const} */ ([
    ["player", player],
    ["banker", banker],
  ])) {
    const decision = decide(side, total(held), natural, player[2]);
    decisions.push(decision);
    if (decision.draws) held.push(rest.splice(0, 1)[0]);
  }
  const lead = total(player) - total(banker);
  return {
    player_cards: player,
    banker_cards: banker,
    player_total: total(player),
    banker_total: total(banker),
    winner: lead > 0 ? "player" : lead < 0 ? "banker" : "tie",
    natural,
    player_pair: player[0][0] === player[1][0],
    banker_pair: banker[0][0] === banker[1][0],
    decisions,
  };
}

/**
 * @param {Wire.Side} side @param {number} points @param {boolean} natural
 * @param {string | undefined} playersThird
 * @returns {Wire.Decision}
 */
function decide(side, points, natural, playersThird) {
  if (natural) return { side, draws: false, reason: "natural", total: points };
  if (!playersThird) return { side, draws: points <= 5, reason: "total", total: points };
  const against = total([playersThird]);
  const draws = BANKER_DRAWS_AGAINST[points].includes(against);
  return { side, draws, reason: "third_card", total: points, against };
}
