// What lies in front of the player: their name, their chips, and the buttons.

import { html, useRef } from "../../vendor/preact.js";
import { Stack } from "../parts/chips.js";
import { Icon } from "../parts/icon.js";
import { awaitedIn, nameInWords } from "../parts/names.js";
import { MenuButton } from "../parts/player.js";
import { dollars, sum } from "../words/figures.js";
import { fill, words } from "../words/language.js";
import { balanceName } from "../words/phrases.js";
import { everyone } from "./players.js";

/** @typedef {{ session: import("./session.js").Session, view: Wire.Snapshot }} Props */

const STACK_HEIGHT = 5;
const NAMES_ON_DEAL = 2;
const DOUBLE_CLICK_MS = 500;

/** @param {Props} props */
export function NamePlate({ session, view }) {
  const { identity, seat } = session;
  if (!identity.player)
    return html`<div class="plate"><span class="caption">${words.watching}</span></div>`;
  const staked = sum(seat.accepted);
  return html`<div class="plate">
    <${MenuButton} player=${identity.player} among=${everyone(session)} onClick=${() => session.open("menu")} />
    <span class="figures">
      <span><span class="caption">${balanceName(view.purse, view.rules, words.balance)}</span>
        <b class="balance" key=${seat.balance}>${dollars(seat.balance)}</b></span>
      <span class="total-bet"><span class="caption">${words.totalBet}</span><b>${dollars(staked)}</b></span>
    </span>
  </div>`;
}

/** Each stack is as tall as the balance allows. @param {Props} props */
export function Rack({ session: { gestures, seat, identity }, view }) {
  const returning = gestures.drag?.from && gestures.drag.over === "rack";
  return html`<div class="rack ${returning ? "over" : ""}" data-drop="rack" role="group" aria-label=${words.chips}>
    ${view.chips.map((chip) => {
      const held = identity.player
        ? Math.min(STACK_HEIGHT, Math.floor(seat.balance / chip))
        : STACK_HEIGHT;
      return html`<button class=${held ? "" : "spent"} data-chip=${chip / 100}
          aria-label=${fill(words.chip, dollars(chip))} aria-pressed=${gestures.chip === chip}
          onPointerDown=${(/** @type {PointerEvent} */ down) => gestures.press(down, { cents: chip })}
          onContextMenu=${(/** @type {Event} */ event) => event.preventDefault()}
          onClick=${(/** @type {MouseEvent} */ click) => gestures.standsAlone(click) && gestures.choose(chip)}>
        <${Stack} chips=${Array(held || 1).fill(chip)} />
      </button>`;
    })}
  </div>`;
}

/** @param {Props} props */
export function Actions({ session: { seat } }) {
  /** @type {[string, string, boolean, () => void][]} */
  const actions = [
    ["undo", words.undo, seat.canUndo, () => seat.undo()],
    ["close", words.clear, seat.hasBet, () => seat.clear()],
    ["rebet", words.rebet, seat.canRebet, () => seat.rebet()],
    ["double", words.double, seat.hasBet, () => seat.double()],
  ];
  return html`<div class="actions">
    ${actions.map(
      ([icon, label, enabled, act]) =>
        html`<button aria-disabled=${!enabled} onClick=${act}><${Icon} name=${icon} />${label}</button>`,
    )}
  </div>`;
}

/** Who else has not pressed Deal. @param {import("./session.js").Session} session */
function awaited(session) {
  const { feed, seat, identity } = session;
  const pool = feed.staked;
  if (!pool || pool.hidden || !seat.canBet) return "";
  const me = pool.rail.find(({ player_id }) => player_id === identity.player?.player_id);
  const countsMe = !(me?.ready ?? seat.ready);
  const others = awaitedIn(pool).filter((one) => one.player_id !== identity.player?.player_id);
  const names = others.slice(0, NAMES_ON_DEAL).map((one) => nameInWords(one, everyone(session)));
  if (!names.length) return seat.ready ? "" : words.waitingForYou;
  const unnamed = pool.players - pool.ready - Number(countsMe) - names.length;
  const listed = names.join(words.comma);
  return fill(words.waitingFor, unnamed > 0 ? fill(words.andMore, listed, unnamed) : listed);
}

/** What the main button does now. @param {import("./session.js").Session} session */
function mainAction(session) {
  const { seat, identity } = session;
  if (!identity.player) {
    return { kind: "sit", label: words.takeSeat, enabled: true, act: () => session.open("name") };
  }
  if (seat.broke && session.feed.view?.contest) {
    const label = seat.onlyWatches ? words.watching : words.outOfContest;
    return { kind: "out", label, enabled: false, act: () => {} };
  }
  if (seat.broke) {
    const note = seat.balance ? words.belowMinimum : words.outOfChips;
    return { kind: "rebuy", label: words.rebuy, note, enabled: true, act: () => seat.rebuy() };
  }
  const waiting = seat.canBet && seat.ready;
  return {
    kind: "deal",
    label: waiting ? html`<${Icon} name="tick" />${words.ready}` : words.deal,
    note: awaited(session),
    enabled: seat.canBet && !waiting,
    act: () => seat.deal(),
  };
}

/** Deal, or whatever has to come before it. @param {Props} props */
export function DealButton({ session }) {
  const { kind, label, note, enabled, act } = mainAction(session);
  const last = useRef({ kind, at: -Infinity });
  /** The first half of a double click on Rebuy turns it into Deal. @param {MouseEvent} click */
  function press({ detail, timeStamp }) {
    const doubled = detail > 1 || timeStamp - last.current.at < DOUBLE_CLICK_MS;
    if (doubled && kind === "deal" && last.current.kind !== "deal") return;
    last.current = { kind, at: timeStamp };
    act();
  }
  return html`<button class="deal ${enabled ? "primary" : ""}" aria-disabled=${!enabled} onClick=${press}>
    <b>${label}</b><small>${note}</small>
  </button>`;
}

/** The chips in the player's hand. @param {Props} props */
export function Dragged({ session, view }) {
  const { drag } = session.gestures;
  return (
    drag &&
    html`<div class="dragged" style=${{ left: `${drag.x}px`, top: `${drag.y}px` }}>
    <${Stack} cents=${drag.cents} rack=${view.chips} />
  </div>`
  );
}
