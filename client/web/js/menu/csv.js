// A player's bets as CSV: one row for each spot of each round, oldest first, in dollars.

/** A spreadsheet would run text that starts like a formula. @param {string} value */
export const text = (value) =>
  `"${value.replace(/^\s*[=+\-@＝＋－＠]/, "'$&").replace(/"/g, '""')}"`;

/** @param {number} cents */
export const amount = (cents) => (cents / 100).toFixed(2);

/**
 * @param {Wire.PlayedHand[]} played newest first
 * @param {{ columns: string, table: string, void: string, spots: Record<string, string> }} labels
 */
export function betsAsCsv(played, labels) {
  const rows = [...played]
    .reverse()
    .flatMap(({ at, settled }) =>
      settled.payouts.map(({ spot, stake, returned, commission }) => [
        new Date(at).toISOString().slice(0, 19).replace("T", " "),
        text(labels.table),
        settled.round,
        text(labels.spots[spot] ?? spot),
        ...[stake, returned, commission, returned - stake, settled.balance].map(amount),
        settled.void ? text(labels.void) : "",
      ]),
    );
  return [labels.columns, ...rows, ""].join("\r\n");
}
