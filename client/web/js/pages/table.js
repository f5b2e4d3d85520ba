// /table/T

import { html } from "../../vendor/preact.js";
import { recall } from "../memory.js";
import { mount } from "../mount.js";
import { Company } from "../parts/company.js";
import { Countdown } from "../parts/countdown.js";
import { CutMark, Cutting, UnusedCutBanner } from "../parts/cut.js";
import { CardSourceBanner, Doorway, OfflineBanner } from "../parts/frame.js";
import { Hands, heldInView } from "../parts/hands.js";
import { LiveOdds } from "../parts/odds.js";
import { OnDemand, withStyles } from "../parts/on-demand.js";
import { Dismissal, SwitchPlayer } from "../parts/player.js";
import { AskRoad, Counts, goodLabelsOf, Roads } from "../parts/roads.js";
import { FailureBanner, VerifiedMark } from "../parts/verdict.js";
import { isFramed } from "../place.js";
import { Actions, DealButton, Dragged, NamePlate, Rack } from "../table/controls.js";
import { listenToKeys } from "../table/keys.js";
import { Feedback, News } from "../table/notices.js";
import { Panels } from "../table/panels.js";
import { Rail, Standings } from "../table/players.js";
import { Session } from "../table/session.js";
import { Spots } from "../table/spots.js";
import { TableBar } from "../table/tools.js";
import { isReal } from "../wire/hand.js";
import { fill, words } from "../words/language.js";
import { dealersCall, resultInView, settlementInWords, shoeName } from "../words/phrases.js";

const loadContest = () => withStyles("contest", import("../contest/at-table.js"));
const loadPlaceBar = async () => (await loadContest()).PlaceBar;
const loadFinish = async () => (await loadContest()).Finish;
const loadDealerScreen = async () =>
  (await withStyles("dealing", import("../dealing/screen.js"))).DealerScreen;
const loadKnock = async () => (await import("../table/knock.js")).Knock;
const loadOwner = () => withStyles("owner", import("../owner/panel.js"));
const loadPanel = async () => (await loadOwner()).OwnerPanel;
const loadDoor = async () => (await loadOwner()).AtTheDoor;
const loadRoads = async () =>
  (await withStyles("large-roads", import("../table/large-roads.js"))).LargeRoads;
const loadTables = async () =>
  (await withStyles("listings", import("../table/other-tables.js"))).OtherTables;

/** @type {Session} */
const session = new Session(mount(page, () => feed.title));
const { connection, feed, seat, identity } = session;
listenToKeys(session);
/** The other tables are loaded for their drawer, or at once for alerts. */
let wantsTables = !isFramed && recall("alerts") !== null;

function page() {
  const { view, barred } = feed;
  if (!view || barred) {
    const farewell =
      seat.settled && html`<p>${fill(words.lastRound, settlementInWords(seat.settled))}</p>`;
    return html`<${OfflineBanner} connection=${connection} /><${Doorway} barred=${barred}>${barred === "table_locked" && html`<${OnDemand} load=${loadKnock} online=${connection.live} session=${session} />`}${farewell}<${Dismissal} identity=${identity} /><//>
      <${SwitchPlayer} identity=${identity} onSwitch=${session.redraw} />`;
  }
  wantsTables ||= session.panel === "tables";
  const props = { session, view };
  // A phone has no room for two bars, and the mark on the felt also says who entered the cards.
  const hasBanner = !session.isDealer && !(view.contest && isReal(view.rules));
  return html`
    <${TableBar} ...${props} />
    <div class="banners">
      <${FailureBanner} failure=${feed.check.failure} />
      <${UnusedCutBanner} cutter=${session.cutter} />
      ${hasBanner && html`<${CardSourceBanner} rules=${view.rules} />`}
      <${OfflineBanner} connection=${connection} />
      ${view.contest && !session.showsDealerScreen && html`<${OnDemand} load=${loadPlaceBar} online=${feed.live} ...${props} />`}
    </div>
    ${session.showsDealerScreen ? html`<${OnDemand} key="dealer" load=${loadDealerScreen} online=${feed.live} ...${props}>${company()}<//>` : felt(view)}
    <aside class="side" aria-label=${words.roadsTitle}>
      <div class="tally"><${Counts} counts=${view.counts} /><${AskRoad} ask=${view.roads.ask} /></div>
      <${Roads} roads=${view.roads} inPlay onTap=${() => session.open("roads")} />
      <${LiveOdds} odds=${feed.odds} />
      <${Standings} session=${session} />
    </aside>
    <${News} ...${props}>
      ${session.isOwner && session.panel !== "owner" && html`<${OnDemand} load=${loadDoor} online=${feed.live} session=${session} />`}
    <//>
    <${Dragged} ...${props} />
    <${Panels} ...${props} />
    ${session.isOwner && session.panel === "owner" && html`<${OnDemand} load=${loadPanel} online=${feed.live} session=${session} />`}
    ${session.panel === "roads" && html`<${OnDemand} load=${loadRoads} online=${feed.live} ...${props} />`}
    ${wantsTables && html`<${OnDemand} key="tables" load=${loadTables} online=${connection.live} session=${session} />`}`;
}

function company() {
  const me = seat.seated ? identity.player?.player_id : undefined;
  return html`<${Company} feed=${feed} connection=${connection} me=${me} />`;
}

/** @param {Wire.Snapshot} view */
function felt(view) {
  const props = { session, view };
  const winner = feed.live && resultInView(view)?.winner;
  return html`
    <main class="felt" data-phase=${feed.live ? view.phase : "offline"} data-round=${view.round}
      data-squeeze=${feed.live && view.squeeze ? "" : undefined} data-contest=${view.contest && (feed.showsPodium ? "podium" : "play")}>
      <div class="cloth"></div>
      <div class="marks">
        <span class="progress">
          <span>${shoeName(view)}</span>
          <b>${view.hand > 0 && fill(words.handNumber, view.hand)}</b>
          <${CutMark} shoe=${view} pool=${feed.pool} />
        </span>
        <p class="good-now">${goodLabelsOf(view.roads)}</p>
        <button onClick=${() => session.open("fairness")}><${VerifiedMark} mark=${feed.check.mark} /></button>
      </div>
      <${Cutting} feed=${feed} clock=${connection} cutter=${session.cutter} />
      ${company()}
      <${Hands} held=${(/** @type {Wire.Side} */ side) => heldInView(view, feed.turning, side)}>
        ${feed.live && html`<${Countdown} view=${view} clock=${connection} />`}
      <//>
      <div class="dealer">
        <p class="call ${winner ? `announced ${winner}` : ""}" role="status">${feed.live && dealersCall(view)}</p>
        <${Feedback} ...${props} />
      </div>
      <${Spots} ...${props} />
      ${feed.showsPodium && html`<${OnDemand} load=${loadFinish} online=${feed.live} ...${props} />`}
      <${Rail} ...${props} />
      <${NamePlate} ...${props} />
      <${Rack} ...${props} />
      <${Actions} ...${props} />
      <${DealButton} ...${props} />
    </main>`;
}
