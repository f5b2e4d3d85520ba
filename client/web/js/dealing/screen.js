// The dealer's screen, which takes the place of the felt. All that a hand needs is under the thumb.

import { html, useLayoutEffect, useRef, useState } from "../../vendor/preact.js";
import { Card, rankName, Suit } from "../parts/card.js";
import { Countdown } from "../parts/countdown.js";
import { Dialog } from "../parts/dialog.js";
import { Icon } from "../parts/icon.js";
import { stayAwake } from "../stay-awake.js";
import { RANKS, total } from "../wire/hand.js";
import { dealingWords } from "../words/dealing.js";
import { fill, lookUp, words } from "../words/language.js";
import { cardName, refusalInWords, shoeName, spotName } from "../words/phrases.js";
import { CardEntry } from "./card-entry.js";
import { instruction } from "./instruction.js";
import { nextStep } from "./next-step.js";
import { typist } from "./typing.js";

/** @typedef {{ entry: CardEntry }} Props */

// The second half of a double tap must not take the step that the first half brought up.
const DOUBLE_TAP_MS = 350;

/** A button that kept the focus would take the Enter that is meant for the next step.
 * @param {Event} down */
function withholdFocus(down) {
  if (!(/** @type {Element} */ (down.target).closest(".talk"))) down.preventDefault();
}

/** @param {{ session: import("../table/session.js").Session, view: Wire.Snapshot, children: unknown }} props */
export function DealerScreen({ session, view, children }) {
  const [entry] = useState(() => new CardEntry(session));
  entry.follow();
  const { stage, refusal } = entry;
  const { feed, connection } = session;
  const said = dealingWords();

  const since = useRef(0);
  useLayoutEffect(() => {
    since.current = performance.now();
  }, [stage]);
  const goOn = () => performance.now() - since.current > DOUBLE_TAP_MS && entry.goOn();
  useLayoutEffect(stayAwake, []);
  useLayoutEffect(() => {
    const onKey = typist(entry, goOn);
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);

  const { what, why, side = "" } = instruction(entry, view, feed.staked);
  const inPlay = view.phase === "betting" || view.phase === "dealing";
  return html`<main class="card-entry baize" data-stage=${feed.live ? stage : "offline"} data-round=${view.round}
      aria-busy=${entry.isSending} onMouseDown=${withholdFocus}>
    <header>
      <span>${shoeName(view)}</span><b>${view.hand > 0 && fill(words.handNumber, view.hand)}</b>
      ${view.contest && html`<span>${fill(said.contestHands, view.contest.played, view.contest.hands)}</span>`}
      <button class="button" onClick=${() => entry.ask(inPlay ? "misdeal" : "burn")}>${inPlay ? said.misdeal : said.newShoe}</button>
      ${children}
    </header>
    <${Layout} entry=${entry} dealing=${view.phase === "dealing"} />
    <div class="instruction ${side}" role="status">
      <h2>${what}</h2>
      ${
        refusal
          ? html`<p class="warning" role="alert">${lookUp(said.refusals, refusal.code, refusalInWords(refusal))}</p>`
          : why.filter(Boolean).map((line) => html`<p>${line}</p>`)
      }
    </div>
    ${
      entry.takesCards
        ? html`<${Keypad} entry=${entry} />`
        : html`<div class="next">
          ${feed.live && html`<${Countdown} view=${view} clock=${connection} />`}
          ${stage in said.steps && html`<button class="button primary" aria-disabled=${entry.isSending} onClick=${goOn}>${lookUp(said.steps, stage)}</button>`}
          ${stage === "confirm" && html`<p>${said.checkCards}</p>`}
        </div>`
    }
  </main>
  ${entry.asking === "misdeal" && html`<${Misdeal} entry=${entry} />`}`;
}

/** The cards as they should lie on the table. @param {Props & { dealing: boolean }} props */
function Layout({ entry, dealing }) {
  const { correcting } = entry;
  const cards = entry.stage === "burn" ? [] : entry.cards;
  const { sides, next } = nextStep(cards);
  return html`<div class="layout">
    ${
      /** @type {const} */ (["player", "banker"]).map((side) => {
        const own = [...cards.keys()].filter((index) => sides[index] === side);
        const awaited = dealing && correcting === null && next === side ? own.length : -1;
        /** @param {number} slot */
        function place(slot) {
          const index = own[slot];
          if (index === undefined)
            return html`<span class="place ${slot === awaited ? "awaited" : ""}">${slot === awaited && rankName(entry.rank)}</span>`;
          return html`<button class="place ${correcting !== null && index > correcting ? "withdrawn" : ""}" disabled=${!dealing}
              aria-pressed=${index === correcting} aria-label=${fill(dealingWords().correcting, cardName(cards[index]))}
              onClick=${() => entry.correct(index === correcting ? null : index)}><${Card} card=${cards[index]} /></button>`;
        }
        return html`<div class=${side} role="group" aria-label=${spotName(side)}>
          <div class="places">${[0, 1, 2].map(place)}</div>
          <div class="score">
            <span class="side-name">${spotName(side)}</span>
            <span class="total">${own.length > 0 && total(own.map((index) => cards[index]))}</span>
          </div>
        </div>`;
      })
    }
  </div>`;
}

/** @param {Props} props */
function Keypad({ entry }) {
  const said = dealingWords();
  const cancel = html`<button class="aid" onClick=${() => entry.ask(null)}>${said.cancel}</button>`;
  const aids =
    entry.stage === "burn"
      ? html`<button class="aid" onClick=${() => entry.newShoe()}>${said.noBurn}</button>${cancel}`
      : entry.correcting !== null
        ? cancel
        : html`<button class="aid" disabled=${!entry.cards.length} onClick=${() => entry.correct(entry.cards.length - 1)}>
            <${Icon} name="undo" />${said.correct}
          </button>`;
  return html`<div class="keypad">
    ${[...RANKS].map(
      (rank) =>
        html`<button class="rank" aria-pressed=${rank === entry.rank} onClick=${() => entry.chooseRank(rank)}>${rankName(rank)}</button>`,
    )}
    <div class="aids">${aids}</div>
    ${[..."SHCD"].map(
      (
        suit,
      ) => html`<button class="suit" aria-label=${lookUp(words.suits, suit)} aria-disabled=${!entry.rank}
          onClick=${() => entry.chooseSuit(suit)}><${Suit} suit=${suit}>${rankName(entry.rank)}<//></button>`,
    )}
  </div>`;
}

/** @param {Props} props */
function Misdeal({ entry }) {
  const said = dealingWords();
  const close = () => entry.ask(null);
  return html`<${Dialog} title=${said.misdeal} narrow onClose=${close}>
    <p>${said.misdealQuestion}</p>
    <div class="choices">
      <button class="button primary" onClick=${() => entry.voidHand()}>${said.voidHand}</button>
      <button class="button" autofocus onClick=${close}>${said.cancel}</button>
    </div>
  <//>`;
}
