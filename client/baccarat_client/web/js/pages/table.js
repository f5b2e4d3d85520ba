// /table/T

import { html } from "../../vendor/preact.js";
import { mount } from "../mount.js";
import { Countdown } from "../parts/countdown.js";
import { Doorway, OfflineBanner, ScriptedBanner, TopBar } from "../parts/frame.js";
import { Hands, heldInView } from "../parts/hands.js";
import { Icon } from "../parts/icon.js";
import { LiveOdds } from "../parts/odds.js";
import { AskRoad, Counts, Roads } from "../parts/roads.js";
import { FailureBanner, VerifiedMark } from "../parts/verdict.js";
import { linkTo, place } from "../place.js";
import { Rail, Standings } from "../table/company.js";
import { Actions, DealButton, Dragged, NamePlate, Rack } from "../table/controls.js";
import { listenToKeys } from "../table/keys.js";
import { Panels } from "../table/panels.js";
import { Spots } from "../table/spots.js";
import { Visit } from "../table/visit.js";
import { limits, profit, trend } from "../words/figures.js";
import { fill, words } from "../words/language.js";
import { dealersCall, resultInView, settlementInWords } from "../words/phrases.js";

const visit = new Visit(mount(page, () => place.table));
const { connection, feed, seat } = visit;
listenToKeys(visit);

function page() {
  const { view, barred } = feed;
  if (!view || barred) {
    const farewell =
      seat.settled && html`<p>${fill(words.lastRound, settlementInWords(seat.settled))}</p>`;
    return html`<${OfflineBanner} connection=${connection} /><${Doorway} barred=${barred}>${farewell}<//>`;
  }
  const props = { visit, view };
  const winner = resultInView(view)?.winner;
  return html`
    <${TopBar} title=${place.table} detail=${limits(view.rules)}><${Tools} /><//>
    <div class="banners">
      <${FailureBanner} failure=${feed.check.failure} />
      <${ScriptedBanner} rules=${view.rules} />
      <${OfflineBanner} connection=${connection} />
    </div>
    <main class="felt" data-phase=${feed.live ? view.phase : "offline"} data-round=${view.round}>
      <div class="cloth"></div>
      <div class="marks">
        <span class="progress">
          <span>${fill(words.shoeNumber, view.shoe)}</span>
          <b>${view.hand > 0 && fill(words.handNumber, view.hand)}</b>
        </span>
        <button onClick=${() => visit.open("fairness")}><${VerifiedMark} mark=${feed.check.mark} /></button>
      </div>
      <${Hands} held=${(/** @type {Wire.Side} */ side) => heldInView(view, feed.turning, side)}>
        <${Countdown} view=${view} clock=${connection} />
      <//>
      <div class="dealer">
        <p class="call ${winner ? `announced ${winner}` : ""}" role="status">${dealersCall(view)}</p>
        <p class="receipt" role="status">${receipt(view)}</p>
        <div class="notices" role="alert">${notice()}</div>
      </div>
      <${Spots} ...${props} />
      <${Rail} ...${props} />
      <${NamePlate} ...${props} />
      <${Rack} ...${props} />
      <${Actions} ...${props} />
      <${DealButton} ...${props} />
    </main>
    <aside class="side" aria-label=${words.roadsTitle}>
      <div class="tally"><${Counts} counts=${view.counts} /><${AskRoad} ask=${view.roads.ask} /></div>
      <${Roads} roads=${view.roads} />
      <${LiveOdds} odds=${feed.odds} />
      <${Standings} visit=${visit} />
    </aside>
    <${Dragged} ...${props} />
    <${Panels} ...${props} />`;
}

function Tools() {
  const panels = /** @type {const} */ (["rules", "history", "players", "invite"]);
  return html`${panels.map(
    (panel) => html`<button class="tool" title=${words[panel]} onClick=${() => visit.open(panel)}>
      <${Icon} name=${panel} /><span class="tool-name">${words[panel]}</span>
    </button>`,
  )}
  <button class="tool" title=${words.sound} aria-label=${words.sound} aria-pressed=${visit.sound.on}
    onClick=${() => visit.toggleSound()}><${Icon} name=${visit.sound.on ? "loud" : "muted"} /></button>`;
}

/** @param {Wire.Snapshot} view */
function receipt({ round }) {
  const { settled } = seat;
  if (!settled) return null;
  const fresh = settled.round === round;
  const text = settlementInWords(settled);
  return html`<a class=${fresh ? `fresh ${trend(profit(settled))}` : ""} href=${linkTo("round", { round: settled.round })}>
    ${fresh ? text : fill(words.lastRound, text)}
  </a>`;
}

function notice() {
  if (!visit.notice) return null;
  return html`<button class="notice ${visit.notice.kind ?? ""}" title=${words.close} onClick=${() => visit.tell(null)}>
    ${visit.notice.text}<${Icon} name="close" />
  </button>`;
}
