// Checks a table's events against its commitments, and throws at the first that disagrees.
// It repeats baccarat_protocol.wire.proofs, and the same test vectors run on both.

import {
  burns,
  checkBurn,
  checkCommitment,
  checkPlay,
  checkShown,
  demand,
  isHex,
  linkBefore,
  same,
} from "./claims.js";
import { CutCheck } from "./cut-check.js";
import { chain, handPin, LAST_LINK, leaf, salt, shuffle } from "./fairness.js";
import { burnCount, DECK, dealt, isReal, play } from "./hand.js";
import { RoadCheck } from "./road-check.js";

const CARDS_BEHIND_CUT = 16;

/** @param {Wire.Snapshot} view */
export const isInPlay = ({ phase }) => phase === "betting" || phase === "dealing";

/** What a snapshot of the same shoe cannot take back, though a lagging server's is older. */
class Known {
  /** @type {Wire.Result | null} */
  furthest = null;
  /** The position from which no hand may come. */
  spentAt = Infinity;

  /** @param {string} head */
  constructor(head) {
    /** Every link that was pinned or proved, by position. The seed must give them all. */
    this.links = new Map([[0, head]]);
  }
}

class PinnedShoe {
  /** Counted only while every event since `shoe_started` has been seen. @type {number | null} */
  hands = null;
  /** @type {Wire.Proof | null} */
  latest = null;
  // A snapshot does not say whether the seed is out, so between rounds both may be false.
  inPlay = false;
  ended = false;
  /** The round that has opened and has no result yet. @type {number | null} */
  openRound = null;
  /** @type {(Wire.CardDealt | Wire.Squeeze)[]} */
  shown = [];
  /** @type {Wire.Correction[]} */
  corrections = [];

  /** @param {Wire.ShoeStarted | Wire.Snapshot} start @param {number} position */
  constructor({ shoe, rules, commitment, head, link, wallet }, position, known = new Known(head)) {
    this.wallet = wallet;
    this.number = shoe;
    this.rules = rules;
    this.commitment = commitment;
    this.position = position;
    this.known = known;
    this.keepLink(position, link);
  }

  get link() {
    return this.known.links.get(this.position);
  }

  /** @param {number} position @param {string} link */
  keepLink(position, link) {
    demand((this.known.links.get(position) ?? link) === link, "chain");
    this.known.links.set(position, link);
  }

  /** @param {number} round */
  open(round) {
    demand(!this.ended && (this.openRound ?? round) === round, "order");
    // No person deals for the house's chips.
    demand(this.wallet || !isReal(this.rules), "commitment");
    this.openRound = round;
    this.inPlay = true;
  }

  close() {
    this.openRound = null;
    this.shown = [];
    this.corrections = [];
  }

  /** No hand of a committed shoe is excused its proof. @param {unknown} byPerson */
  requireAsAnnounced(byPerson) {
    demand(isReal(this.rules) === Boolean(byPerson), "chain");
  }

  spend() {
    this.known.spentAt = this.position;
  }

  /** Take the hand that ends at the shoe's position. @param {Wire.Result} result */
  noteHand(result) {
    const [{ proof }, other] = [result, this.known.furthest ?? result];
    this.keepLink(this.position, proof.link);
    // A shoe's rounds have no gaps, and each takes four to six cards.
    const [rounds, cards] = [result.round - other.round, proof.position - other.proof.position];
    demand(cards >= Math.min(4 * rounds, 6 * rounds), "order");
    demand(cards <= Math.max(4 * rounds, 6 * rounds), "order");
    this.latest = proof;
    if (rounds >= 0) this.known.furthest = result;
    if (this.rules.scripted ? proof.link === LAST_LINK : this.#isLast(proof.position)) this.spend();
  }

  /** How many hands the seed's shoe has before the position, and whether the last is one.
   * @param {string} seed */
  checkSeed(seed) {
    const { rules, latest } = this;
    if (isReal(rules)) return { hands: this.hands, finished: true };
    demand(isHex(seed), "seed");
    if (rules.scripted) {
      demand(!latest || salt(seed, latest.position) === latest.salts[0], "seed");
      return { hands: this.hands, finished: this.link === LAST_LINK };
    }
    const cards = shuffle(seed, rules.decks);
    const links = chain(cards.map((card, position) => leaf(salt(seed, position), card)));
    for (const [position, link] of this.known.links) demand(links[position] === link, "seed");
    let [hands, finished] = [0, false];
    let position = burns(rules) ? 1 + burnCount(cards[0]) : 0;
    for (; position < this.position && !finished; hands++) {
      finished = this.#isLast(position);
      position += dealt(play(cards.slice(position))).length;
    }
    demand(position === this.position, "seed");
    return { hands, finished };
  }

  /** @param {number} position */
  #isLast(position) {
    const { reshuffle, decks } = this.rules;
    return reshuffle === "every_hand" || position >= DECK.length * decks - CARDS_BEHIND_CUT;
  }
}

