// Turns a mouse or a finger into bets: drag, tap, right-click, and press and hold.

import { recall, remember } from "../memory.js";
import { chipInHand } from "./slip.js";

// A thumb slides as it taps, so a press becomes a drag only past this.
const DRAG_AFTER_PX = 20;
const HOLD_MS = 600;

/** @typedef {{ cents: number, from?: string }} Chips  A chip from the stacks, or what is on the spot `from`. */

/** The spot at a point, or "rack" for the player's stacks. @param {PointerEvent} event */
function targetAt({ clientX, clientY }) {
  const target = document.elementFromPoint(clientX, clientY)?.closest("[data-drop]");
  return target?.getAttribute("data-drop") ?? null;
}

/** @param {PointerEvent} one @param {PointerEvent} other */
const farApart = (one, other) =>
  Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) >= DRAG_AFTER_PX;

export class Gestures {
  /** @type {(Chips & { x: number, y: number, over: string | null }) | null} */
  drag = null;
  /** @type {string | null} */
  #lifted = null;
  #chosen = Number(recall("chip")) || null;
  /** @type {(Chips & { down: PointerEvent }) | null} */
  #press = null;
  /** Whether the click that follows a press has been acted on already. */
  #clickIsSpent = false;
  #touching = false;
  #seat;
  #feed;
  #changed;

  /**
   * @param {import("./seat.js").Seat} seat
   * @param {import("../wire/feed.js").Feed} feed
   * @param {() => void} changed
   */
  constructor(seat, feed, changed) {
    this.#seat = seat;
    this.#feed = feed;
    this.#changed = changed;
    addEventListener("pointermove", (event) => this.#move(event));
    addEventListener("pointerup", (event) => this.#release(event));
    addEventListener("pointercancel", () => this.cancel());
  }

  /** The chip that a tap bets. */
  get chip() {
    const { view } = this.#feed;
    const funds = this.#seat.seated ? this.#seat.funds : Infinity;
    return view ? chipInHand(view.chips, view.rules, funds, this.#chosen) : 0;
  }

  /** The spot whose bet the keyboard has picked up, while there is one to move. */
  get lifted() {
    return this.#lifted && this.#seat.canBet && this.#seat.stakes[this.#lifted]
      ? this.#lifted
      : null;
  }

  /** @param {string} spot */
  lift(spot) {
    this.#lifted = this.#seat.stakes[spot] ? spot : null;
    this.#changed();
  }

  /** @param {number} chip */
  choose(chip) {
    this.#chosen = chip;
    remember("chip", String(chip));
    this.#changed();
  }

  /** @param {string} spot */
  bet(spot) {
    if (this.lifted) this.#seat.move(this.lifted, spot);
    else this.#seat.add(spot, this.chip);
    this.cancel();
  }

  cancel() {
    this.#press = this.drag = this.#lifted = null;
    this.#changed();
  }

  /** A press acts on its release, because browsers send no click for a tap that slides.
   * @param {PointerEvent} down @param {Chips} chips */
  press(down, chips) {
    this.#touching = down.pointerType === "touch";
    if (down.button !== 0 || !down.isPrimary) return;
    this.#clickIsSpent = true;
    this.#press = { ...chips, down };
  }

  /** Whether a click came without a press, from the keyboard or a screen reader.
   * @param {MouseEvent} click */
  standsAlone(click) {
    const alone = click.detail === 0 || !this.#clickIsSpent;
    this.#clickIsSpent = false;
    return alone;
  }

  /** A finger that rests before dragging also asks for the menu, so holds wait for release.
   * @param {MouseEvent} event @param {string} spot */
  contextMenu(event, spot) {
    event.preventDefault();
    if (!this.#touching) this.#seat.takeBack(spot);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (event.pointerId !== this.#press?.down.pointerId) return;
    const { down, ...chips } = this.#press;
    if (!this.drag && !(farApart(down, event) && chips.cents && this.#seat.canBet)) return;
    this.drag = { ...chips, x: event.clientX, y: event.clientY, over: targetAt(event) };
    this.#changed();
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (event.pointerId !== this.#press?.down.pointerId) return;
    const { down, from, cents } = this.#press;
    const target = targetAt(event);
    const held = this.#touching && event.timeStamp - down.timeStamp >= HOLD_MS;
    if (!from) {
      this.choose(cents);
      if (this.drag && target && target !== "rack") this.#seat.add(target, cents);
    } else if (this.drag) {
      if (target === "rack") this.#seat.takeBack(from);
      else if (target) this.#seat.move(from, target);
    } else if (held && cents) this.#seat.takeBack(from);
    else if (target === from || !farApart(down, event)) this.bet(from);
    this.#press = this.drag = null;
    this.#changed();
  }
}
