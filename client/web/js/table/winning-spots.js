// The spots that a hand pays. It mirrors baccarat_protocol.game.payouts, and is tested against it.

const LEAST_BONUS_MARGIN = 4;

/** @param {Wire.Result} result */
export function winningSpots(result) {
  const { winner, player_pair, banker_pair, player_cards, banker_cards } = result;
  /** @param {Wire.Side} side @param {number} total */
  const winsWith = (side, total) => winner === side && result[`${side}_total`] === total;
  const margin = Math.abs(result.player_total - result.banker_total);
  const bonus = result.natural || margin >= LEAST_BONUS_MARGIN;
  const sideBets = {
    player_pair,
    banker_pair,
    either_pair: player_pair || banker_pair,
    perfect_pair: [player_cards, banker_cards].some(([first, second]) => first === second),
    player_bonus: winner === "player" && bonus,
    banker_bonus: winner === "banker" && bonus,
    lucky_six: winsWith("banker", 6),
    dragon_seven: winsWith("banker", 7) && banker_cards.length === 3,
    panda_eight: winsWith("player", 8) && player_cards.length === 3,
  };
  return [winner, ...Object.entries(sideBets).flatMap(([spot, won]) => (won ? [spot] : []))];
}
