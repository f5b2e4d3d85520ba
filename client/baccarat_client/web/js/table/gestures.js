// Turns a mouse or a finger into bets: drag, tap, right-click, and press and hold.

import { recall, remember } from "../memory.js";

const DRAG_AFTER_PX = 8;
const HOLD_MS = 600;

/** @typedef {{ cents: number, from?: string }} Load  A chip from the stacks, or a bet `from` a spot. */

/** The spot at a point, or "rack" for the player's stacks. @param {PointerEvent} event */
function targetAt({ clientX, clientY }) {
  const target = document.elementFromPoint(clientX, clientY)?.closest("[data-drop]");
  return target?.getAttribute("data-drop") ?? null;
}

export class Gestures {
  /** @type {(Load & { x: number, y: number, over: string | null }) | null} */
  drag = null;
  /** The spot whose bet the keyboard has picked up. @type {string | null} */
  lifted = null;
  #chosen = Number(recall("chip") ?? 500);
  /** @type {(Load & { down: PointerEvent }) | null} */
  #press = null;
  #spent = false;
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

  /** The chip that a tap bets: the chosen one, or the largest that this table has below it. */
  get chip() {
    const chips = this.#feed.view?.chips ?? [];
    return chips.findLast((chip) => chip <= this.#chosen) ?? chips[0];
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
    this.#press = this.drag = this.lifted = null;
    this.#changed();
  }

  /** @param {PointerEvent} down @param {Load} load */
  press(down, load) {
    this.#spent = false;
    this.#touching = down.pointerType === "touch";
    if (down.button === 0 && down.isPrimary && load.cents) this.#press = { ...load, down };
  }

  /** Browsers follow some drags and holds with a click, which must not bet again.
   * @param {MouseEvent} click @param {string} spot */
  click(click, spot) {
    const byKeyboard = click.detail === 0;
    if (byKeyboard || !this.#spent) this.bet(spot);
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
    const { down, ...load } = this.#press;
    const distance = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY);
    if (!this.drag && (distance < DRAG_AFTER_PX || !this.#seat.canBet)) return;
    this.drag = { ...load, x: event.clientX, y: event.clientY, over: targetAt(event) };
    this.#changed();
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (event.pointerId !== this.#press?.down.pointerId) return;
    const { down, from, cents } = this.#press;
    const held = this.#touching && event.timeStamp - down.timeStamp >= HOLD_MS;
    const target = this.drag ? targetAt(event) : held ? "rack" : null;
    this.#spent = Boolean(this.drag) || held;
    if (from && target === "rack") this.#seat.takeBack(from);
    else if (from && target) this.#seat.move(from, target);
    else if (!from && this.#spent) {
      this.choose(cents);
      if (target && target !== "rack") this.#seat.add(target, cents);
    }
    this.#press = this.drag = null;
    this.#changed();
  }
}
