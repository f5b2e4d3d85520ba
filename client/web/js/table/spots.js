// The betting spots, with the player's chips on them.

import { html, useEffect, useLayoutEffect, useRef } from "../../vendor/preact.js";
import { Stack } from "../parts/chips.js";
import { Icon } from "../parts/icon.js";
import { stillness } from "../wire/pacer.js";
import { briefDollars, dollars, percent, signed } from "../words/figures.js";
import { fill, words } from "../words/language.js";
import { paysInBrief, resultInView, spotName } from "../words/phrases.js";
import { winningSpots } from "./winning-spots.js";

/** @typedef {{ session: import("./session.js").Session, view: Wire.Snapshot }} Props */

const MOST_IN_A_NARROW_ROW = 6;

// From Player's end of the table to Banker's.
const SIDE_BET_ORDER = [
  "player_bonus",
  "panda_eight",
  "player_pair",
  "either_pair",
  "perfect_pair",
  "lucky_six",
  "banker_pair",
  "dragon_seven",
  "banker_bonus",
];

/** @param {Props} props */
export function Spots({ session, view }) {
  const sideBets = [...view.rules.side_bets].sort(
    (a, b) => SIDE_BET_ORDER.indexOf(a) - SIDE_BET_ORDER.indexOf(b),
  );
  /** @param {string} spot */
  const draw = (spot) => html`<${Spot} key=${spot} spot=${spot} session=${session} view=${view} />`;
  return html`<div class="spots">
    <div class="main-spots">${["player", "tie", "banker"].map(draw)}</div>
    ${sideBets.length > 0 && html`<div class="side-spots ${sideBets.length > MOST_IN_A_NARROW_ROW ? "many" : ""}">${sideBets.map(draw)}</div>`}
  </div>`;
}

/** The small print that a player must not miss. @param {string} spot @param {Wire.Rules} rules */
function caution(spot, rules) {
  if (spot !== "player" && spot !== "banker") return null;
  if (rules.on_tie === "lose") return words.tiesLoseBrief;
  if (spot === "banker" && rules.banker_six_pays_half) return words.sixPaysHalfBrief;
  return spot === "banker" && rules.banker_three_card_seven_pushes ? words.sevenPushesBrief : null;
}

/** @param {Props & { spot: string }} props */
function Spot({ spot, session, view }) {
  const { seat, gestures, feed, identity, sound } = session;
  const stake = seat.stakes[spot] ?? 0;
  const open = view.spots.includes(spot);
  const settled =
    view.phase === "result" && seat.settled?.round === view.round ? seat.settled : null;
  const payout = settled?.payouts.find((one) => one.spot === spot);
  const result = resultInView(view);
  const pooled = feed.staked?.totals[spot] ?? 0;
  const bettors = feed.staked?.bettors[spot] ?? 0;
  const chance = feed.odds?.live?.[spot]?.probability;
  const bounced = seat.bounced.stakes[spot] ?? 0;
  const pays = open ? paysInBrief(spot, view.rules, view.paytable) : words.closed;
  const rack = view.chips;
  const warning = caution(spot, view.rules);
  useEffect(() => {
    if (stake) sound.play("chip");
  }, [stake]);

  const states = {
    closed: !open,
    staked: stake || payout,
    won: open && result && winningSpots(result).includes(spot),
    paid: payout && payout.returned > payout.stake,
    over: gestures.drag?.over === spot,
    lifted: (gestures.drag?.from ?? gestures.lifted) === spot,
    pending: stake !== (seat.accepted[spot] ?? 0),
  };
  const classes = Object.entries(states).flatMap(([name, holds]) => (holds ? [name] : []));
  const spoken = [
    stake && fill(words.yourStake, dollars(stake)),
    pooled && fill(words.poolOf, dollars(pooled), bettors),
  ];
  return html`<button class="spot ${spot} ${classes.join(" ")}" data-drop=${spot}
      aria-disabled=${!open || view.phase !== "betting"}
      onPointerDown=${(/** @type {PointerEvent} */ down) => identity.player && gestures.press(down, { cents: stake, from: spot })}
      onClick=${(/** @type {MouseEvent} */ click) => (identity.player ? gestures.standsAlone(click) && gestures.bet(spot) : session.open("name"))}
      onContextMenu=${(/** @type {MouseEvent} */ event) => gestures.contextMenu(event, spot)}>
    <span class="spot-name">${spotName(spot)}</span>
    <span class="pays">${pays}${chance !== undefined && open && html`<span class="chance" title=${words.chance}>${percent(chance)}</span>`}</span>
    ${warning && html`<span class="caution">${warning}</span>`}
    <span class="unseen">${spoken.filter(Boolean).join(words.comma)}</span>
    <span class="wager" aria-hidden="true">
      ${stake > 0 && html`<${Pile} key=${stake} kind="stake" cents=${stake} rack=${rack} />`}
      ${payout && html`<${Payout} payout=${payout} rack=${rack} collected=${seat.collected} />`}
      ${bounced > 0 && html`<${Pile} key="back ${seat.bounced.count}" kind="bounced" cents=${bounced} rack=${rack} homeward />`}
    </span>
    <span class="pool" aria-hidden="true">${pooled > 0 && html`<${Stack} cents=${pooled} />${briefDollars(pooled)}<${Icon} name="players" />${bettors}`}</span>
  </button>`;
}

/** @param {{ payout: Wire.Payout, rack: number[], collected: boolean }} props */
function Payout({ payout: { stake, returned, commission }, rack, collected }) {
  if (!returned)
    return html`<${Pile} kind="swept" cents=${stake} rack=${rack} label=${signed(-stake)} />`;
  const won = returned - stake;
  return html`<${Pile} kind="kept" cents=${stake} rack=${rack} label=${won ? dollars(stake) : words.push} homeward=${collected} />
    ${
      won > 0 &&
      html`<${Pile} kind="winnings" cents=${won} rack=${rack} label=${signed(won)} homeward=${collected}
      note=${commission > 0 && fill(words.commissionTaken, dollars(commission))} />`
    }`;
}

/** Chips on a spot. Once `homeward`, they slide to the player's stacks.
 * @param {{ kind: string, cents: number, rack: number[], label?: string, note?: string, homeward?: boolean }} props */
function Pile({ kind, cents, rack, label = dollars(cents), note, homeward }) {
  const pile = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const home = document.querySelector(".rack")?.getBoundingClientRect();
    if (!homeward || !pile.current || !home || stillness.matches) return;
    const { x, y } = pile.current.getBoundingClientRect();
    const transform = `translate(${home.x + home.width / 2 - x}px, ${home.y - y}px)`;
    const frames = [{ opacity: 1 }, { opacity: 1, offset: 0.8 }, { transform, opacity: 0 }];
    pile.current.animate(frames, { duration: 500, easing: "ease-in-out", fill: "forwards" });
  }, [homeward]);
  return html`<span class="pile ${kind}" ref=${pile}>
    <${Stack} cents=${cents} rack=${rack} /><span class="amount">${label}</span>
    ${note && html`<span class="commission">${note}</span>`}
  </span>`;
}
