// Amounts, shares and times as people write them.

const BRIEF_FROM = 10_000_000;

// `toLocaleString` would make one for each amount, which costs far more than using it.
const WHOLE = new Intl.NumberFormat("en-US");
const WITH_CENTS = new Intl.NumberFormat("en-US", { minimumFractionDigits: 2 });
const BRIEF = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });

/** @param {number} cents @param {Intl.NumberFormat} digits */
const withSign = (cents, digits) =>
  `${cents < 0 ? "−" : ""}$${digits.format(Math.abs(cents) / 100)}`;

/** $5, $9.75, −$1,200. @param {number} cents */
export const dollars = (cents) => withSign(cents, cents % 100 ? WITH_CENTS : WHOLE);

/** For beside a name, or inside a spot: exact below $100,000, then $743K, $4.25M. @param {number} cents */
export function briefDollars(cents) {
  if (Math.abs(cents) < BRIEF_FROM) return dollars(cents);
  return withSign(cents, BRIEF);
}

/** @param {number} cents */
export const signed = (cents, write = dollars) => (cents > 0 ? "+" : "") + write(cents);

/** The class that colours a profit or a loss. @param {number} cents */
export const trend = (cents) => (cents > 0 ? "up" : cents < 0 ? "down" : "level");

/** @param {Wire.Rules} rules */
export const limits = (rules) => `${dollars(rules.min_bet)}–${dollars(rules.max_bet)}`;

/** @param {number} fraction */
export const percent = (fraction, digits = 1) =>
  `${(fraction * 100).toFixed(digits).replace("-", "−")}%`;

/** @param {Wire.Stakes} stakes */
export const sum = (stakes) => Object.values(stakes).reduce((total, cents) => total + cents, 0);

/** @param {Wire.Stakes} stakes */
export const onSideBets = ({ player, banker, tie, ...sideBets }) => sum(sideBets);

/** @param {Wire.Settled} settled */
export const profit = (settled) => settled.returned - sum(settled.stakes);

/** @param {number} at */
export const date = (at) =>
  new Date(at).toLocaleDateString(document.documentElement.lang, { dateStyle: "medium" });

/** @param {number} at */
export const dateAndTime = (at) =>
  new Date(at).toLocaleString(document.documentElement.lang, {
    dateStyle: "medium",
    timeStyle: "long",
  });

/** @param {number} at */
export const timeOfDay = (at, exact = false) =>
  new Date(at).toLocaleTimeString(document.documentElement.lang, {
    hourCycle: "h23",
    hour: "2-digit",
    minute: "2-digit",
    second: "2-digit",
    fractionalSecondDigits: exact ? 3 : undefined,
  });