export class ProofChecker {
  /** The latest hand that was proved. @type {{ result: Wire.Result, commitment: string } | null} */
  proved = null;
  /** @type {PinnedShoe | null} */
  #shoe = null;
  /** The round of the latest result, proved or not. @type {number | null} */
  #round = null;
  /** Shoes with an open round, as snapshots found them. Dropping the line must not release its cards.
   * @type {PinnedShoe[]} */
  #interrupted = [];
  /** Null while the roads run on from hands before the first event. @type {RoadCheck | null} */
  #roads = null;
  #cuts = new CutCheck();
  /** Only the live stream has `roads_cleared`. In a history, a shoe's start implies it. */
  #live = false;

  /** Whether the table's latest result was proved here, and no card has been shown since. */
  get vouches() {
    return this.proved?.result.round === this.#round && !this.awaitsProof && !this.isReal;
  }

  get isReal() {
    return isReal(this.#shoe?.rules);
  }

  /** Whether cards are out whose proof is still to come. */
  get awaitsProof() {
    return Boolean(this.#shoe?.shown.length);
  }

  /** What `baccarat verify --pin` takes, for the latest hand that was proved. */
  get handPin() {
    if (!this.proved) return null;
    const { result, commitment } = this.proved;
    return handPin(commitment, result.round, result.proof.position);
  }

  /** Start from a snapshot, or go on from one after events were missed. @param {Wire.Snapshot} view */
  pin(view) {
    checkCommitment(view);
    const { result, round, cards, squeeze } = view;
    demand(!squeeze || isInPlay(view), "shown");
    const before = this.#shoe;
    if (before && before.openRound !== null && !this.isReal) this.#interrupted.push(before);
    const sameShoe = before?.number === view.shoe ? before : null;
    demand(!sameShoe || sameShoe.commitment === view.commitment, "replaced");
    const shoe = new PinnedShoe(view, view.position, sameShoe?.known);
    if (result) this.#checkPastResult(shoe, result);
    if (isInPlay(view)) {
      shoe.open(round);
      shoe.shown = squeeze ? [...cards, squeeze] : [...cards];
      shoe.corrections = [...(view.corrections ?? [])];
    } else if (result?.round === round) {
      checkShown(cards, result);
    } else {
      demand(cards.length === 0, "shown");
    }
    this.#roads ??= new RoadCheck();
    this.#roads.pin(view);
    this.#cuts.pin(view);
    this.#live = true;
    this.#shoe = shoe;
    this.#round = result ? result.round : null;
  }

  /** Take the table's next event, of any type. @param {Wire.Event} event */
  check(event) {
    const shoe = this.#shoe;
    if (event.type === "result") this.#checkResult(event);
    else if (event.type === "shoe_started") this.#checkStart(event);
    else if (event.type === "shoe_ended") this.#checkEnd(event);
    else if (event.type === "roads_cleared") this.#roads = new RoadCheck();
    else if (event.type === "cut_wanted") {
      demand(!shoe?.inPlay, "replaced");
      this.#cuts.ask(event);
    } else if (shoe && (event.type === "card" || event.type === "squeeze")) {
      if (event.type === "squeeze") shoe.requireAsAnnounced(false);
      shoe.open(event.round);
      shoe.shown.push(event);
    } else if (shoe && event.type === "card_corrected") {
      shoe.requireAsAnnounced(true);
      shoe.shown.splice(event.correction.index);
      shoe.corrections.push(event.correction);
    } else if (shoe && event.type === "betting_open") {
      demand(shoe.openRound === null, "order");
      shoe.open(event.round);
    } else if (shoe && event.type === "round_void") {
      shoe.requireAsAnnounced(event.entered_by);
      shoe.close();
      if (!event.entered_by) shoe.spend();
    }
  }

  /** Check a shoe's seed without the hands that remain before its end. @param {Wire.ShoeEnded} ended */
  checkSeed(ended) {
    this.#pinned(ended.shoe).checkSeed(ended.seed);
    this.#cuts.end(ended);
  }

  /** A hand whose round was not seen to open is not proved, but must fit all that is known.
   * @param {PinnedShoe} shoe @param {Wire.Result} result */
  #checkPastResult(shoe, result) {
    if (result.shoe === shoe.number) shoe.requireAsAnnounced(result.entered_by);
    if (result.entered_by) return this.#checkEntered(result, [], []);
    const [link, { proof }] = [linkBefore(result), result];
    const commitment = this.#checkInterrupted(result, link);
    if (commitment) {
      this.proved = { result, commitment };
    } else if (this.proved?.result.round === result.round) {
      const proved = this.proved.result;
      demand(same([link, proof.position], [linkBefore(proved), proved.proof.position]), "chain");
    }
    if (result.shoe === shoe.number) {
      demand(proof.position + proof.salts.length === shoe.position, "chain");
      shoe.keepLink(proof.position, link);
      demand(proof.position < shoe.known.spentAt, "order");
      shoe.noteHand(result);
    }
    checkPlay(result);
  }

  /** `shown` and the corrections `seen` may stop short, where the line dropped.
   * @param {Wire.Result} result @param {PinnedShoe["shown"]} shown @param {Wire.Correction[]} seen */
  #checkEntered(result, shown, seen) {
    const { round, corrections = [] } = result;
    const wasCommitted = this.#interrupted.some(({ openRound }) => openRound === round);
    demand(!wasCommitted && this.proved?.result.round !== round, "chain");
    checkPlay(result);
    demand(same(corrections.slice(0, seen.length), seen), "shown");
    const missed = corrections.slice(seen.length).map(({ index }) => index);
    checkShown(shown.slice(0, Math.min(...missed)), result);
  }

