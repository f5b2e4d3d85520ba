// One card's turn: its squeezer's finger bends it, and everyone else sees that.

import { html, useLayoutEffect, useMemo, useRef } from "../../vendor/preact.js";
import { TimeLeft } from "../parts/time-left.js";
import { words } from "../words/language.js";
import { progress, steadied } from "./bend.js";
import { Peel, PeelingCard } from "./peeling-card.js";
import { squeezeWords } from "./words.js";

const [FINGER_MS, WATCHER_MS, SPRING_MS] = [16, 70, 110];
const SEND_EVERY_MS = 60;
const TAP_PIXELS = 6;
const TURNS_AT = 1.25;
// Someone who is busy peeling turns the card just before the table would, and so keeps the next.
const LAST_MOMENT_MS = 500;

/** @param {import("../parts/company.js").Props & { turn: Wire.SqueezeTurn, squeeze: Wire.Squeeze }} props */
export function Turn({ feed, connection, me, turn, squeeze: { table, round } }) {
  const { side, slot } = turn;
  const isMine = turn.player_id === me;
  const peel = useMemo(() => new Peel(), []);
  const hand = useRef({
    grip: /** @type {{ x: number, y: number, id: number, moved: boolean } | null} */ (null),
    fold: { dx: 0, dy: 0 },
    sending: 0,
    touched: false,
    turned: false,
  }).current;

  async function turnOver() {
    if (hand.turned) return;
    [hand.turned, hand.grip] = [true, null];
    const reply = await connection.ask("turn_card", { table, round, side, slot });
    hand.turned = reply.type === "ok";
  }

  /** @param {Wire.Fold} fold @param {number} easeMs */
  function pull(fold, easeMs) {
    [hand.fold, hand.touched] = [fold, true];
    peel.pull(fold, easeMs);
    hand.sending ||= setTimeout(() => {
      hand.sending = 0;
      connection.ask("peel", { table, round, side, slot, fold: hand.fold });
    }, SEND_EVERY_MS);
  }

  useLayoutEffect(() => {
    // The squeezer's other screens follow too.
    feed.onPeel = (news) => {
      const isThisCard = news.round === round && news.side === side && news.slot === slot;
      if (isThisCard && !hand.touched) peel.pull(news.fold, WATCHER_MS);
    };
    if (!isMine) return;
    /** @param {KeyboardEvent} event */
    function onKey(event) {
      const inUse = /** @type {Element} */ (event.target).closest("dialog, input, .talk, a, .tool");
      if (inUse || event.repeat || ![" ", "Enter"].includes(event.key)) return;
      event.preventDefault();
      turnOver();
    }
    const msLeft = turn.closes_at - connection.now();
    const lastMoment = setTimeout(() => hand.touched && turnOver(), msLeft - LAST_MOMENT_MS);
    addEventListener("keydown", onKey);
    return () => {
      removeEventListener("keydown", onKey);
      clearTimeout(lastMoment);
      clearTimeout(hand.sending);
    };
  }, [isMine]);

  /** @param {PointerEvent} event */
  function letGo({ pointerId, type }) {
    const { grip } = hand;
    if (grip?.id !== pointerId) return;
    hand.grip = null;
    if (type === "pointerup" && !grip.moved) turnOver();
    else pull({ dx: 0, dy: 0 }, SPRING_MS);
  }

  const gestures = {
    /** @param {PointerEvent & { currentTarget: HTMLElement }} event */
    onPointerDown({ button, clientX: x, clientY: y, pointerId: id, currentTarget }) {
      if (button || hand.grip || hand.turned) return;
      currentTarget.setPointerCapture(id);
      hand.grip = { x, y, id, moved: false };
    },
    /** @param {PointerEvent} event */
    onPointerMove({ clientX, clientY, pointerId }) {
      const { grip } = hand;
      if (grip?.id !== pointerId) return;
      const [dx, dy] = [clientX - grip.x, clientY - grip.y];
      grip.moved ||= Math.hypot(dx, dy) > TAP_PIXELS;
      if (!grip.moved) return;
      pull(steadied(dx / peel.unit, dy / peel.unit), FINGER_MS);
      if (progress(hand.fold) >= TURNS_AT) turnOver();
    },
    onPointerUp: letGo,
    onPointerCancel: letGo,
  };

  const said = squeezeWords();
  const controls = html`<span>${said.how}</span><button class="button" onClick=${turnOver}>${said.turn}</button>`;
  return html`<div class="spotlight ${isMine ? "mine" : ""}" ...${isMine ? gestures : {}}>
      <${PeelingCard} card=${turn.card} peel=${peel} />
    </div>
    <footer>
      <${TimeLeft} deadline=${turn.closes_at} clock=${connection} />
      ${connection.isSilent ? html`<b class="no-answer" role="status">${words.noAnswer}</b>` : isMine && controls}
    </footer>`;
}
