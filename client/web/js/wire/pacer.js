// Releases news in order, no faster than it can be shown, so that nothing (a total, a road, the
// balance) gets ahead of the cards.

/**
 * @typedef {Wire.News
 *   | { type: "card_turned" }
 *   | { type: "collecting" }
 *   | { type: "cut_made", cut: Wire.ShoeCut }
 *   | { type: "collected", settled: Wire.Settled }} Beat
 */

const MOST_WAITING = 64;
// Finishing one round's show may cost at most this much of the next betting window.
const SHARE_OF_WINDOW = 0.25;
// And this much of the time that the cutter has.
const BEFORE_CUT_MS = 800;

export const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** Each beat with its length in milliseconds. @param {Wire.News} news @returns {[Beat, number][]} */
function beats(news) {
  switch (news.type) {
    case "card":
      return [
        [news, 560],
        [{ type: "card_turned" }, 0],
      ];
    case "squeeze":
      return [[news, news.turn ? 0 : 750]];
    case "result":
      return [[news, 700]];
    case "settled":
      return [
        [news, 1800],
        [{ type: "collecting" }, 500],
        [{ type: "collected", settled: news }, 0],
      ];
    case "shoe_started":
      if (!news.cut || !news.burn) return [[news, 0]];
      return [
        [{ type: "cut_made", cut: news.cut }, 1900],
        [news, 0],
      ];
    default:
      return [[news, 0]];
  }
}

export class Pacer {
  /** @type {[Beat, number][]} */
  #waiting = [];
  /** Whoever enters the cards must see them at once. */
  hurried = false;
  #busyUntil = 0;
  #catchUpBy = Infinity;
  #timer = 0;
  #squeezedRound = 0;
  #show;

  /** @param {(beat: Beat) => void} show */
  constructor(show) {
    this.#show = show;
  }

  /** @param {Wire.News} news */
  add(news) {
    if (news.type === "squeeze") this.#squeezedRound = news.round;
    // A card that was squeezed has had its show.
    if (news.type === "card" && news.round === this.#squeezedRound) this.#waiting.push([news, 0]);
    else this.#waiting.push(...beats(news));
    if (news.type === "snapshot" || this.#waiting.length > MOST_WAITING) this.#catchUpBy = 0;
    if (news.type === "betting_open") {
      const allowance = (news.closes_at - news.opened_at) * SHARE_OF_WINDOW;
      this.#catchUpBy = Math.min(this.#catchUpBy, performance.now() + allowance);
    }
    if (news.type === "cut_wanted" && news.ceremony) {
      this.#catchUpBy = Math.min(this.#catchUpBy, performance.now() + BEFORE_CUT_MS);
    }
    this.#release();
  }

  #release() {
    clearTimeout(this.#timer);
    const unhurried = !this.hurried && !document.hidden && !stillness.matches;
    while (this.#waiting.length) {
      const wait = Math.min(this.#busyUntil, this.#catchUpBy) - performance.now();
      if (unhurried && wait > 0) {
        this.#timer = setTimeout(() => this.#release(), wait);
        return;
      }
      const [[beat, length]] = this.#waiting.splice(0, 1);
      this.#busyUntil = performance.now() + length;
      this.#show(beat);
    }
    this.#catchUpBy = Infinity;
  }
}