  /** Hold a result to what came before each snapshot. Returns the commitment, if any did.
   * @param {Wire.Result} result @param {string} link */
  #checkInterrupted(result, link) {
    const earlier = this.#interrupted.filter(({ openRound }) => openRound === result.round);
    for (const seen of earlier) {
      const start = [result.shoe, result.proof.position, link];
      demand(same(start, [seen.number, seen.position, seen.link]), "chain");
      checkShown(seen.shown, result);
    }
    return earlier[0]?.commitment;
  }

  /** @param {Wire.ShoeStarted} started */
  #checkStart(started) {
    demand(!this.#shoe?.inPlay, "replaced");
    demand(!this.#shoe || started.shoe > this.#shoe.number, "order");
    if (!this.#live && (started.shoe === 1 || burns(started.rules))) this.#roads = new RoadCheck();
    checkCommitment(started);
    this.#shoe = new PinnedShoe(started, checkBurn(started));
    this.#cuts.start(started, this.#live);
    this.#shoe.hands = 0;
    this.#shoe.inPlay = true;
  }

  /** @param {Wire.Result} result */
  #checkResult(result) {
    const [shoe, { proof }] = [this.#pinned(result.shoe), result];
    demand(shoe.position < shoe.known.spentAt, "order");
    demand(proof.position === shoe.position, "chain");
    demand(result.round > (this.#round ?? 0), "order");
    shoe.requireAsAnnounced(result.entered_by);
    if (result.entered_by) {
      shoe.open(result.round);
      const entered = shoe.shown.filter((event) => event.type === "card");
      this.#checkEntered(result, entered, shoe.corrections);
    } else {
      const link = linkBefore(result);
      demand(link === shoe.link, "chain");
      checkPlay(result);
      this.#checkInterrupted(result, link);
      shoe.open(result.round);
      checkShown(shoe.shown, result);
    }
    this.#interrupted = this.#interrupted.filter((seen) => Number(seen.openRound) > result.round);
    if (!this.#live && result.hand === 1 && shoe.hands === 0) this.#roads = new RoadCheck();
    this.#roads?.add(result);
    shoe.close();
    shoe.position += dealt(result).length;
    if (shoe.hands !== null) shoe.hands += 1;
    this.#round = result.round;
    if (result.entered_by) return;
    shoe.noteHand(result);
    this.proved = { result, commitment: shoe.commitment };
  }

  /** @param {Wire.ShoeEnded} ended */
  #checkEnd(ended) {
    const shoe = this.#pinned(ended.shoe);
    demand(!shoe.ended && shoe.openRound === null, "order");
    const { hands, finished } = shoe.checkSeed(ended.seed);
    demand(hands === null || ended.hands === hands, "order");
    demand(finished || ended.reason !== "finished", "order");
    this.#cuts.end(ended);
    shoe.ended = true;
    shoe.inPlay = false;
    shoe.spend();
  }

  /** @param {number} number */
  #pinned(number) {
    demand(this.#shoe?.number === number, "chain");
    return this.#shoe;
  }
}
