// Holds a cut shoe to the house seed that was committed to before the cut.
// It repeats baccarat_protocol.wire.cut_check.

import { demand, isHex, same } from "./claims.js";
import { cutSeed, seedHash } from "./fairness.js";

/** @param {Wire.ShoeCut | Wire.CutWanted} cut */
const terms = ({ seed_hash, player_id }) => [seed_hash, player_id];

/** @param {Wire.ShoeCut | null | undefined} cut */
const whole = (cut) => (cut ? [...terms(cut), cut.name, cut.entropy] : null);

export class CutCheck {
  /** The latest shoe. @type {Wire.ShoeStarted | Wire.Snapshot | null} */
  #shoe = null;
  /** The cut that was asked for the shoe after it. @type {Wire.CutWanted | undefined} */
  #wanted;
  /** The latest request seen, which a snapshot from before it does not take back.
   * @type {Wire.CutWanted | undefined} */
  #asked;

  /** @param {Wire.Snapshot} view */
  pin(view) {
    if (view.shoe === this.#shoe?.shoe) demand(same(whole(view.cut), whole(this.#shoe.cut)), "cut");
    this.#takeShoe(view);
    this.#wanted = undefined;
    if (view.cut_wanted) this.ask(view.cut_wanted);
  }

  /** @param {Wire.CutWanted} wanted */
  ask(wanted) {
    demand(!this.#wanted, "cut");
    this.#requireAsAsked(wanted.shoe, wanted);
    this.#wanted = this.#asked = wanted;
  }

  /** Only the `live` stream has `cut_wanted`. @param {Wire.ShoeStarted} started @param {boolean} live */
  start(started, live) {
    demand(this.#wanted ? this.#wanted.shoe === started.shoe : !(live && started.cut), "cut");
    this.#takeShoe(started);
    this.#wanted = undefined;
  }

  /** @param {Wire.ShoeEnded} ended */
  end({ seed, house_seed, for_cut, hands }) {
    const cut = this.#shoe?.cut;
    demand(!for_cut || !(cut || hands), "cut");
    if (!cut) return demand((house_seed ?? null) === null, "cut");
    demand(house_seed && isHex(house_seed) && seedHash(house_seed) === cut.seed_hash, "cut");
    demand(cutSeed(house_seed, cut.entropy) === seed, "cut");
  }

  /** @param {Wire.ShoeStarted | Wire.Snapshot} shoe */
  #takeShoe(shoe) {
    const { cut, rules } = shoe;
    this.#shoe = shoe;
    if (!cut) return;
    demand(!rules.scripted && isHex(cut.entropy) && isHex(cut.seed_hash), "cut");
    this.#requireAsAsked(shoe.shoe, cut);
  }

  /** @param {number} shoe @param {Wire.ShoeCut | Wire.CutWanted} later */
  #requireAsAsked(shoe, later) {
    if (this.#asked?.shoe === shoe) demand(same(terms(later), terms(this.#asked)), "cut");
  }
}
